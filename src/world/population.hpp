// Birds coming and going.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/result.hpp"
#include "world/state.hpp"

namespace volery::core {

// How many birds of each of the scene's species the list holds.
Result<std::vector<std::int64_t>> count_by_species(const BirdList& birds, const Scene& scene);

// These fill room that was made.
void add_given_birds(WorldState& world, const BirdList& birds);
void add_drawn_birds(WorldState& world, std::size_t species, std::size_t count);

// Keeps those with the lowest ids.
void trim_birds(Birds& birds, std::size_t count);

}  // namespace volery::core
