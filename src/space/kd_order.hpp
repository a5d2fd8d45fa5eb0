// Puts points in the order of a balanced k-d tree, which adapts to clumps and to empty space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/parallel.hpp"
#include "math/point.hpp"

namespace volery::core {

struct KdItem {
  Point position;
  std::uint32_t index;  // the caller's, carried along
};

// Afterwards every run of `grain` × 2^n items that starts at a multiple of its length lies close
// together, so a BoxTree with such runs for leaves is tight. `grain` is a power of two, and
// `scratch` is as long as `items`. The order may differ between platforms: results must not rest
// on it.
void order_as_kd_tree(std::span<KdItem> items, std::span<KdItem> scratch, std::size_t grain,
                      const ParallelFor& parallel = {});

}  // namespace volery::core
