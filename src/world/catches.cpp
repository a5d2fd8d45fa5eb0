#include "world/catches.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "base/sort.hpp"
#include "world/change.hpp"

namespace volery::core {
namespace {

// In id order, each once.
std::span<ClaimedBird> claimed_birds(WorldState& world) {
  std::size_t count = 0;
  for (const Outcome& outcome : std::span(world.outcomes.data(), world.outcome_count)) {
    if (outcome.kind == OutcomeKind::capture) world.claimed[count++] = {outcome.other, false};
  }
  const std::span claimed(world.claimed.data(), count);
  sort_by(claimed, &ClaimedBird::id);
  return claimed.first(count - std::ranges::unique(claimed, {}, &ClaimedBird::id).size());
}

ClaimedBird* find_claimed(std::span<ClaimedBird> claimed, std::uint32_t id) {
  const auto place = std::ranges::lower_bound(claimed, id, {}, &ClaimedBird::id);
  return place != claimed.end() && place->id == id ? &*place : nullptr;
}

bool is_caught(std::span<ClaimedBird> claimed, std::uint32_t id) {
  const ClaimedBird* const bird = find_claimed(claimed, id);
  return bird != nullptr && bird->is_caught;
}

void remove_caught(WorldState& world, std::span<ClaimedBird> claimed) {
  world.backend->fetch(world.flocks);
  std::uint64_t hunted = 0;
  for (const Flock& flock : world.flocks) hunted |= flock.chases;
  for (std::size_t number = 0; number < world.flocks.size(); ++number) {
    if ((hunted >> number & 1) == 0) continue;
    Birds& birds = world.flocks[number].birds;
    birds.remove_if(
        [&](std::int32_t id) { return is_caught(claimed, static_cast<std::uint32_t>(id)); });
    birds.pad();
    world.scene.species[number].count = static_cast<std::int64_t>(birds.size());
  }
  world.backend->birds_changed();
  // A world with a density shrinks. That needs no room for birds, so it cannot fail.
  if (Arena::of(world.scene) != world.arena)
    static_cast<void>(apply_change(world, world.scene, {}, NoRoom::allow));
}

}  // namespace

void settle_catches(WorldState& world) {
  const std::span<ClaimedBird> claimed = claimed_birds(world);
  if (claimed.empty()) return;
  std::size_t kept = 0;
  for (const Outcome& outcome : std::span(world.outcomes.data(), world.outcome_count)) {
    if (outcome.kind == OutcomeKind::capture) {
      if (is_caught(claimed, outcome.id) || is_caught(claimed, outcome.other)) continue;
      find_claimed(claimed, outcome.other)->is_caught = true;
      ++world.caught;
    }
    world.outcomes[kept++] = outcome;
  }
  world.outcome_count = kept;
  remove_caught(world, claimed);
}

void leave_out_missing_birds(const WorldState& world, Event& event) {
  std::vector<std::uint32_t> named = event.remove_birds;
  named.insert(named.end(), event.steer.ids.begin(), event.steer.ids.end());
  named.insert(named.end(), event.place_birds.ids.begin(), event.place_birds.ids.end());
  if (named.empty()) return;
  sort_by(named);
  std::vector<std::uint32_t> flying;
  for (const Flock& flock : world.flocks) {
    for (const std::int32_t id : std::span(flock.birds.ids(), flock.birds.size())) {
      if (std::ranges::binary_search(named, static_cast<std::uint32_t>(id)))
        flying.push_back(static_cast<std::uint32_t>(id));
    }
  }
  sort_by(flying);
  const auto is_missing = [&](std::uint32_t id) { return !std::ranges::binary_search(flying, id); };

  std::erase_if(event.remove_birds, is_missing);
  const auto leave_out = [&](std::vector<float>& numbers, const std::vector<std::uint32_t>& ids,
                             int axes) {
    std::vector<float> kept;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      if (!is_missing(ids[index / axes])) kept.push_back(numbers[index]);
    }
    numbers = std::move(kept);
  };
  leave_out(event.steer.forces, event.steer.ids, event.steer.dimensions);
  std::erase_if(event.steer.ids, is_missing);
  BirdList& placed = event.place_birds;
  leave_out(placed.positions, placed.ids, placed.dimensions);
  leave_out(placed.velocities, placed.ids, placed.dimensions);
  std::erase_if(placed.ids, is_missing);
}

std::string no_such_bird(const WorldState& world, std::uint32_t id) {
  const bool may_be_caught = world.caught > 0 && id < world.next_id;
  return "no bird has the id " + std::to_string(id) +
         (may_be_caught ? "; it may have been caught, as the outcomes tell" : "");
}

}  // namespace volery::core
