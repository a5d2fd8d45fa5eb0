#include "rules/placed_solid.hpp"
#include <algorithm>
#include <cmath>
#include "base/limits.hpp"
#include "space/mesh_queries.hpp"

namespace volery::core {
namespace {

// Of the world's longest side.
constexpr float kThickestSkin = 0.01F;

// Of the box that holds it, along the world's axes and without its radius.
Point turned_half(const Solid& solid) {
  Point half{std::abs(solid.half[0]), std::abs(solid.half[1]), std::abs(solid.half[2])};
  if (!solid.is_turned) return half;
  Rotation spread = solid.rotation;
  for (Point& axis : spread.axes) axis = {std::abs(axis[0]), std::abs(axis[1]), std::abs(axis[2])};
  return spread.apply(half);
}

float skin_along(int axis, const Solid& solid, const Arena& arena) {
  const float farthest = std::abs(solid.center[axis]) + turned_half(solid)[axis] + solid.radius +
                         (arena.wraps() ? arena.farthest(axis) : 0);
  return farthest * kSkinShare;
}

// The skin grows with a solid's length, so that of an endless wall would fill the world.
void thin_skin(Solid& solid, const Arena& arena, float reach) {
  const bool open = arena.edges == Edges::open;
  if (const auto crop = shape_of(solid.shape).crop; crop != nullptr && !open) {
    const Point& size = arena.size;
    const Point middle = arena.middle();
    const Point& anchor = arena.wraps() && !solid.keeps_in ? solid.center : middle;
    crop(box_around(anchor, {}, 3 * std::ranges::max(size) + reach), arena.dimensions, solid);
  }
  solid.skin = 0;
  for (int axis = 0; axis < arena.dimensions; ++axis) {
    // An open world needs the whole wall. But rounding along it does not move its long faces.
    const bool runs_along = open && solid.has_walls &&
                            solid.half[axis] * kSkinShare > solid.thickness &&
                            std::abs(solid.center[axis]) < solid.half[axis] / 2;
    if (!runs_along) solid.skin = std::max(solid.skin, skin_along(axis, solid, arena));
  }
}

void place_mesh(const Mesh& mesh, float scale, Solid& solid) {
  solid.mesh = &mesh.view();
  // Within these sizes a step's squares stay finite. The side is at least 1/1024 of any coordinate.
  solid.scale = std::clamp(scale, 1e-9F / solid.mesh->side, 16 * kMaxLength / solid.mesh->side);
  solid.thickness = mesh.thickness() * solid.scale;
  for (int axis = 0; axis < 3; ++axis) solid.half[axis] = mesh.half()[axis] * solid.scale;
}

// Where the scene puts it, whatever the world's edges.
Solid solid_of(const Obstacle& obstacle, const Mesh* mesh, int dimensions) {
  Solid solid{.shape = obstacle.shape, .keeps_in = obstacle.inside, .center = obstacle.position};
  solid.is_turned = obstacle.rotation != Point{};
  solid.moves = obstacle.velocity != Point{};
  Point lever{};  // from the position to the center
  if (mesh != nullptr) {
    place_mesh(*mesh, obstacle.scale > 0 ? obstacle.scale : 1, solid);
    for (int axis = 0; axis < 3; ++axis) lever[axis] = solid.mesh->middle[axis] * solid.scale;
  } else {
    shape_of(obstacle.shape).prepare(obstacle, dimensions, solid);
    if (!solid.is_turned) return solid;
    for (int axis = 0; axis < 3; ++axis) lever[axis] = solid.center[axis] - obstacle.position[axis];
  }
  if (solid.is_turned) solid.rotation = Rotation::of_degrees(obstacle.rotation);
  lever = solid.rotation.apply(lever);
  for (int axis = 0; axis < 3; ++axis) solid.center[axis] = obstacle.position[axis] + lever[axis];
  return solid;
}

// Repeats reach only one lap, so in a wrapped world a step takes it at most half round, as a bird.
Point velocity_in(const SolidsContext& context, Point velocity) {
  for (int axis = 0; axis < context.arena.dimensions && context.arena.wraps(); ++axis) {
    const float fastest = context.arena.size[axis] / 2 / context.dt;
    velocity[axis] = std::clamp(velocity[axis], -fastest, fastest);
  }
  return velocity;
}

Box box_of(const Solid& solid) {
  if (solid.keeps_in) return BoxList::kEverywhere;
  return box_around(solid.center, turned_half(solid), solid.radius + 4 * solid.skin);
}

}  // namespace

bool has_thick_skin(const Solid& solid, const Arena& arena) {
  return solid.skin > kThickestSkin * std::ranges::max(arena.size);
}

std::shared_ptr<const Mesh> cook_mesh(const Obstacle& obstacle, const Arena& arena) {
  const auto cook = shape_of(obstacle.shape).cook;
  return cook != nullptr ? cook(obstacle, arena) : nullptr;
}

Solid solid_in(const SolidsContext& context, const Obstacle& obstacle, const Mesh* mesh) {
  const Arena& arena = context.arena;
  Solid solid = solid_of(obstacle, mesh, arena.dimensions);
  for (int axis = 0; axis < arena.dimensions; ++axis)
    solid.skin = std::max(solid.skin, skin_along(axis, solid, arena));
  if (!solid.keeps_in) solid.center = arena.home_of(solid.center);
  if (has_thick_skin(solid, arena) && !solid.is_turned) thin_skin(solid, arena, context.reach);
  if (solid.moves) solid.velocity = velocity_in(context, obstacle.velocity);
  // Its next place is rounded as its position is.
  for (int axis = 0; axis < arena.dimensions && solid.moves; ++axis) {
    const float farthest =
        std::abs(obstacle.position[axis]) + std::abs(solid.velocity[axis]) * context.dt;
    solid.skin = std::max(solid.skin, farthest * kSkinShare);
  }
  if (!obstacle.species.empty()) solid.species = 0;
  for (const std::string& name : obstacle.species)
    solid.species |= std::uint64_t{1}
                     << (std::ranges::find(context.species, name) - context.species.begin());
  return solid;
}

Box swept_box_of(const Solid& solid, const SolidsContext& context) {
  Box box = box_of(solid);
  for (int axis = 0; axis < 3 && solid.moves; ++axis) {
    const float way = solid.velocity[axis] * context.foresight;
    (way < 0 ? box.low : box.high)[axis] += way;
  }
  return box;
}

void outline_solid(const Solid& solid, const std::shared_ptr<const Mesh>& mesh,
                   std::vector<Outline>& outlines) {
  const std::size_t first = outlines.size();
  shape_of(solid.shape).outline(solid, outlines);
  for (Outline& added : std::span(outlines).subspan(first)) {
    added.hollow = solid.keeps_in;
    added.rotation = solid.rotation;
    added.scale = solid.scale;
    if (mesh) added.sketches = {mesh, &mesh->sketches()};
  }
}

void outline_obstacle(const Obstacle& obstacle, const Arena& arena,
                      std::vector<Outline>& outlines) {
  const std::shared_ptr<const Mesh> mesh = cook_mesh(obstacle, arena);
  outline_solid(solid_of(obstacle, mesh.get(), arena.dimensions), mesh, outlines);
}

bool is_coarse(const Solid& solid, const Arena& arena) {
  if (!has_thick_skin(solid, arena)) return false;
  const Box box = box_of(solid);
  for (int axis = 0; axis < arena.dimensions; ++axis) {
    if (box.high[axis] < arena.origin[axis] || box.low[axis] > arena.end(axis)) return false;
  }
  // Birds are far from the walls of a tank that is so large and also so wide.
  return !solid.keeps_in || solid.thickness <= 100 * solid.skin;
}

bool line_meets_mesh(const Solid& solid, const Point& from, const Point& to, float slack) {
  const MeshView& mesh = *solid.mesh;
  const auto in_mesh = [&](Point point) {
    for (int axis = 0; axis < 3; ++axis) point[axis] -= solid.center[axis];
    return exact::Vector::of(solid.rotation.undo(point)) * (1.0 / solid.scale) +
           exact::Vector::of(mesh.middle);
  };
  const exact::Vector start = in_mesh(from);
  const double reach = slack / solid.scale;
  if (mesh.dimensions == 3)
    return exact::first_contact(mesh, {start, in_mesh(to) - start, reach}).when <= 1;
  return exact::depth_of(mesh, start) > 0 ||
         exact::nearest(mesh, start, 2 * reach).squared < reach * reach;
}

}  // namespace volery::core
