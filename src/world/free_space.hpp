#pragma once

#include "base/result.hpp"
#include "world/state.hpp"

namespace volery::core {

// Refuses obstacles that leave no room for any bird of the next scene. It tries random spots, and
// those where birds start, are, or are put by the event.
Status check_free_space(const WorldState& world, const Scene& next, const Event& event,
                        const SolidsView& solids);

// Whether any part of it is within the walls, and outside the obstacles that the species heeds.
bool can_reach_perch(const WorldState& world, std::size_t species, const Field& perch);

}  // namespace volery::core
