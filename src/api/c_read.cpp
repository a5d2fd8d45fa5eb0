// The C interface: reading a world.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "api/entry.hpp"
#include "scene/text.hpp"

using namespace volery::core;

namespace {

// For a function that returns one value, and fails only on a bad handle or a null pointer.
template <class T, class Read>
volery_status read_value(std::string_view function, const volery_world* world, T* result,
                         Read read) {
  return enter(function, world, {{"the place for the result", result}}, [&](HostedWorld& hosted) {
    *result = read(hosted);
    return Status{};
  });
}

Result<std::optional<double>> find_measure(HostedWorld& hosted, std::string_view name) {
  // These two are read at every frame, and need none of the searches that the others do.
  if (name == "polarization") return polarization(hosted.birds());
  if (name == "mean_speed") return mean_speed(hosted.birds());
  std::string names;
  for (const Measure& measure : hosted.measures()) {
    if (measure.name == name) return measure.value;
    names += names.empty() ? "" : ", ";
    names += measure.name;
  }
  return bad_input("there is no measure \"" + std::string(name) + "\"; the measures are " + names);
}

Status find_near(HostedWorld& hosted, const float* point, float radius) {
  const Point center = point_from(point, hosted.world().scene().dimensions());
  if (!std::ranges::all_of(center, [](float part) { return std::isfinite(part); })) {
    return bad_input("volery_birds_near: the point must be finite");
  }
  if (!std::isfinite(radius) || radius < 0) {
    return bad_input("volery_birds_near: the radius must be finite, and 0 or more");
  }
  const BirdTree* tree = hosted.tree();
  if (tree == nullptr) return failure("out of memory for the index of the birds");
  tree->list_within(center, radius, hosted.near_ids);
  for (std::uint32_t& index : hosted.near_ids) index = hosted.birds().ids[index];
  return {};
}

}  // namespace

volery_status volery_bird_count(const volery_world* world, size_t* count) {
  return read_value(__func__, world, count,
                    [](auto& hosted) { return hosted.world().bird_count(); });
}

volery_status volery_dimensions(const volery_world* world, size_t* dimensions) {
  return read_value(__func__, world, dimensions, [](auto& hosted) {
    return static_cast<std::size_t>(hosted.world().scene().dimensions());
  });
}

volery_status volery_steps_taken(const volery_world* world, int64_t* steps) {
  return read_value(__func__, world, steps,
                    [](auto& hosted) { return hosted.world().steps_taken(); });
}

volery_status volery_seconds(const volery_world* world, double* seconds) {
  return read_value(__func__, world, seconds,
                    [](auto& hosted) { return hosted.world().seconds(); });
}

volery_status volery_world_size(const volery_world* world, float* size) {
  return enter(__func__, world, {{"size", size}}, [&](HostedWorld& hosted) {
    const Scene& scene = hosted.world().scene();
    std::copy_n(scene.size().begin(), scene.dimensions(), size);
    return Status{};
  });
}

volery_status volery_hash(const volery_world* world, uint64_t* hash) {
  return read_value(__func__, world, hash, [](auto& hosted) { return hosted.world().hash(); });
}

volery_status volery_ids(volery_world* world, const uint32_t** ids) {
  return read_value(__func__, world, ids, [](auto& hosted) { return hosted.birds().ids.data(); });
}

volery_status volery_positions(volery_world* world, const float** positions) {
  return read_value(__func__, world, positions,
                    [](auto& hosted) { return hosted.birds().positions.data(); });
}

volery_status volery_velocities(volery_world* world, const float** velocities) {
  return read_value(__func__, world, velocities,
                    [](auto& hosted) { return hosted.birds().velocities.data(); });
}

volery_status volery_species(volery_world* world, const uint8_t** species) {
  return read_value(__func__, world, species,
                    [](auto& hosted) { return hosted.birds().species.data(); });
}

volery_status volery_species_name(volery_world* world, size_t species, const char** name) {
  return read_value(__func__, world, name, [&](auto& hosted) {
    const std::vector<std::string>& names = hosted.birds().species_names;
    return species < names.size() ? names[species].c_str() : nullptr;
  });
}

volery_status volery_index_of(volery_world* world, uint32_t id, size_t* index) {
  return enter(__func__, world, {{"index", index}}, [&](HostedWorld& hosted) -> Status {
    const std::vector<std::uint32_t>& ids = hosted.birds().ids;
    const auto found = std::ranges::lower_bound(ids, id);
    if (found == ids.end() || *found != id) {
      return bad_input("no bird has the id " + std::to_string(id));
    }
    *index = static_cast<std::size_t>(found - ids.begin());
    return {};
  });
}

// The names are string literals, so they end in a zero.
const char* volery_outcome_name(uint32_t kind) {
  return kind < std::size(kOutcomeNames) ? kOutcomeNames[kind].data() : nullptr;
}

volery_status volery_outcomes(const volery_world* world, size_t* count,
                              const volery_outcome** outcomes) {
  return enter(__func__, world, {{"count", count}, {"outcomes", outcomes}},
               [&](HostedWorld& hosted) -> Status {
                 const auto all = hosted.outcomes.all();
                 VOLERY_TRY(all);
                 *count = all->size();
                 *outcomes = all->data();
                 return {};
               });
}

volery_status volery_measure(volery_world* world, const char* name, double* value) {
  return enter(__func__, world, {{"name", name}, {"value", value}},
               [&](HostedWorld& hosted) -> Status {
                 const Result<std::optional<double>> found = find_measure(hosted, name);
                 VOLERY_TRY(found);
                 *value = found->value_or(std::numeric_limits<double>::quiet_NaN());
                 return {};
               });
}

volery_status volery_birds_near(volery_world* world, const float* point, float radius,
                                size_t* count, const uint32_t** ids) {
  return enter(__func__, world, {{"point", point}, {"count", count}, {"ids", ids}},
               [&](HostedWorld& hosted) -> Status {
                 VOLERY_TRY(find_near(hosted, point, radius));
                 *count = hosted.near_ids.size();
                 *ids = hosted.near_ids.data();
                 return {};
               });
}

volery_status volery_get(volery_world* world, const char* key, volery_value* value) {
  return enter(__func__, world, {{"key", key}, {"value", value}},
               [&](HostedWorld& hosted) -> Status {
                 const Result<std::optional<Value>> found = find_value(hosted.world().scene(), key);
                 VOLERY_TRY(found);
                 *value = hosted.value.hold(*found);
                 return {};
               });
}

volery_status volery_scene_text(volery_world* world, const char** toml) {
  return read_value(__func__, world, toml, [](auto& hosted) {
    hosted.scene_text = write_script({.scene = hosted.world().scene()});
    return hosted.scene_text.c_str();
  });
}

volery_status volery_notes(volery_world* world, const char** lines) {
  return read_value(__func__, world, lines, [](auto& hosted) {
    hosted.notes_text.clear();
    for (const Note& note : hosted.world().notes()) hosted.notes_text += note.text + '\n';
    return hosted.notes_text.c_str();
  });
}

volery_status volery_take_text(volery_world* world, const char** toml) {
  return enter(__func__, world, {{"toml", toml}}, [&](HostedWorld& hosted) -> Status {
    Result<std::string> take = hosted.world().take();
    VOLERY_TRY(take);
    hosted.take_text = std::move(*take);
    *toml = hosted.take_text.c_str();
    return {};
  });
}

volery_status volery_save(volery_world* world, const void** snapshot, size_t* size) {
  return enter(__func__, world, {{"snapshot", snapshot}, {"size", size}}, [&](HostedWorld& hosted) {
    hosted.snapshot = hosted.world().save();
    *snapshot = hosted.snapshot.data();
    *size = hosted.snapshot.size();
    return Status{};
  });
}
