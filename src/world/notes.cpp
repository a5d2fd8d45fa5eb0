#include "world/notes.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cpu/cpu_backend.hpp"
#include "rules/model.hpp"
#include "scene/address.hpp"
#include "scene/change.hpp"
#include "scene/value_text.hpp"
#include "world/free_space.hpp"

namespace volery::core {
namespace {

// With a step this many times the gap between two floats, rounding bends it by at most 3%.
constexpr float kLeastGapsPerStep = 16;
// A species that is so many times as fast or slow as the flock is of another scale.
constexpr float kOtherScale = 4;
// Below so many degrees, birds cannot follow the stems of letters.
constexpr float kLeastPitchInFigures = 45;

// To four digits. The number is not negative.
std::string roughly(double number) {
  const double unit = number > 0 ? std::pow(10, std::floor(std::log10(number)) - 3) : 1;
  return write_number(short_double(static_cast<float>(std::round(number / unit) * unit)));
}

std::string table_name(const Species& species) { return dotted({Table::species, species.name}); }

std::string share_of(std::size_t count, const Flock& flock, const Species& species) {
  return std::to_string(count) + " of " + std::to_string(flock.birds.size()) + " birds of " +
         table_name(species);
}

// The coordinate from which on floats are too far apart for a step of this length.
float farthest_for(float step_length) {
  int exponent = 0;
  std::frexp(step_length / kLeastGapsPerStep, &exponent);
  return std::min(std::ldexp(1.0F, exponent + 23), kMaxLength);
}

float step_length_of(const WorldState& world, std::size_t number) {
  const Traits& traits = world.flocks[number].traits;
  return (traits.slowest + traits.fastest) / 2 * world.scene.dt;
}

// Infinite if no bird can get so far.
float rounding_limit(const WorldState& world, std::size_t number) {
  const float step_length = step_length_of(world, number);
  if (step_length == 0) return INFINITY;
  const float limit = farthest_for(step_length);
  const Arena& arena = world.arena;
  const bool fits = arena.edges != Edges::open &&
                    std::max({arena.farthest(0), arena.farthest(1), arena.farthest(2)}) <= limit;
  return fits ? INFINITY : limit;
}

// The birds are counted where they are, since a trip from a GPU costs as much as many steps.
Strays count_strays(WorldState& world, std::size_t number) {
  const SolidsView solids = world.solids.view().heeded_by(number);
  const float limit = rounding_limit(world, number);
  if (solids.empty() && std::isinf(limit)) return {};
  if (const auto strays = world.backend->count_strays(number, solids, limit)) return *strays;
  world.backend->fetch(world.flocks);
  Birds& birds = world.flocks[number].birds;
  Strays strays{.trapped = count_trapped(world.runtime.simd, solids, birds.view())};
  for (std::size_t slot = 0; slot < birds.size() && !std::isinf(limit); ++slot) {
    const Point position = birds.point(Layout::position(), slot);
    strays.beyond +=
        std::ranges::any_of(position, [&](float at) { return std::abs(at) >= limit; }) ? 1 : 0;
  }
  return strays;
}

void note_rounding(const WorldState& world, std::size_t number, std::size_t beyond,
                   std::vector<Note>& notes) {
  if (beyond == 0) return;
  const Flock& flock = world.flocks[number];
  const float step_length = step_length_of(world, number);
  const float limit = rounding_limit(world, number);
  const Species& species = world.scene.species[number];
  const std::string cause =
      limit == kMaxLength
          ? " have reached the end of the open world, at " + roughly(limit)
          : " lose motion to rounding: their step of " + roughly(step_length) +
                " (speed times dt) is too short for 32-bit coordinates beyond " + roughly(limit) +
                "; raise dt or the speed, or keep the flight nearer the origin";
  notes.push_back({"rounding " + species.name, share_of(beyond, flock, species) + cause});
}

void note_trapped(const WorldState& world, std::size_t number, std::size_t trapped,
                  std::vector<Note>& notes) {
  if (trapped == 0) return;
  const Flock& flock = world.flocks[number];
  const Species& species = world.scene.species[number];
  notes.push_back({"trapped " + species.name,
                   share_of(trapped, flock, species) +
                       " are stuck inside obstacles, which leave little or no room for them"});
}

template <class Section>
void note_caution(Table table, const Section& section,
                  std::string (*caution)(const Section&, const Arena&), const Arena& arena,
                  std::vector<Note>& notes) {
  const std::string text = caution != nullptr ? caution(section, arena) : "";
  if (text.empty()) return;
  const std::string name = dotted({table, section.name});
  notes.push_back({"caution " + name, name + " " + text});
}

void note_obstacles(const WorldState& world, std::vector<Note>& notes) {
  if (!world.solids.may_need_notes()) return;
  for (std::size_t number = 0; number < world.scene.obstacles.size(); ++number) {
    const Obstacle& obstacle = world.scene.obstacles[number];
    note_caution(Table::obstacles, obstacle, shape_of(obstacle.shape).caution, world.arena, notes);
    const Solid& solid = world.solids.view().items[number];
    if (!is_coarse(solid, world.arena)) continue;
    const std::string name = "obstacles." + obstacle.name;
    notes.push_back({"coarse " + name,
                     name +
                         " is so large that rounding blurs its surface, and birds keep at least " +
                         roughly(solid.skin) + " off it; make it smaller"});
  }
}

void note_scale(const WorldState& world, std::size_t number, std::vector<Note>& notes) {
  const Scene& scene = world.scene;
  const float fastest = world.flocks[number].traits.fastest;
  const float of_flock = world.flocks[0].traits.fastest;
  const float side = std::ranges::max(world.arena.size);
  const bool unlike_flock = fastest > of_flock * kOtherScale || fastest < of_flock / kOtherScale;
  const bool outruns_world =
      world.arena.edges != Edges::open && fastest * time_scale_of(scene.model) > side;
  if (number == 0 || world.flocks[number].birds.size() == 0 || !(unlike_flock || outruns_world))
    return;
  const Setting model[] = {{"model", {std::string(name_of(Table::top, scene.model))}}};
  const Result<Scene> plain = make_scene(model);
  if (!plain.ok() || model_of(scene).traits(plain->species[0]).fastest != fastest) return;
  const std::string name = table_name(scene.species[number]);
  notes.push_back({"scale " + name,
                   name + " has the model's default speed, up to " + roughly(fastest) +
                       " a second, in a world " + roughly(side) + " long where the flock's is " +
                       roughly(of_flock) +
                       "; a new species takes the defaults and not the values of [flock], so set "
                       "its speeds and radii, or like = \"flock\""});
}

bool acts_on(const Field& field, const Species& species) {
  return field.species.empty() || std::ranges::count(field.species, species.name) > 0;
}

void note_smeared_figures(const Scene& scene, std::vector<Note>& notes) {
  for (const Field& field : scene.fields) {
    const bool is_upright = (!field.text.empty() || field.cloud.columns() == 2) &&
                            field.rotation[0] == 0 && scene.dimensions() == 3;
    if (!kind_of(field).is_figure || !is_upright || field.strength == 0) continue;
    for (const Species& species : scene.species) {
      if (!acts_on(field, species) || species.count == 0 ||
          species.max_pitch >= kLeastPitchInFigures)
        continue;
      notes.push_back({"smeared " + field.name,
                       "fields." + field.name + " stands upright, and is smeared since " +
                           table_name(species) + ".max_pitch keeps its birds from climbing along " +
                           "it; raise that to 60 or more"});
      break;
    }
  }
}

void note_buried_perches(const WorldState& world, std::vector<Note>& notes) {
  for (const Field& field : world.scene.fields) {
    if (!kind_of(field).is_perch || field.strength == 0) continue;
    bool is_reached = false;
    for (std::size_t number = 0; number < world.flocks.size() && !is_reached; ++number)
      is_reached =
          acts_on(field, world.scene.species[number]) && can_reach_perch(world, number, field);
    if (is_reached) continue;
    notes.push_back({"buried " + field.name, "fields." + field.name +
                                                 " lies inside obstacles or beyond the walls, so "
                                                 "no bird lands on it; move its points"});
  }
}

Note no_effect(const std::string& key, const std::string& why) {
  return {key, key + " has no effect " + why};
}

void note_idle_keys(const Scene& scene, std::vector<Note>& notes) {
  for (const Species& species : scene.species) {
    if (species.start_position && species.start_radius == 0) {
      notes.push_back(
          no_effect(table_name(species) + ".start_position",
                    "while start_radius is 0, which starts birds everywhere; give a start_radius"));
    }
    if (species.catch_radius > 0 && species.chases.empty())
      notes.push_back(no_effect(table_name(species) + ".catch_radius",
                                "while it chases nothing; name its prey in chases"));
    if (species.max_pitch < 90 && scene.dimensions() == 2)
      notes.push_back(no_effect(table_name(species) + ".max_pitch", "in a 2D world"));
  }
}

void note_idle_glides(std::span<const Event> events, std::vector<Note>& notes) {
  const auto glides = [](std::string_view name) {
    const Key* const key = find_dotted_key(name);
    return key != nullptr && can_glide(*key);
  };
  const auto idle = std::ranges::find_if(events, [&](const Event& event) {
    return event.over > 0 && std::ranges::none_of(event.set, glides, &Setting::key) &&
           std::ranges::none_of(event.remove, glides);
  });
  if (idle == events.end()) return;
  notes.push_back({"over", error_at(idle->origin,
                                    "over has no effect, since the event sets no "
                                    "number, point or color that can glide")
                               .message});
}

void note_idle_camera(const Scene& scene, std::vector<Note>& notes) {
  const View& view = scene.view;
  const bool flat = scene.dimensions() == 2;

  if (flat || view.camera_position) {
    const std::string why = flat ? "in a 2D world" : "while view.camera_position places the camera";
    if (view.azimuth != 0) notes.push_back(no_effect("view.azimuth", why));
    if (view.elevation != 0) notes.push_back(no_effect("view.elevation", why));
  }
  if (flat && view.lens) notes.push_back(no_effect("view.lens", "in a 2D world; use view.zoom"));
  if (flat && view.camera_position && view.camera_target)
    notes.push_back(no_effect("view.camera_position",
                              "in a 2D world while view.camera_target aims the camera"));
  if (!flat && view.camera_target && view.camera_target == view.camera_position)
    notes.push_back(no_effect("view.camera_target",
                              "while it is the same as view.camera_position; move one of them"));
}

}  // namespace

std::vector<Note> find_notes(WorldState& world) {
  std::vector<Note> notes;
  note_idle_keys(world.scene, notes);
  note_idle_camera(world.scene, notes);
  note_idle_glides(world.timeline.to_come(), notes);
  note_obstacles(world, notes);
  for (const Field& field : world.scene.fields)
    note_caution(Table::fields, field, kind_of(field).caution, world.arena, notes);
  note_smeared_figures(world.scene, notes);
  note_buried_perches(world, notes);
  for (std::size_t number = 0; number < world.flocks.size(); ++number) {
    note_scale(world, number, notes);
    const Strays strays = count_strays(world, number);
    note_trapped(world, number, strays.trapped, notes);
    note_rounding(world, number, strays.beyond, notes);
  }
  return notes;
}

}  // namespace volery::core
