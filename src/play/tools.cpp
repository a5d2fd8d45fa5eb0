#include "play/tools.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "frame/geometry.hpp"
#include "play/controls.hpp"
#include "play/tables.hpp"
#include "rules/placed_solid.hpp"
#include "scene/rules.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr float kObstaclePixels = 44;
constexpr float kLargestObstacle = 0.08F;  // of the screen's shorter side
constexpr float kWallPixels = 9;           // half its thickness
constexpr float kSlackPixels = 6;          // a near miss still counts
constexpr float kPredatorSpeed = 1.15F;    // of the flock's
// Nothing brings the prey of an open world back, so its hunter is faster and sees them from afar.
constexpr float kPredatorSpeedInTheOpen = 1.6F;
// It gains more in an attack than it loses in a rest. An endless attack can end in circling one
// bird.
constexpr float kAttackToRest = 7;
constexpr double kEndless = 1e6;
constexpr float kFleeShare = 0.2F;  // of the world's shorter side

// The point of the stretch from `from` to `to` that is nearest to `point`.
Point nearest_on(const Point& from, const Point& to, const Point& point) {
  const Point along = to - from;
  const float share = dot(point - from, along) / std::max(dot(along, along), 1e-30F);
  return from + along * std::clamp(share, 0.0F, 1.0F);
}

bool is_under(const Outline& part, const Point& near, const Point& far, float slack) {
  // Going back and forth closes in on the nearest points of two convex shapes.
  constexpr int kRounds = 16;
  const Point low = part.center - part.half;
  const Point high = part.center + part.half;
  Point core = part.center;
  Point sight{};
  for (int round = 0; round < kRounds; ++round) {
    sight = nearest_on(near, far, core);
    if (part.form == Outline::Form::box) {
      for (int axis = 0; axis < 3; ++axis)
        core[axis] = std::clamp(sight[axis], low[axis], high[axis]);
    } else {
      core = nearest_on(low, high, sight);
    }
  }
  return length(sight - core) <= slack + part.radius;
}

// Never a tank or a terrain, since a click there is meant to put something in or on it. A mesh
// comes last, since it may be a whole level with other obstacles in front of it.
const Obstacle* obstacle_under(const Scene& scene, const Point& near, const Point& far,
                               float slack) {
  const SolidsContext context = SolidsContext::of(scene);
  const Obstacle* hit_mesh = nullptr;
  for (const Obstacle& obstacle : scene.obstacles) {
    if (obstacle.inside || !obstacle.heights.empty()) continue;
    if (const auto mesh = cook_mesh(obstacle, context.arena)) {
      if (line_meets_mesh(solid_in(context, obstacle, mesh.get()), near, far, slack))
        hit_mesh = &obstacle;
      continue;
    }
    std::vector<Outline> parts;
    outline_obstacle(obstacle, context.arena, parts);
    for (const Outline& part : parts) {
      const auto unturned = [&](const Point& point) {
        return part.center + part.rotation.undo(point - part.center);
      };
      if (is_under(part, unturned(near), unturned(far), slack)) return &obstacle;
    }
  }
  return hit_mesh;
}

bool hunts_flock(const Species& species) {
  return std::ranges::find(species.chases, "flock") != species.chases.end();
}

std::vector<Setting> new_predator(const Scene& scene, const std::string& name) {
  const Species& flock = scene.species[0];
  const std::string table = "species." + name;
  std::vector<std::string> feared = flock.flees;
  feared.push_back(name);
  const bool open = scene.world.edges == Edges::open;
  std::vector<Setting> settings = speed_settings(
      scene, table, speed_of(scene) * (open ? kPredatorSpeedInTheOpen : kPredatorSpeed));
  if (open) {
    settings.push_back({table + ".chase_radius", {kEndless}});
    const float attack = std::max(flock.attack_time, kAttackToRest * flock.rest_time);
    settings.push_back({table + ".attack_time", number_value(std::min(attack, kMaxDuration))});
  }
  // The defaults of a whole rule suit a world of one scale only.
  if (is_all_rule(scene.model)) {
    const float side = std::min(scene.size()[0], scene.size()[1]);
    settings.push_back({table + ".max_force", number_value(flock.max_force)});
    settings.push_back({table + ".look_ahead", number_value(flock.look_ahead)});
    if (!open && flock.max_speed > 0) {
      const float crossing = std::min(2 * side / flock.max_speed, kMaxDuration);
      settings.push_back({table + ".attack_time", number_value(crossing)});
    }
    if (flock.flees.empty())
      settings.push_back(
          {"flock.flee_radius", number_value(std::min(flock.flee_radius, kFleeShare * side))});
  }
  settings.push_back({table + ".count", {0.0}});
  settings.push_back({table + ".chases", names_value({"flock"})});
  settings.push_back({"flock.flees", names_value(feared)});
  return settings;
}

// A bird cannot be added outside a world that has ends.
Point within_world(const Scene& scene, Point point) {
  if (scene.world.edges == Edges::open) return point;
  const Point low = scene.world.origin;
  const Point high = low + scene.size() * 0.999F;
  for (int axis = 0; axis < 3; ++axis) point[axis] = std::clamp(point[axis], low[axis], high[axis]);
  return point;
}

}  // namespace

Event obstacle_event(const Scene& scene, const Aim& aim, const Point& eye) {
  const Point near = scene.dimensions() == 2 ? aim.position : eye;
  if (const Obstacle* const hit = obstacle_under(scene, near, near + (aim.position - near) * 10,
                                                 kSlackPixels * aim.css_pixel))
    return {.remove = {"obstacles." + hit->name}};
  const std::string table = "obstacles." + unused_name(scene, Table::obstacles, "ball");
  const float radius =
      std::min(kObstaclePixels * aim.css_pixel, kLargestObstacle * aim.shorter_side);
  return {.set = {{table + ".position", point_value(aim.position, scene.dimensions())},
                  {table + ".radius", number_value(radius)}}};
}

Event wall_event(const Scene& scene, const std::string& name, const Aim& start, const Point& end) {
  const std::string table = "obstacles." + name;
  return {.set = {{table + ".shape", text_value("capsule")},
                  {table + ".position", point_value(start.position, scene.dimensions())},
                  {table + ".end", point_value(end, scene.dimensions())},
                  {table + ".radius", number_value(kWallPixels * start.css_pixel)}}};
}

Event predator_event(const Scene& scene, const Aim& aim) {
  const auto hunter = std::ranges::find_if(scene.species, hunts_flock);
  const bool known = hunter != scene.species.end();
  const std::string name = known ? hunter->name : unused_name(scene, Table::species, "predator");
  const Point position = within_world(scene, aim.position);
  Event event;
  if (!known) event.set = new_predator(scene, name);
  event.add_birds = {.dimensions = scene.dimensions(),
                     .positions = {position.begin(), position.begin() + scene.dimensions()},
                     .velocities = {},
                     .ids = {},
                     .species = {0},
                     .species_names = {name}};
  return event;
}

Event clearing_event(const Scene& scene) {
  Event event;
  for (const Obstacle& obstacle : scene.obstacles) {
    if (!obstacle.inside) event.remove.push_back("obstacles." + obstacle.name);
  }
  // Their species stays, with no birds, so that whatever names it still holds.
  for (const Species& species : scene.species) {
    if (hunts_flock(species) && species.count > 0)
      event.set.push_back({"species." + species.name + ".count", {0.0}});
  }
  return event;
}

}  // namespace volery::core
