#include <algorithm>
#include <utility>

#include "base/freed_memory.hpp"
#include "measure/measures.hpp"
#include "rules/model.hpp"

namespace volery::core {
namespace {

Measures measure_with_neighbors(const BirdList& birds, const MeasureSpace& space,
                                std::uint64_t heeded) {
  Measures measures = measure_birds(birds, space);
  Measure neighbors{"mean_neighbors", std::nullopt};
  if (birds.size() > 0)
    neighbors.value = static_cast<double>(heeded) / static_cast<double>(birds.size());
  measures.insert(std::ranges::find(measures, "mean_speed", &Measure::name) + 1, neighbors);
  return measures;
}

}  // namespace

MeasureSpace measure_space_of(const Scene& scene) {
  MeasureSpace space;
  if (scene.world.edges == Edges::wrap) space.wrap_size = scene.size();
  const Sight sight = model_of(scene).traits(scene.species.front()).sight;
  space.group_radius = scene.measure.group_radius.value_or(sight.view_radius);
  for (const std::string& extra : scene.measure.extra) {
    if (extra == "shape") space.shape = true;
    if (extra == "correlation") space.correlation = true;
  }
  return space;
}

Measures measure_world(World& world, const BirdList& birds, StopFlag stop) {
  MeasureSpace space = measure_space_of(world.scene());
  space.stop = stop;
  return measure_with_neighbors(birds, space, birds.size() > 0 ? world.count_heeded(stop) : 0);
}

Measures measure_last(World world) {
  const MeasureSpace space = measure_space_of(world.scene());
  const std::uint64_t heeded = world.count_heeded();
  BirdList birds = std::move(world).release_birds();
  birds.ids = std::vector<std::uint32_t>();  // no measure reads them, and their tree needs the room
  give_back_freed_memory(birds.size());
  return measure_with_neighbors(birds, space, heeded);
}

}  // namespace volery::core
