#pragma once

#include <vector>

#include "base/result.hpp"
#include "world/state.hpp"

namespace volery::core {

// What the world's `steered` becomes with these forces added.
Result<std::vector<SteeredBird>> add_forces(const WorldState& world, const ForceList& added);

}  // namespace volery::core
