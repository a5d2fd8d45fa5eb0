#pragma once

#include <chrono>

namespace volery::core {

// Shows on standard error if that is a terminal and the work takes a while, and is wiped after it.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted = true);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // The share of the work that is done, from 0 to 1.
  void show(double share);

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_;
};

}  // namespace volery::core
