// The memory for birds, and its limits.
#pragma once

#include <span>
#include "scene/script.hpp"
#include "world/state.hpp"

namespace volery::core {

// Whether it is the count of a species, and no param of that name.
bool is_count(const Setting& setting);

// Refuses now a count that the timeline could not set later, with hours of flight lost.
Status check_counts_to_come(const Script& script, const Runtime& runtime);

// Room for the birds of the next scene. `flocks` holds one for each of its species. No bird
// changes.
Status reserve_birds(WorldState& world, const Scene& scene, std::span<Flock* const> flocks);

}  // namespace volery::core
