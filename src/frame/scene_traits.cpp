#include "frame/scene_traits.hpp"

#include <algorithm>

#include "rules/model.hpp"

namespace volery::core {

const Field* home_field(const Scene& scene) {
  const auto home = std::ranges::find_if(scene.fields, [](const Field& field) {
    return kind_of(field).is_home && field.follows.empty();
  });
  return home == scene.fields.end() ? nullptr : &*home;
}

std::optional<Point> flock_home(const Scene& scene) {
  const Field* const home = home_field(scene);
  return home != nullptr ? std::optional(home->position) : std::nullopt;
}

float size_of_species(const Scene& scene, std::size_t species) {
  // Times view.bird_size.
  constexpr float kHunterSize = 1.7F;
  constexpr float kHunterSizeAmongStarlings = 3;
  const View& view = scene.view;
  float size = view.bird_size;
  if (species > 0 && gait_of(scene, scene.species[species]).hunts)
    size *= view.shape == BirdShape::starling ? kHunterSizeAmongStarlings : kHunterSize;
  return scene.species[species].size.value_or(size);
}

Senses senses_of(const Scene& scene, const Species& species) {
  const Sight sight = model_of(scene).traits(species).sight;
  return {sight.view_radius, sight.cone.all_round ? 360 : species.field_of_view, sight.near_radius,
          sight.align_radius > sight.near_radius ? sight.align_radius : 0};
}

float full_force(const Scene& scene, const Species& species) {
  // A model with no limit on its forces may change a bird's whole velocity in a step.
  return std::max(species.max_force > 0 ? species.max_force : species.speed / scene.dt, 1e-9F);
}

const RuleMemory* shown_memory(const Scene& scene, const Species& species) {
  if (scene.view.coloring() != ColorBy::memory || !species.compiled_rule) return nullptr;
  return species.compiled_rule->find_memory(scene.view.color_by);
}

}  // namespace volery::core
