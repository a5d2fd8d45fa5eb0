#include "draw/props.hpp"

#include <algorithm>
#include <array>

#include "draw/noise.hpp"
#include "math/functions.hpp"
#include "rules/fields.hpp"

namespace volery::core {
namespace {

void add_line(const Camera& camera, const Point& from, const Point& to, Figures& figures) {
  const Projected start = camera.project(from);
  const Projected end = camera.project(to);
  if (start.scale == 0 || end.scale == 0) return;
  figures.points.insert(figures.points.end(), {start.at, end.at});
  figures.end_contour();
}

Point corner_of(const Point& center, const Point& half, int corner) {
  Point point = center;
  for (int axis = 0; axis < 3; ++axis)
    point[axis] += (corner >> axis & 1) != 0 ? half[axis] : -half[axis];
  return point;
}

void add_box_edges(const Camera& camera, const Point& center, const Point& half, Figures& figures) {
  const int axes = camera.flat() ? 2 : 3;
  for (int corner = 0; corner < 1 << axes; ++corner) {
    for (int axis = 0; axis < axes; ++axis) {
      if ((corner >> axis & 1) == 0)
        add_line(camera, corner_of(center, half, corner),
                 corner_of(center, half, corner | 1 << axis), figures);
    }
  }
}

// The faces toward the camera; in 2D the only one.
void add_box_faces(const Camera& camera, const Solid& box, Figures& figures) {
  constexpr std::array<std::array<int, 4>, 6> kFaces{
      {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
  for (const auto& face : std::span(kFaces).first(camera.flat() ? 1 : kFaces.size())) {
    std::array<Projected, 4> seen{};
    for (std::size_t index = 0; index < 4; ++index)
      seen[index] = camera.project(corner_of(box.center, box.half, face[index]));
    const bool behind =
        std::ranges::any_of(seen, [](const Projected& corner) { return corner.scale == 0; });
    if (behind || cross(seen[1].at - seen[0].at, seen[2].at - seen[1].at) < 0) continue;
    for (const int index : {0, 1, 2, 3, 0}) figures.points.push_back(seen[index].at);
    figures.end_contour();
  }
}

void add_solid(const Camera& camera, const Solid& solid, Figures& figures) {
  if (solid.shape == Shape::box) {
    return solid.keeps_in ? add_box_edges(camera, solid.center, solid.half, figures)
                          : add_box_faces(camera, solid, figures);
  }
  const Projected start = camera.project(solid.center - solid.half);
  const Projected end = camera.project(solid.center + solid.half);
  if (start.scale == 0 || end.scale == 0) return;
  const auto along = static_cast<float>(turns_of(end.at.x - start.at.x, end.at.y - start.at.y));
  const std::size_t first = figures.points.size();
  add_arc(figures, end.at, solid.radius * end.scale, along - 0.25F, along + 0.25F);
  add_arc(figures, start.at, solid.radius * start.scale, along + 0.25F, along + 0.75F);
  figures.points.push_back(figures.points[first]);
  figures.end_contour();
}

void draw_ring(const Stage& stage, const Point& center, float radius, float opacity,
               Figures& figures) {
  const Point home = Arena::of(stage.scene()).home_of(center);
  stage.for_each_lap(stage.scene().size(), home, radius, [&](const Point& lap) {
    const Projected seen = stage.camera.project(home + lap);
    if (seen.scale == 0) return;
    add_arc(figures, seen.at, radius * seen.scale);
    figures.end_contour();
    figures.stroke(rgba(stage.theme().mark, opacity), 1.25F * stage.screen.pixel_ratio);
  });
}

void draw_gust(const Stage& stage, const Field& gust, Figures& figures) {
  const double since =
      static_cast<double>(stage.world.steps_taken() - gust.start_step) * stage.scene().dt -
      stage.lag;
  const auto spent = static_cast<float>(since / gust.duration);
  if (stage.world.steps_taken() < gust.start_step || spent >= 1) return;
  const float left = 1 - std::max(spent, 0.0F);
  for (const float share : {1.0F, 0.72F}) {
    draw_ring(stage, gust.position, gust.radius * share * (1 - 0.92F * left * left),
              0.7F * left * share, figures);
  }
}

void draw_path(const Stage& stage, const Field& path, Figures& figures) {
  const std::size_t count = path.points.size();
  for (std::size_t index = 0; index < (path.loop ? count : count - 1); ++index) {
    add_line(stage.camera, path.points[index], path.points[(index + 1) % count], figures);
  }
  figures.stroke(rgba(stage.theme().mark, 0.2F), stage.screen.pixel_ratio);
}

}  // namespace

void add_arc(Figures& figures, Pixel center, float radius, float from, float to) {
  const int pieces = 2 + static_cast<int>((to - from) * std::min(8 * std::sqrt(radius), 256.0F));
  for (int piece = 0; piece <= pieces; ++piece) {
    const CosSin at =
        cos_sin_of_turns(mix(from, to, static_cast<float>(piece) / static_cast<float>(pieces)));
    figures.points.push_back(
        center + Pixel{static_cast<float>(at.cos), static_cast<float>(at.sin)} * radius);
  }
}

void draw_motes(const Stage& stage, Figures& figures) {
  constexpr std::uint32_t kMotes = 300;
  const Camera& camera = stage.camera;
  if (!camera.companion() || stage.world.flocks()[0].birds.size() == 0) return;
  // They repeat from cube to cube; those of the one around the flock show, and dwindle at its
  // faces.
  const float side = 1.2F * std::ranges::max(stage.scene().size());
  for (std::uint32_t mote = 0; mote < kMotes; ++mote) {
    Point position = *camera.companion();
    float outmost = 0;
    for (int axis = 0; axis < stage.scene().dimensions(); ++axis) {
      const float cubes = chance(mote, axis) - position[axis] / side;
      const float offset = cubes - std::floor(cubes) - 0.5F;
      position[axis] += offset * side;
      outmost = std::max(outmost, std::abs(offset));
    }
    const Projected seen = camera.project(position);
    if (seen.scale == 0) continue;
    const float nearness = std::min(seen.scale / camera.scale_at_target(), 2.0F);
    add_arc(figures, seen.at,
            1.3F * stage.screen.pixel_ratio * nearness * ease(0.5F, 0.4F, outmost));
    figures.end_contour();
  }
  figures.fill(rgba(stage.theme().mark, 0.4F));
}

void draw_obstacles(const Stage& stage, Figures& figures) {
  const Theme& theme = stage.theme();
  const Point size = stage.scene().size();
  for (const Solid& solid : stage.world.solids().all()) {
    const bool repeated =
        solid.center !=
        Arena{stage.scene().dimensions(), size, stage.scene().world.edges}.home_of(solid.center);
    if (repeated && !stage.camera.flat() && !solid.keeps_in) continue;
    if (!solid.keeps_in) {
      add_solid(stage.camera, solid, figures);
      // In 3D birds behind it show through, since there is no depth buffer.
      figures.fill(rgba(theme.solid, stage.camera.flat() ? 1 : 0.6F));
    }
    add_solid(stage.camera, solid, figures);
    figures.stroke(rgba(theme.solid_edge), 1.5F * stage.screen.pixel_ratio);
  }
}

void draw_fields(const Stage& stage, Figures& figures) {
  if (!stage.scene().view.show_fields) return;
  for (const Field& field : stage.scene().fields) {
    if (field.kind == FieldKind::repel)
      draw_ring(stage, field.position, field.radius, 0.55F, figures);
    if (field.kind == FieldKind::attract)
      draw_ring(stage, field.position, field.radius * kOrbitShare, 0.4F, figures);
    if (field.kind == FieldKind::gust) draw_gust(stage, field, figures);
    if (field.kind == FieldKind::path) draw_path(stage, field, figures);
  }
}

Rectangle draw_bounds(const Stage& stage, Figures& figures) {
  const Rectangle whole{0, 0, stage.screen.right(), stage.screen.bottom()};
  if (stage.scene().world.edges == Edges::open) return whole;
  const Point size = stage.scene().size();
  if (!stage.camera.flat()) {
    add_box_edges(stage.camera, size * 0.5F, size * 0.5F, figures);
    figures.stroke(rgba(stage.theme().mark, 0.18F), stage.screen.pixel_ratio);
    return whole;
  }
  const Pixel low = stage.camera.project({}).at;
  const Pixel high = stage.camera.project(size).at;
  if (std::max(low.x, low.y) < 1.5F * stage.screen.pixel_ratio) return whole;
  const Pixel all{stage.screen.right(), stage.screen.bottom()};
  figures.points.insert(figures.points.end(), {{0, 0}, {all.x, 0}, all, {0, all.y}});
  figures.end_contour();
  figures.points.insert(figures.points.end(), {low, {low.x, high.y}, high, {high.x, low.y}});
  figures.end_contour();
  figures.fill(rgba(color_of(0x080B14)));
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace volery::core
