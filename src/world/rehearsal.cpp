#include "world/rehearsal.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "cpu/cpu_backend.hpp"
#include "scene/address.hpp"
#include "scene/change.hpp"
#include "world/capacity.hpp"
#include "world/catches.hpp"
#include "world/events.hpp"

namespace volery::core {
namespace {

bool concerns_birds(const Event& event) {
  const auto is_of_species = [](std::string_view key) {
    const Result<Address> address = parse_address(key);
    return address.ok() && address->table == Table::species;
  };
  return event.over > 0 || event.birds || event.add_birds || !event.remove_birds.empty() ||
         !event.steer.ids.empty() || !event.place_birds.ids.empty() ||
         std::ranges::any_of(event.remove, is_of_species) ||
         std::ranges::any_of(event.set, is_of_species, &Setting::key);
}

bool sets_count(const Event& event) { return std::ranges::any_of(event.set, is_count); }

// Gives the stand-in birds with the world's ids. Its scene still has the world's species.
Status populate(WorldState& stand_in, const WorldState& world) {
  stand_in.backend = make_cpu_backend(world.runtime.simd, {});
  VOLERY_TRY(apply_change(stand_in, std::exchange(stand_in.scene, {}), {}, NoRoom::allow));
  for (std::size_t number = 0; number < world.flocks.size(); ++number) {
    const Birds& birds = world.flocks[number].birds;
    std::copy_n(birds.ids(), birds.size(), stand_in.flocks[number].birds.ids());
  }
  stand_in.next_id = world.next_id;
  return {};
}

}  // namespace

Status rehearse_timeline(const WorldState& world, std::int64_t steps) {
  const std::int64_t end = world.step + steps;
  WorldState stand_in;
  stand_in.runtime = world.runtime;
  stand_in.scene = world.scene;
  stand_in.step = world.step;
  stand_in.steered = world.steered;
  stand_in.clock = world.clock;
  stand_in.glides = world.glides;
  if (!world.glides.all().empty() && !populate(stand_in, world).ok()) return {};
  // The stand-in loses nobody to hunters. So it has every bird that the flight can have, until a
  // count is set after catches: the flight then adds birds that it does not. Nor does it glide
  // step by step, so it gives other ids to the birds of counts that glide.
  bool may_have_caught = false;
  bool knows_ids = world.caught == 0 && !sets_count(world.glides.arrival());
  for (const Event& event : world.timeline.to_come()) {
    if (event.step > end || (event.step == end && !event.at_once)) break;
    if (event.step > stand_in.step) {
      stand_in.steered.clear();
      may_have_caught = may_have_caught || stand_in.scene.has_catchers();
      stand_in.step = event.step;
      VOLERY_TRY(advance_glides(stand_in));
    }
    // The birds' columns follow from the whole scene, so once they exist they see every change.
    if (stand_in.flocks.empty() && !concerns_birds(event)) {
      VOLERY_TRY(change_scene(stand_in.scene, event));
      continue;
    }
    // Where memory holds only one flock of this size, the flight has to show.
    if (stand_in.flocks.empty() && !populate(stand_in, world).ok()) return {};
    Event rehearsed = event;
    if (!knows_ids) leave_out_missing_birds(stand_in, rehearsed);
    VOLERY_TRY(apply_event(stand_in, std::move(rehearsed), NoRoom::allow));
    if ((may_have_caught || event.over > 0) && sets_count(event)) knows_ids = false;
  }
  return {};
}

}  // namespace volery::core
