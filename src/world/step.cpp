#include "world/step.hpp"

#include <algorithm>

#include "rules/model.hpp"
#include "space/heeded.hpp"

namespace volery::core {
namespace {

// Below this many birds, waking a thread costs more than it saves.
constexpr std::size_t kWorthThreads = 1024;
constexpr std::size_t kTasksPerThread = 16;  // evens out dense and empty stretches
constexpr std::size_t kSmallestTask = 256;

Flight flight_of(WorldState& world, std::size_t species) {
  Flock& flock = world.flocks[species];
  return {world.scene,  world.arena,   world.solids,
          world.fields, world.steered, world.flocks,
          world.step,   species,       world.scene.species[species],
          flock.habits, flock.index,   flock.birds};
}

void fly(WorldState& world, std::size_t species) {
  const Flight flight = flight_of(world, species);
  const Rules& rules = rules_of(world.scene.model);
  const ParallelFor& parallel = world.runtime.parallel;
  const std::size_t count = flight.next.size();
  const std::size_t task_size =
      count < kWorthThreads
          ? kWorthThreads
          : std::max(kSmallestTask, padded(count / (parallel.threads * kTasksPerThread)));
  parallel((count + task_size - 1) / task_size, [&](std::size_t task) {
    rules.fly(world.runtime.simd, flight,
              {static_cast<std::uint32_t>(task * task_size),
               static_cast<std::uint32_t>(std::min(count, (task + 1) * task_size))});
  });
  flight.next.pad();
}

}  // namespace

void index_birds(WorldState& world, bool all_trees) {
  std::uint64_t sought = 0;
  for (const Flock& flock : world.flocks) sought |= flock.chases | flock.flees;
  for (std::size_t species = 0; species < world.flocks.size(); ++species) {
    Flock& flock = world.flocks[species];
    flock.index.build(flock.birds,
                      {world.arena, flock.habits.sight, all_trees || (sought >> species & 1) != 0},
                      world.runtime.simd, world.runtime.parallel);
  }
  world.fields.advance(world.scene, world.arena, world.step);
}

void take_step(WorldState& world) {
  index_birds(world);
  for (std::size_t species = 0; species < world.flocks.size(); ++species) fly(world, species);
  world.steered.clear();
  ++world.step;
}

std::optional<Inspection> inspect_bird(WorldState& world, std::uint32_t id) {
  index_birds(world, true);
  for (std::size_t species = 0; species < world.flocks.size(); ++species) {
    Flight flight = flight_of(world, species);
    const Birds& birds = flight.index.birds();
    const std::span ids(birds.ids(), birds.size());
    Probe probe{static_cast<std::size_t>(std::ranges::find(ids, static_cast<std::int32_t>(id)) -
                                         ids.begin())};
    if (probe.slot == ids.size()) continue;

    flight.probe = &probe;
    const auto block = static_cast<std::uint32_t>(probe.slot - probe.slot % kWidestVector);
    rules_of(world.scene.model)
        .fly(world.runtime.simd, flight, {block, static_cast<std::uint32_t>(probe.slot + 1)});
    Inspection inspection{id,
                          species,
                          birds.point(Layout::position(), probe.slot),
                          birds.point(birds.layout().velocity(), probe.slot),
                          {},
                          probe.urges};
    for (const std::uint32_t slot :
         list_heeded(world.runtime.simd, flight.index, flight.habits.sight, probe.slot)) {
      inspection.neighbors.push_back(static_cast<std::uint32_t>(ids[slot]));
    }
    std::ranges::sort(inspection.neighbors);
    return inspection;
  }
  return std::nullopt;
}

}  // namespace volery::core
