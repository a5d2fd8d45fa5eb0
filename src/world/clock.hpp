#pragma once

#include <cstdint>

#include "scene/value_text.hpp"

namespace volery::core {

// The flight's time. It counts from the last change of dt, so that no rounding piles up.
struct Clock {
  std::int64_t step = 0;
  double seconds = 0;

  // dt counts as it is written: 0.1, where the float is 0.100000001.
  double seconds_at(std::int64_t now, float dt) const {
    return seconds + static_cast<double>(now - step) * short_double(dt);
  }
};

}  // namespace volery::core
