// The C interface: steps and events.
#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "api/entry.hpp"
#include "api/settings.hpp"
#include "base/words.hpp"
#include "scene/sections.hpp"
#include "scene/text.hpp"
#include "scene/values.hpp"

using namespace volery::core;

namespace {

// Call it before reading the caller's array: a garbage count would run past its end.
Status check_array(std::string_view function, const World& world, std::size_t count,
                   Argument array) {
  const std::int64_t limit = world.runtime().max_birds;
  if (std::cmp_greater(count, limit)) {
    return bad_input(std::string(function) + ": " + std::to_string(count) +
                     " birds are over the limit of " + std::to_string(limit));
  }
  return count > 0 ? require(function, {array}) : Status{};
}

Result<BirdList> copy_birds(std::string_view function, const World& world, std::size_t count,
                            const float* positions, const float* velocities) {
  VOLERY_TRY(check_array(function, world, count, {"positions", positions}));
  BirdList birds;
  birds.dimensions = world.scene().dimensions();
  const std::size_t numbers = count * static_cast<std::size_t>(birds.dimensions);
  birds.positions.assign(positions, positions + numbers);
  if (velocities != nullptr) birds.velocities.assign(velocities, velocities + numbers);
  return birds;
}

// Null ids stand for all birds.
Result<std::vector<std::uint32_t>> copy_ids(std::string_view function, HostedWorld& hosted,
                                            std::size_t count, const std::uint32_t* ids) {
  if (ids != nullptr) return std::vector(ids, ids + count);
  if (count == hosted.world().bird_count()) return hosted.birds().ids;
  return bad_input(std::string(function) + ": without ids, count must be that of the birds, " +
                   std::to_string(hosted.world().bird_count()));
}

volery_status set(std::string_view function, volery_world* world, const GivenKeys& keys) {
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    Result<std::vector<Setting>> read = read_settings(keys);
    VOLERY_TRY(read);
    return hosted.world_to_change().apply({.set = std::move(*read)});
  });
}

Status move(HostedWorld& hosted, const std::string& name, const float* numbers) {
  const Scene& scene = hosted.world().scene();
  const Result<Address> address = parse_address(name);
  const bool is_field = address.ok() && address->table == Table::fields;
  const bool is_obstacle = address.ok() && address->table == Table::obstacles;
  const std::string refusal = "cannot move " + excerpt(name);
  if ((!is_field && !is_obstacle) || address->name.empty() || !address->key.empty()) {
    return bad_input(refusal + "; name a table such as fields.NAME or obstacles.NAME.");
  }
  const int axes = scene.dimensions();
  const Point position = point_from(numbers, axes);
  Event event{.set = {{name + ".position", point_value(position, axes)}}};
  if (find_section(scene, *address) == nullptr)
    return bad_input(refusal + ": " + missing_section(scene, *address));
  if (is_field) return hosted.apply_keeping_caches(std::move(event));

  // Its other points keep their offsets from its position.
  const auto obstacle = std::ranges::find(scene.obstacles, address->name, &Obstacle::name);
  for (const Key& key : keys_of(Table::obstacles, obstacle->shape)) {
    if (key.scaling != Scaling::place || key.type != KeyType::point || key.name == "position")
      continue;
    Obstacle copy = *obstacle;
    Point point = *static_cast<const Point*>(key.slot(&copy));
    for (int axis = 0; axis < axes; ++axis)
      point[axis] = position[axis] + (point[axis] - obstacle->position[axis]);
    event.set.push_back({name + "." + std::string(key.name), point_value(point, axes)});
  }
  return hosted.world_to_change().apply(std::move(event));
}

}  // namespace

volery_status volery_step(volery_world* world, int64_t steps) {
  return enter(__func__, world, {}, [&](HostedWorld& hosted) -> Status {
    if (steps < 0) {
      return bad_input("volery_step: steps is " + std::to_string(steps) + "; it must be 0 or more");
    }
    VOLERY_TRY(hosted.world().check_steps(steps));
    hosted.outcomes.clear();
    for (std::int64_t left = steps; left > 0; --left) VOLERY_TRY(hosted.step(left));
    return {};
  });
}

volery_status volery_set(volery_world* world, size_t count, const volery_setting* settings) {
  return set(__func__, world, {count, settings});
}

volery_status volery_set_with_arrays(volery_world* world, size_t count,
                                     const volery_setting* settings, size_t array_count,
                                     const volery_array* arrays) {
  return set(__func__, world, {count, settings, array_count, arrays});
}

volery_status volery_remove(volery_world* world, const char* name) {
  return enter(__func__, world, {{"name", name}}, [&](HostedWorld& hosted) {
    return hosted.world_to_change().apply({.remove = {name}});
  });
}

volery_status volery_move(volery_world* world, const char* name, const float* position) {
  return enter(__func__, world, {{"name", name}, {"position", position}},
               [&](HostedWorld& hosted) { return move(hosted, name, position); });
}

volery_status volery_apply(volery_world* world, const char* event) {
  return enter(__func__, world, {{"event", event}}, [&](HostedWorld& hosted) -> Status {
    Result<Event> read = read_event(event, "event");
    VOLERY_TRY(read);
    return hosted.world_to_change().apply(std::move(*read));
  });
}

volery_status volery_set_birds(volery_world* world, size_t count, const float* positions,
                               const float* velocities) {
  const std::string_view function = __func__;
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    Result<BirdList> birds = copy_birds(function, hosted.world(), count, positions, velocities);
    VOLERY_TRY(birds);
    return hosted.world_to_change().apply({.birds = std::move(*birds)});
  });
}

volery_status volery_add_birds(volery_world* world, const char* species, size_t count,
                               const float* positions, const float* velocities,
                               uint32_t* first_id) {
  const std::string_view function = __func__;
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    Result<BirdList> birds = copy_birds(function, hosted.world(), count, positions, velocities);
    VOLERY_TRY(birds);
    if (species != nullptr) {
      birds->species_names = {species};
      birds->species.assign(count, 0);
    }
    const std::uint32_t next_id = hosted.world().next_id();
    VOLERY_TRY(hosted.world_to_change().apply({.add_birds = std::move(*birds)}));
    if (first_id != nullptr) *first_id = next_id;
    return {};
  });
}

volery_status volery_remove_birds(volery_world* world, size_t count, const uint32_t* ids) {
  const std::string_view function = __func__;
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    VOLERY_TRY(check_array(function, hosted.world(), count, {"ids", ids}));
    if (count == 0) return {};
    return hosted.world_to_change().apply({.remove_birds = {ids, ids + count}});
  });
}

volery_status volery_place_birds(volery_world* world, size_t count, const uint32_t* ids,
                                 const float* positions, const float* velocities) {
  const std::string_view function = __func__;
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    Result<BirdList> birds = copy_birds(function, hosted.world(), count, positions, velocities);
    VOLERY_TRY(birds);
    if (count == 0) return {};
    auto placed = copy_ids(function, hosted, count, ids);
    VOLERY_TRY(placed);
    birds->ids = std::move(*placed);
    return hosted.world_to_change().apply({.place_birds = std::move(*birds)});
  });
}

volery_status volery_steer(volery_world* world, size_t count, const uint32_t* ids,
                           const float* forces) {
  const std::string_view function = __func__;
  return enter(function, world, {}, [&](HostedWorld& hosted) -> Status {
    VOLERY_TRY(check_array(function, hosted.world(), count, {"forces", forces}));
    if (count == 0) return {};
    auto steered = copy_ids(function, hosted, count, ids);
    VOLERY_TRY(steered);
    const int axes = hosted.world().scene().dimensions();
    return hosted.apply_keeping_caches(
        {.steer = {axes, std::move(*steered), {forces, forces + count * axes}}});
  });
}

volery_status volery_restore(volery_world* world, const void* snapshot, size_t size) {
  return enter(__func__, world, {{"snapshot", snapshot}}, [&](HostedWorld& hosted) -> Status {
    VOLERY_TRY(hosted.world_to_change().roll_back({static_cast<const std::byte*>(snapshot), size}));
    hosted.outcomes.clear();
    return {};
  });
}
