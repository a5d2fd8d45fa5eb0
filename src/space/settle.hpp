#pragma once

#include <cstdint>

#include "space/arena.hpp"
#include "space/simd.hpp"
#include "space/solids.hpp"
#include "state/birds.hpp"

namespace volery::core {

struct Settling {
  const Arena& arena;
  const Solids& solids;
  std::uint64_t random_key;
  std::int32_t first_drawn_id;  // birds from this id on had no place of their own: spread them
};

// Brings birds that a change has left outside the world or inside an obstacle to a free spot.
// No other bird is touched.
void settle(const SimdTarget& simd, const Settling& settling, Birds& birds);

}  // namespace volery::core
