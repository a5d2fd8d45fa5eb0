#pragma once

#include <chrono>
#include <cstdint>

namespace volery::core {

// Shows on standard error if that is a terminal and the work takes a while, and is wiped after it.
class ProgressBar {
 public:
  ProgressBar(std::int64_t total, bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::int64_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::int64_t total_;
  bool enabled_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_;
};

}  // namespace volery::core
