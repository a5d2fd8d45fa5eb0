#include "draw/props.hpp"

#include <algorithm>
#include <array>

#include "draw/solid_sketch.hpp"
#include "draw/twigs.hpp"
#include "math/functions.hpp"

namespace volery::core {
namespace {

constexpr Color kMargin = color_of(0x080B14);

void add_line(const Projection& projection, const Point& from, const Point& to, Figures& figures) {
  Projection::Corners ends{from, to};
  if (projection.clip(ends, 2) < 2) return;
  for (const int end : {0, 1}) figures.points.push_back(projection.project(ends[end]).at);
  figures.end_contour();
}

Point corner_of(const Outline& box, int corner) {
  Point offset = box.half;
  for (int axis = 0; axis < 3; ++axis) offset[axis] *= (corner >> axis & 1) != 0 ? 1 : -1;
  return box.center + box.rotation.apply(offset);
}

void add_box_edges(const Projection& projection, const Outline& box, Figures& figures) {
  const int axes = projection.flat() ? 2 : 3;
  for (int corner = 0; corner < 1 << axes; ++corner) {
    for (int axis = 0; axis < axes; ++axis) {
      if ((corner >> axis & 1) == 0)
        add_line(projection, corner_of(box, corner), corner_of(box, corner | 1 << axis), figures);
    }
  }
}

// The faces toward the camera; in 2D the only one.
void add_box_faces(const Projection& projection, const Outline& box, Figures& figures) {
  constexpr std::array<std::array<int, 4>, 6> kFaces{
      {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
  for (const auto& face : std::span(kFaces).first(projection.flat() ? 1 : kFaces.size())) {
    Projection::Corners corners{};
    for (std::size_t index = 0; index < 4; ++index) corners[index] = corner_of(box, face[index]);
    const std::size_t count = projection.clip(corners, 4);
    const auto seen = [&](std::size_t index) { return projection.project(corners[index]).at; };
    if (count < 3 || cross(seen(1) - seen(0), seen(2) - seen(1)) < 0) continue;
    for (std::size_t index = 0; index <= count; ++index)
      figures.points.push_back(seen(index % count));
    figures.end_contour();
  }
}

// With round ends, of at least `thinnest` pixels in radius.
void add_rod(const Projection& projection, const Outline& rod, float end_radius, float thinnest,
             Figures& figures) {
  const Point half = rod.rotation.apply(rod.half);
  Projection::Corners ends{rod.center - half, rod.center + half};
  if (projection.clip(ends, 2) < 2) return;
  const Projected start = projection.project(ends[0]);
  const Projected end = projection.project(ends[1]);
  const auto along = static_cast<float>(turns_of(end.at.x - start.at.x, end.at.y - start.at.y));
  const std::size_t first = figures.points.size();
  add_arc(figures, end.at, std::max(end_radius * end.scale, thinnest), along - 0.25F,
          along + 0.25F);
  add_arc(figures, start.at, std::max(rod.radius * start.scale, thinnest), along + 0.25F,
          along + 0.75F);
  figures.points.push_back(figures.points[first]);
  figures.end_contour();
}

void add_polygon(const Projection& projection, const Outline& polygon, Figures& figures) {
  const std::size_t first = figures.points.size();
  for (const Point& corner : polygon.sketches->front().vertices) {
    figures.points.push_back(
        projection.project(polygon.center + polygon.rotation.apply(corner * polygon.scale)).at);
  }
  figures.points.push_back(figures.points[first]);
  figures.end_contour();
}

void add_solid(const Projection& projection, const Outline& solid, Figures& figures) {
  if (solid.form == Outline::Form::box) {
    return solid.hollow ? add_box_edges(projection, solid, figures)
                        : add_box_faces(projection, solid, figures);
  }
  if (solid.form == Outline::Form::mesh) return add_polygon(projection, solid, figures);
  add_rod(projection, solid, solid.radius, 0, figures);
}

void draw_solid(const Viewport& viewport, const Outline& solid, Figures& figures) {
  const Projection& projection = viewport.projection;
  if (is_faceted(viewport, solid) || (solid.repeated && !projection.flat())) return;
  if (!solid.hollow) {
    add_solid(projection, solid, figures);
    // In 3D birds behind it show through, since there is no depth buffer.
    figures.fill(
        rgba(viewport.theme.solid, viewport.theme.solid_opacity * (projection.flat() ? 1 : 0.6F)));
  }
  add_solid(projection, solid, figures);
  figures.stroke(rgba(viewport.theme.solid_edge, viewport.theme.solid_opacity),
                 1.5F * viewport.screen.pixel_ratio);
}

void draw_ring(const Viewport& viewport, const Outline& ring, Figures& figures) {
  viewport.for_each_copy(ring.center, ring.radius, [&](const Point& shift) {
    const Projected seen = viewport.projection.project(ring.center + shift);
    if (seen.scale == 0) return;
    add_arc(figures, seen.at, ring.radius * seen.scale);
    figures.end_contour();
    figures.stroke(rgba(viewport.theme.mark, ring.opacity), 1.25F * viewport.screen.pixel_ratio);
  });
}

// Whether `next` is a line like this one that starts where this one ends, up to rounding.
bool continues(const Outline& line, const Outline& next) {
  const float gap = length(next.center - next.half - (line.center + line.half));
  return next.form == line.form && next.opacity == line.opacity &&
         gap <= 1e-5F * (length(line.center) + length(line.half) + length(next.half));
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

void draw_perches(const Viewport& viewport, std::span<const Outline> outlines, Figures& figures) {
  const Projection& projection = viewport.projection;
  std::optional<Rgba> color;  // of the pieces that are yet to be filled
  for (Outline piece : outlines) {
    if (piece.form != Outline::Form::branch) continue;
    const Point center = piece.center;
    const float scale = projection.project(center).scale;
    // In steps, so that most of a tree is one shape and its joints are not painted twice.
    const float farness = projection.flat() || scale == 0
                              ? 0
                              : std::floor(8 * projection.scale_at_target() / scale) / 8;
    const Rgba hazed = viewport.hazed(viewport.theme.perch, viewport.theme.solid_opacity, farness);
    if (color && color != hazed) figures.fill(*color);
    color = hazed;
    viewport.for_each_copy(center, length(piece.half) + piece.radius, [&](const Point& shift) {
      piece.center = center + shift;
      add_rod(projection, piece, piece.end_radius, 0.6F * viewport.screen.pixel_ratio, figures);
    });
  }
  if (color) figures.fill(*color);
  draw_twigs(viewport, outlines, figures);
}

void draw_outlines(const Viewport& viewport, std::span<const Outline> outlines, Figures& figures) {
  for (std::size_t index = 0; index < outlines.size(); ++index) {
    const Outline& outline = outlines[index];
    switch (outline.form) {
      case Outline::Form::capsule:
      case Outline::Form::mesh:
      case Outline::Form::box: draw_solid(viewport, outline, figures); break;
      case Outline::Form::ring: draw_ring(viewport, outline, figures); break;
      case Outline::Form::branch: break;
      case Outline::Form::line:
        add_line(viewport.projection, outline.center - outline.half, outline.center + outline.half,
                 figures);
        // A chain of lines is one stroke, or its joints would be painted twice.
        if (index + 1 == outlines.size() || !continues(outline, outlines[index + 1]))
          figures.stroke(rgba(viewport.theme.mark, outline.opacity), viewport.screen.pixel_ratio);
    }
  }
}

Rectangle draw_bounds(const Viewport& viewport, Figures& figures) {
  const Rectangle whole{0, 0, viewport.screen.right(), viewport.screen.bottom()};
  if (viewport.frame.arena.edges == Edges::open) return whole;
  const Arena& arena = viewport.frame.arena;
  if (!viewport.projection.flat()) {
    if (viewport.is_see_through()) return whole;
    add_box_edges(viewport.projection, {Outline::Form::box, arena.middle(), arena.size * 0.5F},
                  figures);
    figures.stroke(rgba(viewport.theme.mark, 0.18F), viewport.screen.pixel_ratio);
    return whole;
  }
  const Pixel all{viewport.screen.right(), viewport.screen.bottom()};
  const auto on_screen = [&](const Point& corner) {
    const Pixel at = viewport.projection.project(corner).at;
    return Pixel{std::clamp(at.x, 0.0F, all.x), std::clamp(at.y, 0.0F, all.y)};
  };
  const Pixel low = on_screen(arena.origin);
  const Pixel high = on_screen(arena.end());
  if (std::max({low.x, low.y, all.x - high.x, all.y - high.y}) < 1.5F * viewport.screen.pixel_ratio)
    return whole;
  const Rectangle window{low.x, low.y, high.x - low.x, high.y - low.y};
  if (viewport.is_see_through()) return window;
  if (viewport.screen.has_sky_in_margins) {
    if (arena.wraps()) return window;
    figures.points.insert(figures.points.end(), {low, {low.x, high.y}, high, {high.x, low.y}, low});
    figures.end_contour();
    figures.stroke(rgba(viewport.theme.mark, 0.18F), viewport.screen.pixel_ratio);
    return window;
  }
  figures.points.insert(figures.points.end(), {{0, 0}, {all.x, 0}, all, {0, all.y}});
  figures.end_contour();
  figures.points.insert(figures.points.end(), {low, {low.x, high.y}, high, {high.x, low.y}});
  figures.end_contour();
  const Color blank = viewport.background ? paint_of(*viewport.background).color : kMargin;
  figures.fill(rgba(blank));
  return window;
}

}  // namespace volery::core
