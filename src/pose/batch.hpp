// Birds are posed and drawn in batches, side by side, so that the compiler takes several at once.
// It does so for a loop over the lanes whose calls are all inlined, and whose branches only choose
// between values.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/point.hpp"

namespace volery::core {

inline constexpr std::size_t kBatchLanes = 64;

// For what the compiler does not find by itself. Every target has vectors of this size.
using FourFloats [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = std::int32_t;
using FourWords [[gnu::vector_size(16)]] = std::uint32_t;

struct PointBatch {
  Point at(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
  void put(std::size_t lane, const Point& point) {
    x[lane] = point[0];
    y[lane] = point[1];
    z[lane] = point[2];
  }

  float x[kBatchLanes], y[kBatchLanes], z[kBatchLanes];
};

}  // namespace volery::core
