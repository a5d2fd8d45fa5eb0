// All that a frame needs to know of a scene's model and fields.
#pragma once

#include <optional>

#include "frame/frame.hpp"
#include "scene/scene.hpp"

namespace volery::core {

// Where a field holds the flock, if one does.
std::optional<Point> flock_home(const Scene& scene);
// The field that is there, or null.
const Field* home_field(const Scene& scene);

// From beak to tail.
float size_of_species(const Scene& scene, std::size_t species);

Senses senses_of(const Scene& scene, const Species& species);

// The acceleration that an inspection's arrows are measured against.
float full_force(const Scene& scene, const Species& species);

// The memory that view.color_by names, or null if it names none that this species has.
const RuleMemory* shown_memory(const Scene& scene, const Species& species);

}  // namespace volery::core
