#include "draw/mesh_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/sort.hpp"
#include "draw/sky_view.hpp"

namespace volery::core {
namespace {

constexpr float kTankOpacity = 0.1F;
constexpr float kPixelsPerFacet =
    30;  // CSS pixels; a coarser sketch is taken where there are fewer

const Triangles& sketch_for(const Viewport& viewport, const Outline& mesh) {
  const float scale = viewport.projection.project(mesh.center).scale;
  const float across = 2 * length(mesh.half) * scale / viewport.screen.pixel_ratio;
  for (const Triangles& sketch : *mesh.sketches) {
    if (scale == 0 || static_cast<float>(sketch.faces.size()) * kPixelsPerFacet < across * across)
      return sketch;
  }
  return mesh.sketches->back();
}

bool is_off_screen(const std::array<Projected, 3>& corners, const Screen& screen) {
  const auto [left, right] = std::minmax({corners[0].at.x, corners[1].at.x, corners[2].at.x});
  const auto [top, bottom] = std::minmax({corners[0].at.y, corners[1].at.y, corners[2].at.y});
  return right < 0 || bottom < 0 || left > screen.right() || top > screen.bottom();
}

// Cuts a triangle that reaches behind the camera into those that can be seen.
template <class Visit>
void for_each_part_seen(const Viewport& viewport, Projection::Corners corners, Visit visit) {
  const Projection& projection = viewport.projection;
  for (std::size_t last = projection.clip(corners, 3); last >= 3; --last) {
    const std::array part{projection.project(corners[0]), projection.project(corners[last - 2]),
                          projection.project(corners[last - 1])};
    if (!is_off_screen(part, viewport.screen)) visit(part);
  }
}

// All that the solids' picture follows from, as numbers.
void describe_solids(const Viewport& viewport, std::vector<float>& numbers) {
  const Frame& frame = viewport.frame;
  const Camera& camera = frame.camera;
  const Projection& projection = viewport.projection;
  const Theme& theme = viewport.theme;
  const auto add = [&](std::initializer_list<Point> points) {
    for (const Point& point : points) numbers.insert(numbers.end(), point.begin(), point.end());
  };
  const auto number = [](auto value) { return static_cast<float>(value); };
  numbers.clear();
  if (std::ranges::none_of(frame.obstacles,
                           [&](const Outline& solid) { return is_faceted(viewport, solid); }))
    return;
  add({camera.eye,
       camera.forward,
       camera.right,
       theme.solid,
       theme.solid_top,
       theme.haze,
       {projection.center().x, projection.center().y, projection.focal_length()},
       {viewport.screen.right(), viewport.screen.bottom(), viewport.screen.pixel_ratio},
       {camera.target_distance, camera.near_distance, ground_level(viewport)},
       {theme.haziness, theme.solid_opacity, frame.view.haze.value_or(0)},
       {number(frame.view.sky), number(viewport.is_see_through()),
        number(frame.view.background.has_value())},
       {number(frame.flat()), number(frame.view.obstacle_color.has_value()),
        number(camera.travels_with.has_value())}});
  for (const Outline& solid : frame.obstacles) {
    add({solid.center,
         solid.half,
         solid.rotation.axes[0],
         solid.rotation.axes[1],
         {solid.radius, solid.scale,
          number(2 * static_cast<int>(solid.form)) + number(solid.hollow)}});
  }
}

// A soft dark patch on the ground, without which a rock would seem to float.
void draw_shadow(const Viewport& viewport, const Outline& solid, Figures& figures) {
  constexpr int kRings = 9;
  constexpr int kCorners = 24;
  const std::optional<float> ground = ground_under(viewport, solid);
  if (!ground || viewport.is_see_through() || !is_rock(viewport, solid) ||
      solid.center[2] - *ground > solid.radius)
    return;
  const Point half = solid.rotation.apply(solid.half);
  for (int ring = kRings; ring > 0; --ring) {
    const float radius = solid.radius * mix(0.6F, 1.3F, static_cast<float>(ring) / kRings);
    std::array<Pixel, kCorners> corners{};
    for (int corner = 0; corner < kCorners; ++corner) {
      const Point2 way = direction_of(static_cast<float>(corner) / kCorners);
      const Point out{way.x, way.y, 0};
      Point at = solid.center + out * radius + half * std::copysign(1.0F, dot(out, half));
      at[2] = *ground;
      const Projected seen = viewport.projection.project(at);
      if (seen.scale == 0) return;
      corners[corner] = seen.at;
    }
    figures.points.insert(figures.points.end(), corners.begin(), corners.end());
    figures.end_contour();
    figures.fill(rgba(viewport.theme.solid * 0.6F, 0.06F * viewport.theme.solid_opacity));
  }
}

// Each edge is moved out a little, or the smoothing of edges would leave seams between triangles.
void add_widened(const std::array<Projected, 3>& corners, float by, Figures& figures) {
  const float turn = cross(corners[1].at - corners[0].at, corners[2].at - corners[0].at);
  for (int side = 0; side < 3; ++side) {
    const Pixel from = corners[side].at;
    const Pixel to = corners[(side + 1) % 3].at;
    const Pixel out = Pixel{to.y - from.y, from.x - to.x} *
                      (std::copysign(by, turn) / std::max(length(to - from), 1e-3F));
    figures.points.insert(figures.points.end(), {from + out, to + out});
  }
  figures.end_contour();
}

}  // namespace

void MeshDrawing::place_vertices(const Viewport& viewport, const Outline& solid,
                                 const Triangles& sketch) {
  const Projection& projection = viewport.projection;
  const std::optional<float> ground = ground_under(viewport, solid);
  placed_.clear();
  seen_.clear();
  for (const Point& vertex : sketch.vertices) {
    Point at = solid.center + solid.rotation.apply(vertex * solid.scale);
    if (ground) at[2] = std::max(at[2], *ground);
    placed_.push_back(at);
    seen_.push_back(projection.project(projection.flat() ? Point{at[0], at[1], 0} : at));
  }
}

void MeshDrawing::add_facets(const Viewport& viewport, const Outline& solid,
                             const Triangles& sketch, std::span<const Color> colors) {
  place_vertices(viewport, solid, sketch);
  const Projection& projection = viewport.projection;
  const float opacity = viewport.theme.solid_opacity * (solid.hollow ? kTankOpacity : 1);
  // The two halves of a box's side must have one color.
  const float common_scale =
      solid.form == Outline::Form::box ? projection.project(solid.center).scale : 0;
  const auto farness_of = [&](const std::array<Projected, 3>& part) {
    const float scale = common_scale > 0 ? common_scale : part[0].scale;
    return projection.flat() ? 0 : projection.scale_at_target() / scale;
  };
  for (const Triangle& face : sketch.faces) {
    const auto [a, b, c] = face.corners;
    const std::array corners{seen_[a], seen_[b], seen_[c]};
    const auto behind = std::ranges::count(corners, 0.0F, &Projected::scale);
    if (behind == 3 || (behind == 0 && is_off_screen(corners, viewport.screen))) continue;
    const Point normal = unit_or(cross(placed_[b] - placed_[a], placed_[c] - placed_[a]), {});
    const Point to_eye =
        projection.flat() ? Point{0, 0, 1} : viewport.frame.camera.eye - placed_[a];
    const bool is_back = dot(normal, to_eye) <= 0;
    if (is_back && face.encloses == Encloses::by_winding && !solid.hollow) continue;
    const Color color = colors.empty() ? shade_of(viewport, normal * (is_back ? -1.0F : 1.0F))
                                       : (colors[a] + colors[b] + colors[c]) * (1.0F / 3);
    const auto add = [&](const std::array<Projected, 3>& part) {
      facets_.push_back({part, viewport.hazed(color, opacity, farness_of(part))});
    };
    if (behind == 0) {
      add(corners);
    } else {
      for_each_part_seen(viewport, {placed_[a], placed_[b], placed_[c]}, add);
    }
  }
}

bool MeshDrawing::is_up_to_date(const Viewport& viewport) {
  // The page has less time for solids that keep changing.
  constexpr float kDetailInMotion = 0.4F;
  std::swap(described_, described_before_);
  describe_solids(viewport, described_);
  std::vector<Sketches> meshes;
  for (const Outline& solid : viewport.frame.obstacles)
    if (solid.sketches) meshes.push_back(solid.sketches);
  const bool changes = described_ != described_before_ || meshes != meshes_;
  meshes_ = std::move(meshes);
  const bool keeps_changing = std::exchange(has_changed_, changes) && changes;
  const float detail =
      keeps_changing && viewport.screen.medium == Medium::page ? kDetailInMotion : 1;
  return std::exchange(detail_, detail) == detail && !changes;
}

void MeshDrawing::draw(const Viewport& viewport, Picture& picture) {
  if (is_up_to_date(viewport)) return;
  const bool flat = viewport.frame.flat();
  facets_.clear();
  for (const Outline& solid : viewport.frame.obstacles) {
    if (!is_faceted(viewport, solid) || (solid.repeated && !flat)) continue;
    if (solid.form == Outline::Form::mesh) {
      add_facets(viewport, solid, sketch_for(viewport, solid), {});
    } else {
      sketch_solid(viewport, solid, detail_, sketch_);
      add_facets(viewport, solid, sketch_.triangles, sketch_.colors);
    }
  }
  ++picture.solids_version;
  picture.solids.clear();
  for (const Outline& solid : viewport.frame.obstacles)
    if (is_faceted(viewport, solid)) draw_shadow(viewport, solid, picture.solids);
  if (!flat) {
    sort_by(facets_, [](const Facet& facet) {
      return facet.corners[0].scale + facet.corners[1].scale + facet.corners[2].scale;
    });
  }
  depths_.clear();
  for (const Facet& facet : facets_) {
    const bool is_opaque = facet.color >> 24U == 255;
    add_widened(facet.corners, is_opaque ? 0.7F : 0, picture.solids);
    picture.solids.fill(facet.color);
    if (is_opaque && !flat) depths_.add(viewport.screen, facet.corners);
  }
}

}  // namespace volery::core
