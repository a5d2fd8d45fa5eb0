#include "world/steering.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/limits.hpp"
#include "base/sort.hpp"
#include "world/catches.hpp"

namespace volery::core {
namespace {

// One entry for each bird. Its forces add up in the order that they were given.
std::vector<SteeredBird> summed(std::vector<SteeredBird> forces) {
  if (!std::ranges::is_sorted(forces, {}, &SteeredBird::id))
    stable_sort_by(forces, &SteeredBird::id);
  std::vector<SteeredBird> sums;
  for (const SteeredBird& bird : forces) {
    if (sums.empty() || sums.back().id != bird.id) sums.push_back({bird.id, {}});
    for (int axis = 0; axis < 3; ++axis) sums.back().force[axis] += bird.force[axis];
  }
  return sums;
}

Status check(const WorldState& world, std::span<const SteeredBird> steered,
             std::span<const std::uint32_t> ids) {
  std::vector<bool> flies(steered.size() + 1);
  for (const Flock& flock : world.flocks) {
    for (const std::int32_t id : std::span(flock.birds.ids(), flock.birds.size()))
      flies[place_of(static_cast<std::uint32_t>(id), steered)] = true;
  }
  const auto is_allowed = [](float part) { return std::abs(part) <= kMaxForce; };
  for (const std::uint32_t id : ids) {
    const std::size_t place = place_of(id, steered);
    if (!flies[place]) return bad_input("steer: " + no_such_bird(world, id));
    if (!std::ranges::all_of(steered[place].force, is_allowed)) {
      return bad_input("steer: the force on the bird with id " + std::to_string(id) +
                       " must be finite, and at most 1e12 along each axis");
    }
  }
  return {};
}

}  // namespace

Result<std::vector<SteeredBird>> add_forces(const WorldState& world, const ForceList& added) {
  if (added.dimensions != world.arena.dimensions) {
    return bad_input("steer: the forces have " + std::to_string(added.dimensions) +
                     " numbers each and the world has " + std::to_string(world.arena.dimensions) +
                     " dimensions");
  }
  const auto axes = static_cast<std::size_t>(added.dimensions);
  std::vector<SteeredBird> steered = world.steered;
  for (std::size_t row = 0; row < added.ids.size(); ++row) {
    steered.push_back({added.ids[row], {}});
    std::copy_n(&added.forces[row * axes], axes, steered.back().force.begin());
  }
  steered = summed(std::move(steered));
  VOLERY_TRY(check(world, steered, added.ids));
  return steered;
}

}  // namespace volery::core
