// The forces that the host has given to single birds for the next step.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "math/point.hpp"

namespace volery::core {

struct SteeredBird {
  std::uint32_t id;
  Point force;
};

// In a list that is in id order and not empty. Its size if the bird is not in it.
inline std::size_t place_of(std::uint32_t id, std::span<const SteeredBird> steered) {
  const std::uint32_t without_gaps = id - steered.front().id;
  if (without_gaps < steered.size() && steered[without_gaps].id == id) return without_gaps;
  const auto found = std::ranges::lower_bound(steered, id, {}, &SteeredBird::id);
  if (found == steered.end() || found->id != id) return steered.size();
  return static_cast<std::size_t>(found - steered.begin());
}

}  // namespace volery::core
