// Ground whose height is given on a grid.
#include <algorithm>
#include <bit>

#include "shapes/mesh-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::shapes::terrain {

struct Extent {
  using Section = Obstacle;
  Point size;
};

using meshes::nearest;
using meshes::sweep;

}  // namespace volery::core::HWY_NAMESPACE::shapes::terrain
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {
namespace {

// The surface through so many of the columns and rows, evenly spread.
Triangles ground_surface(const Array& heights, const Point& size, std::size_t most_across) {
  const auto columns = static_cast<std::uint32_t>(std::min(heights.columns(), most_across));
  const auto rows = static_cast<std::uint32_t>(std::min(heights.rows(), most_across));
  const auto along = [](float side, std::size_t index, std::size_t count) {
    return static_cast<float>(side * static_cast<double>(index) / static_cast<double>(count - 1));
  };
  Triangles ground;
  for (std::uint32_t vertex = 0; vertex < rows * columns; ++vertex) {
    const std::size_t row = vertex / columns * (heights.rows() - 1) / (rows - 1);
    const std::size_t column = vertex % columns * (heights.columns() - 1) / (columns - 1);
    ground.vertices.push_back(
        {along(size[0], column, heights.columns()), along(size[1], row, heights.rows()),
         std::clamp(heights.row(row)[column] * size[2], -kMaxLength, kMaxLength)});
    if (row == 0 || column == 0) continue;
    ground.faces.push_back(
        {{vertex - columns - 1, vertex - columns, vertex}, Encloses::by_winding});
    ground.faces.push_back({{vertex - columns - 1, vertex, vertex - 1}, Encloses::by_winding});
  }
  return ground;
}

// Closes it with four walls and a bottom.
void add_ground_sides(Triangles& ground, std::uint32_t columns, float bottom) {
  const auto count = static_cast<std::uint32_t>(ground.vertices.size());
  const std::uint32_t corners[] = {0, columns - 1, count - 1, count - columns};
  const std::uint32_t strides[] = {1, columns, 0U - 1, 0U - columns};
  const auto below = [&](std::uint32_t vertex) {
    ground.vertices.push_back({ground.vertices[vertex][0], ground.vertices[vertex][1], bottom});
    return static_cast<std::uint32_t>(ground.vertices.size() - 1);
  };
  const auto add_quad = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    ground.faces.push_back({{a, c, b}, Encloses::by_winding});
    ground.faces.push_back({{a, d, c}, Encloses::by_winding});
  };
  for (const std::uint32_t corner : corners) below(corner);
  add_quad(count, count + 1, count + 2, count + 3);
  for (std::uint32_t side = 0; side < 4; ++side) {
    std::uint32_t foot = count + side;
    for (std::uint32_t top = corners[side]; top != corners[(side + 1) % 4]; top += strides[side]) {
      const std::uint32_t next_foot = below(top + strides[side]);
      add_quad(top, top + strides[side], next_foot, foot);
      foot = next_foot;
    }
  }
}

// Under the lowest point. In a wrapped world the ground's underside is the ceiling, so it is thin.
// Elsewhere it passes the floor, by a power of two, so that a growing world seldom cooks it again.
float ground_depth(const Point& size, const Arena& arena) {
  const float widest = std::max(size[0], size[1]);
  if (arena.wraps()) return widest / 1024;
  const float widths = 1 + std::min(arena.size[2] / widest, 1023.0F);
  return static_cast<float>(std::bit_ceil(static_cast<std::uint32_t>(widths))) * widest;
}

MeshSource terrain_source(const Array& heights, const Point& size, float depth) {
  constexpr std::size_t kMostSketchedAcross = 49;
  const float base = std::clamp(heights.lowest() * size[2], -kMaxLength, 0.0F);
  const auto block = [&](std::size_t most_across, float bottom) {
    Triangles ground = ground_surface(heights, size, most_across);
    add_ground_sides(ground, static_cast<std::uint32_t>(std::min(heights.columns(), most_across)),
                     bottom);
    return ground;
  };
  return {block(kMaxTerrainSide, base - depth),
          {block(kMostSketchedAcross, base).subdivided(1000)},
          3,
          /*is_ground=*/true};
}

std::string terrain_caution(const Obstacle& obstacle, const Arena& arena) {
  const Point size = obstacle.own.as<HWY_NAMESPACE::shapes::terrain::Extent>().size;
  const Point& at = obstacle.position;
  if (size[0] == arena.size[0] && size[1] == arena.size[1] && at[0] == 0 && at[1] == 0 &&
      (arena.origin[0] != 0 || arena.origin[1] != 0) && !arena.wraps()) {
    return "is as large as the world's floor but misses part of it, so birds get below it; its "
           "position is its low corner, so set that to world.origin";
  }
  if (arena.wraps() &&
      at[2] + obstacle.heights.highest() * size[2] > arena.end(2) + arena.size[2]) {
    return "is more than twice as high as a world whose edges wrap; its heights are multiplied by "
           "the third number of its size, so lower that";
  }
  return "";
}

}  // namespace

Shape terrain_shape() {
  using HWY_NAMESPACE::shapes::terrain::Extent;
  Shape shape = shape_of_triangles(3);
  shape.keys = {
      shared<&Obstacle::position>({}, "The corner with the lowest x and y, at height 0."),
      key<&Obstacle::heights>("heights", "", kPlace, kRequired,
                              "The ground's heights, as shares of the size along z. Each row runs "
                              "along x, and the first has the lowest y.")
          .in_form({2, kMaxTerrainSide, 2, kMaxTerrainSide})
          .since_format(2),
      key<&Extent::size>("size", "length", kExtent, kRequired,
                         "How far it reaches along x and y, and how high a height of 1 is.")
          .scales(Scaling::size),
  };
  shape.cook = [](const Obstacle& obstacle, const Arena& arena) {
    const Point size = obstacle.own.as<Extent>().size;
    const float depth = ground_depth(size, arena);
    std::uint64_t digest = obstacle.heights.digest();
    for (const float number : {size[0], size[1], size[2], depth})
      digest = combine(digest, std::bit_cast<std::uint32_t>(number));
    return Mesh::shared(digest, [&] { return terrain_source(obstacle.heights, size, depth); });
  };
  shape.caution = terrain_caution;
  return shape;
}

}  // namespace volery::core
#endif
