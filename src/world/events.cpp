#include "world/events.hpp"

#include <algorithm>
#include <utility>

#include "scene/address.hpp"
#include "scene/change.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"
#include "world/capacity.hpp"
#include "world/catches.hpp"
#include "world/change.hpp"
#include "world/steering.hpp"

namespace volery::core {
namespace {

// Returns the event's `remove` and `set` spelled out.
Result<Event> change_world(WorldState& world, Scene& next, const NamedSections& named,
                           const Event& event, NoRoom no_room) {
  Result<Event> spelled_out = change_scene(next, event);
  VOLERY_TRY(spelled_out);
  const bool steers = !event.steer.ids.empty();
  auto steered = steers ? add_forces(world, event.steer) : std::vector<SteeredBird>{};
  if (!steered.ok()) return error_at(event.origin, steered.error().message);
  VOLERY_TRY(apply_change(world, next, named, event, no_room));
  if (steers) world.steered = std::move(*steered);
  return spelled_out;
}

bool is_of_obstacle(const Setting& setting, std::string_view key) {
  const Address address = *parse_address(setting.key);
  return address.table == Table::obstacles && address.key == key;
}

bool sets(const Event& event, std::string_view key) {
  return std::ranges::find(event.set, key, &Setting::key) != event.set.end() ||
         std::ranges::find(event.remove, key) != event.remove.end();
}

// Changes the world, and neither records that nor heeds its glides.
Result<Event> change_now(WorldState& world, const Event& event, NoRoom no_room) {
  const float old_dt = world.scene.dt;
  const NamedSections named = NamedSections::of(event);
  Scene next = world.drafts.copy_of(world.scene);
  for (const std::uint32_t number : world.solids.movers())  // the spare copy has stood still
    next.obstacles[number] = world.scene.obstacles[number];
  Result<Event> spelled_out = change_world(world, next, named, event, no_room);
  world.drafts.take_back(std::move(next), world.scene, named);
  VOLERY_TRY(spelled_out);
  if (event.birds) world.steered.clear();  // the ids now name other birds
  if (world.scene.dt != old_dt) world.clock.restart(world.step, old_dt);
  return spelled_out;
}

// Whether the goal of a glide could rule the event out, as a max_speed does a higher min_speed.
bool may_clash(const Glides& glides, const Event& event) {
  const auto binds_others = [](const Glide& glide) {
    return glide.address().table == Table::world || glide.address().table == Table::species;
  };
  return std::ranges::any_of(glides.all(), binds_others) && NamedSections::of(event).has_others;
}

// Returns the event's `remove` and `set` spelled out, and leaves in it only what applied now.
Result<Event> change_or_glide(WorldState& world, Event& event, NoRoom no_room) {
  if (event.over == 0) {
    if (may_clash(world.glides, event)) VOLERY_TRY(world.glides.plan(world.scene, event, 0));
    Result<Event> spelled_out = change_now(world, event, no_room);
    if (spelled_out.ok()) world.glides.follow(world.scene, *spelled_out);
    return spelled_out;
  }
  Result<GlidePlan> plan = world.glides.plan(world.scene, event, world.seconds());
  VOLERY_TRY(plan);
  VOLERY_TRY(check_counts_to_come({world.scene, {}, {plan->spelled}}, world.runtime));
  event.remove = plan->spelled.remove;
  event.set = std::move(plan->sudden);
  VOLERY_TRY(change_now(world, event, no_room));
  world.glides.follow(world.scene, plan->spelled, std::move(plan->started));
  return std::move(plan->spelled);
}

}  // namespace

Status apply_event(WorldState& world, Event event, NoRoom no_room) {
  world.progress.reset();
  event.step = world.step;
  event.time.reset();
  Result<Event> spelled_out = change_or_glide(world, event, no_room);
  VOLERY_TRY(spelled_out);
  if (world.recording && !world.recording->has_ended()) {
    event.remove = std::move(spelled_out->remove);
    event.set = std::move(spelled_out->set);
    world.recording->add(event);
  }
  return {};
}

Status advance_glides(WorldState& world) {
  if (world.glides.all().empty()) return {};
  const Event moved{.step = world.step, .set = world.glides.advance(world.scene, world.seconds())};
  if (moved.set.empty() || change_now(world, moved, NoRoom::allow).ok()) return {};
  Status status;
  for (const Setting& setting : moved.set) {
    const auto alone = change_now(world, {.step = world.step, .set = {setting}}, NoRoom::allow);
    if (!alone.ok() && !world.glides.hold_back(setting.key, world.seconds()))
      status = error_at("the glide of " + setting.key, alone.error().message);
  }
  return status;
}

Status apply_due_events(WorldState& world, bool only_at_once) {
  while (!world.timeline.to_come().empty()) {
    const Event& next = world.timeline.to_come().front();
    if (next.step > world.step || (only_at_once && !next.at_once)) break;
    Event event = world.timeline.take();
    if (world.caught > 0 || world.scene.has_catchers()) leave_out_missing_birds(world, event);
    Status applied = apply_event(world, std::move(event), NoRoom::allow);
    if (applied.ok()) continue;
    world.timeline.reschedule(world.scene, world.clock);  // it may have been to change dt
    return applied;
  }
  return {};
}

std::string write_events_to_come(const WorldState& world) {
  std::string text;
  // An event that fails leaves its scene half changed. Two spare a copy for each that does not.
  Scene scene = world.scene;
  bool any_glides = !world.glides.all().empty();
  if (any_glides && !change_scene(scene, world.glides.arrival()).ok()) scene = world.scene;
  Scene trial = scene;
  bool any_moves = !world.solids.movers().empty();
  for (const Event& event : world.timeline.to_come()) {
    Result<Event> spelled_out = change_scene(trial, event);
    if (!spelled_out.ok() || !change_scene(scene, event).ok()) {
      trial = scene;
      continue;
    }
    // Spelling it out would put the goals of glides in place of values on the way there.
    any_glides = any_glides || event.over > 0;
    if (any_glides) {
      text += write_timeline_entry(event);
      continue;
    }
    Event kept = event;
    kept.remove = std::move(spelled_out->remove);
    kept.set = std::move(spelled_out->set);
    // A new shape keeps the obstacle's position, which by then may have moved on.
    any_moves = any_moves || std::ranges::any_of(kept.set, [](const Setting& setting) {
                  return is_of_obstacle(setting, "velocity");
                });
    std::erase_if(kept.set, [&](const Setting& setting) {
      return any_moves && is_of_obstacle(setting, "position") && !sets(event, setting.key);
    });
    text += write_timeline_entry(kept);
  }
  return text;
}

}  // namespace volery::core
