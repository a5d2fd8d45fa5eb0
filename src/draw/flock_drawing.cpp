#include "draw/flock_drawing.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/sort.hpp"
#include "draw/fish_drawing.hpp"
#include "draw/sitting_bird.hpp"

namespace volery::core {
namespace {

// Where the sky goes on around a wrapped world, a bird that leaves it fades over this share of the
// shorter side, so that no edge shows.
constexpr float kFadeShare = 0.12F;

// Of a flat world, along the axis on which it is farthest out.
float distance_outside(const Arena& arena, const Point& point) {
  const Point offset = point - arena.middle();
  return std::max(std::abs(offset[0]) - arena.size[0] / 2, std::abs(offset[1]) - arena.size[1] / 2);
}

// The roll that a picture shows. A flat world under water is seen from the side, so there a fish
// turns its back to the top of the picture.
float shown_roll(const Frame& frame, const FrameFlock& flock, const FrameBird& bird) {
  constexpr float kSideOn = 1.17F;  // radians; the camera's tilt adds the rest
  if (!frame.flat()) return bird.bank;
  if (!flock.swims()) return kShownRollWhenFlat * bird.bank;
  if (frame.view.sky != Sky::underwater) return bird.bank;
  return bird.bank + kSideOn * (1 - 2 * ease(-0.4F, 0.4F, unit_or(bird.velocity, {})[0]));
}

// Its head comes up as it lands.
Orientation axes_of(const FrameBird& bird, float roll, float flare, bool flat) {
  const Point up = flat ? Point{0, -1, 0} : Point{0, 0, 1};
  Point course = bird.velocity;
  if (flare > 0) {
    const Point heading = unit_or(course, up);
    const Point level = unit_or(heading - up * dot(heading, up), {1, 0, 0});
    course = heading * (1 - flare) + (up + level * 0.6F) * flare;
  }
  return orientation_of(course, roll, flat);
}

bool is_sitting(const Body& body, const FrameBird& bird) {
  return sits(bird.perching) &&
         (body.kind == Body::Kind::bird || body.kind == Body::Kind::triangle);
}

}  // namespace

void FlockDrawing::draw(const Viewport& viewport, const DepthMap& meshes, Specks& specks,
                        Figures& figures) {
  outlined_.clear();
  for (const FrameFlock& flock : viewport.frame.flocks) draw_flock(viewport, meshes, flock, specks);
  // Far ones first, in an order that holds from frame to frame.
  sort_by(outlined_, [](const Outlined& bird) { return std::tuple(bird.nearness, bird.id); });
  for (const Outlined& bird : outlined_) {
    const Rgba color = viewport.hazed(bird.tint.color, bird.tint.opacity, bird.tint.farness);
    if (bird.body->kind == Body::Kind::fish) {
      draw_fish(viewport, *bird.body, bird.place, bird.joints, bird.tint, figures);
    } else if (bird.sits) {
      add_sitting_contours(*bird.body, bird.place.center, bird.place.size, bird.id,
                           viewport.frame.wing_seconds, figures);
      figures.fill(color);
    } else {
      draw_body(*bird.body, bird.place, bird.joints, color, figures);
    }
  }
}

void FlockDrawing::draw_flock(const Viewport& viewport, const DepthMap& meshes,
                              const FrameFlock& flock, Specks& specks) {
  const SpeckDrawing small(viewport, flock, specks);
  SeenBirds seen;
  for (std::span rest(flock.birds); !rest.empty();) {
    const std::span birds = rest.first(std::min(rest.size(), kBatchLanes));
    rest = rest.subspan(birds.size());
    seen.look(viewport, meshes, flock, birds);
    small.add_batch(seen);
    for (std::size_t lane = 0; lane < birds.size(); ++lane) {
      if (seen.forms[lane] >= SeenBirds::Form::posed_speck)
        draw_posed(viewport, flock, birds[lane], seen, lane, small);
    }
  }
}

void FlockDrawing::draw_posed(const Viewport& viewport, const FrameFlock& flock,
                              const FrameBird& bird, const SeenBirds& seen, std::size_t lane,
                              const SpeckDrawing& small) {
  const Projection& projection = viewport.projection;
  const Body& body = body_of(flock);
  const bool swims = body.kind == Body::Kind::fish;
  const bool is_speck = seen.forms[lane] != SeenBirds::Form::outline;
  const Pixel at = seen.places.at(lane);
  const float pixels = seen.sizes[lane];
  if (is_speck && is_sitting(body, bird)) return small.add_sitting(at, pixels, seen.colors[lane]);

  const bool winged = body.kind == Body::Kind::bird;
  const float flare = is_speck && !winged ? 0 : flare_of(flock, bird);
  const Orientation axes =
      axes_of(bird, shown_roll(viewport.frame, flock, bird), flare, projection.flat());
  // As it lands it clears the perch by as much as when it sits.
  const Pixel lift{0, -kSittingHeight * flare * pixels};
  Placement place = placement_of(projection, axes, at, pixels);
  place.center = at + lift;
  const bool shows_joints = winged || (swims && !is_speck);
  const Joints joints = shows_joints ? joints_of(viewport.frame, flock, bird) : Joints{};
  Tint tint{bird.color, seen.opacities[lane], seen.farness[lane]};
  if (swims) tint.flash = body.gloss * flash_of(place, joints, bird.bank);
  if (is_speck)
    return small.add_posed(place, joints, swims ? plain_color(viewport, tint) : seen.colors[lane]);

  const float nearness = projection.flat() ? pixels : seen.scales[lane];
  const Arena& arena = viewport.frame.arena;
  const float reach = 1.3F * flock.size;
  const float fade =
      viewport.screen.has_sky_in_margins ? kFadeShare * std::min(arena.size[0], arena.size[1]) : 0;
  viewport.for_each_copy(bird.position, reach + fade, [&](const Point& shift) {
    const Point position = bird.position + shift;
    place.center = projection.project(position).at + lift;
    if (fade > 0 && shift != Point{}) {
      const float gone = ease(reach, reach + fade, distance_outside(arena, position));
      tint.opacity = seen.opacities[lane] * (1 - gone);
    }
    if (is_on_screen(viewport.screen, place.center, 1.3F * pixels))
      outlined_.push_back({bird.id, nearness, &body, place, joints, tint, is_sitting(body, bird)});
  });
}

}  // namespace volery::core
