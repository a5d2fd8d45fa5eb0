// Banks for birds whose model keeps none, and for recorded animals, from how their headings change.
#pragma once

#include <cstdint>
#include <vector>

#include "frame/frame.hpp"
#include "frame/frame_source.hpp"

namespace volery::core {

class Turns {
 public:
  // For another flight, or birds that have jumped.
  void cut() { birds_.clear(); }
  // Call it after every step.
  void follow(const FrameSource& source);
  // Gives each bird its whole roll, as it was so many steps before the last.
  void roll_birds(const FrameSource& source, Frame& frame, float behind) const;

 private:
  struct Turning {
    std::uint32_t id = UINT32_MAX;
    Point2 past_heading{};  // smoothed, and so behind in a turn
    float bank = 0, bank_before = 0;
  };

  std::vector<Turning> birds_;  // by the low bits of the id; its size is a power of two
  std::vector<FrameFlock> flocks_;
};

}  // namespace volery::core
