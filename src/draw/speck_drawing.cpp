#include "draw/speck_drawing.hpp"

#include <algorithm>
#include <array>

#include "draw/sitting_bird.hpp"

namespace volery::core {
namespace {

constexpr float kSmallestWingedSpeck = 2;  // pixels from beak to tail

// The strokes that stand for a flock's bodies. One without area is left out.
struct Pen {
  // In a film the faintest speck grows with the picture, so that a larger film looks the same.
  Pen(const Screen& screen, const FrameFlock& flock)
      : body(body_of(flock)),
        pixel_area(screen.medium == Medium::film ? screen.pixel_ratio * screen.pixel_ratio : 1),
        birds_for_each(flock.birds_for_each) {}

  float wingless_area(float size) const {
    return std::max(0.7F * pixel_area, body.area * (size * size)) * birds_for_each;
  }

  Stroke dash(Pixel center, Pixel forward, float size, Rgba color) const {
    return {center - forward * 0.45F, center + forward * 0.5F, wingless_area(size), color};
  }

  // A dot is a cross of two, along these directions.
  Stroke bar(Pixel center, Pixel direction, float size, Rgba color) const {
    const Pixel half = direction * (size / 2);
    return {center - half, center + half, wingless_area(size) / 2, color};
  }

  // A banking flock darkens because each bird turns more wing to the camera.
  float wing_area(const Placement& place) const {
    return body.area * 0.7F *
           (0.04F * (place.size * place.size) + std::abs(cross(place.forward, place.right)));
  }

  // The trunk, or for the smallest birds one stroke from tip to tip.
  Stroke trunk(const Placement& place, Rgba color) const {
    const float area = 0.08F * (place.size * place.size);
    const float whole = 1.3F * (area + 2 * wing_area(place)) + 0.12F * pixel_area;
    if (place.size < kSmallestWingedSpeck) {
      return {place.center - place.right * 0.6F, place.center + place.right * 0.6F,
              whole * birds_for_each, color};
    }
    return {place.center - place.forward * 0.45F, place.center + place.forward * 0.5F,
            area * birds_for_each, color};
  }

  // The right one, or with side = -1 the left.
  Stroke wing(const Placement& place, const Joints& joints, float side, Rgba color) const {
    const float area = 1.2F * wing_area(place) * birds_for_each;
    return {place.center, place.at(wing_point(body, joints, {0, body.half_span * 0.9F}, side)),
            place.size < kSmallestWingedSpeck ? 0 : area, color};
  }

  Body body;
  float pixel_area, birds_for_each;
};

constexpr Pixel kBarsOfDot[] = {{1, 0}, {0, 1}};

void put_if_speck(const SeenBirds& seen, std::size_t lane, Stroke stroke, StrokeBatch& strokes) {
  if (seen.forms[lane] != SeenBirds::Form::speck) stroke.area = 0;
  strokes.put(lane, stroke);
}

[[gnu::flatten]] StrokeBatch bars_of(const SeenBirds& seen, const Pen& pen, Pixel direction) {
  StrokeBatch strokes;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Stroke bar =
        pen.bar(seen.places.at(lane), direction, seen.sizes[lane], seen.colors[lane]);
    put_if_speck(seen, lane, bar, strokes);
  }
  return strokes;
}

[[gnu::flatten]] StrokeBatch dashes_of(const SeenBirds& seen, const Pen& pen,
                                       const Projection& projection) {
  StrokeBatch strokes;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const float size = seen.sizes[lane];
    const Pixel forward = projection.turn(unit_or(seen.velocities.at(lane), {1, 0, 0})) * size;
    put_if_speck(seen, lane, pen.dash(seen.places.at(lane), forward, size, seen.colors[lane]),
                 strokes);
  }
  return strokes;
}

struct Trunks {
  StrokeBatch strokes;
  PixelBatch forwards, rights, ups;  // as in a Placement
  int with_wings;
};

[[gnu::flatten]] Trunks trunks_of(const SeenBirds& seen, const Pen& pen,
                                  const Projection& projection) {
  const float shown_roll = projection.flat() ? kShownRollWhenFlat : 1;
  Trunks trunks;
  int with_wings = 0;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Orientation axes =
        orientation_of(seen.velocities.at(lane), shown_roll * seen.banks[lane], projection.flat());
    const Placement place = placement_of(projection, axes, seen.places.at(lane), seen.sizes[lane]);
    trunks.forwards.put(lane, place.forward);
    trunks.rights.put(lane, place.right);
    trunks.ups.put(lane, place.up);
    put_if_speck(seen, lane, pen.trunk(place, seen.colors[lane]), trunks.strokes);
    with_wings += place.size < kSmallestWingedSpeck ? 0 : 1;
  }
  trunks.with_wings = with_wings;
  return trunks;
}

[[gnu::flatten]] std::array<StrokeBatch, 2> wings_of(const SeenBirds& seen, const Trunks& trunks,
                                                     const Pen& pen, const WingBeats& beats,
                                                     SpeedRange speeds) {
  float phases[kBatchLanes];
  float flapping[kBatchLanes];
  beats.in_flight(seen.ids, seen.velocities, seen.banks, phases, flapping);
  std::array<StrokeBatch, 2> wings;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Joints joints =
        wing_joints({phases[lane], flapping[lane]}, speeds.haste_of(seen.velocities.at(lane)),
                    seen.banks[lane], 0);
    const Placement place{seen.places.at(lane), trunks.forwards.at(lane), trunks.rights.at(lane),
                          trunks.ups.at(lane), seen.sizes[lane]};
    put_if_speck(seen, lane, pen.wing(place, joints, 1, seen.colors[lane]), wings[0]);
    put_if_speck(seen, lane, pen.wing(place, joints, -1, seen.colors[lane]), wings[1]);
  }
  return wings;
}

}  // namespace

SpeckDrawing::SpeckDrawing(const Viewport& viewport, const FrameFlock& flock, Specks& specks)
    : viewport_(viewport), flock_(flock), body_(body_of(flock)), specks_(specks) {}

void SpeckDrawing::add_batch(const SeenBirds& seen) const {
  if (std::ranges::find(seen.forms, SeenBirds::Form::speck) == std::end(seen.forms)) return;
  const Pen pen(viewport_.screen, flock_);
  if (body_.kind == Body::Kind::bird) {
    const Trunks trunks = trunks_of(seen, pen, viewport_.projection);
    specks_.add_strokes(trunks.strokes);
    if (trunks.with_wings == 0) return;
    const WingBeats beats(flock_, viewport_.frame.wing_seconds);
    for (const StrokeBatch& side : wings_of(seen, trunks, pen, beats, flock_.speeds))
      specks_.add_strokes(side);
  } else if (body_.kind == Body::Kind::dot) {
    for (const Pixel bar : kBarsOfDot) specks_.add_strokes(bars_of(seen, pen, bar));
  } else {
    specks_.add_strokes(dashes_of(seen, pen, viewport_.projection));
  }
}

void SpeckDrawing::add_posed(const Placement& place, const Joints& joints, Rgba color) const {
  const Pen pen(viewport_.screen, flock_);
  if (body_.kind == Body::Kind::bird) {
    specks_.add_stroke(pen.trunk(place, color));
    for (const float side : {1.0F, -1.0F}) specks_.add_stroke(pen.wing(place, joints, side, color));
  } else if (body_.kind == Body::Kind::dot) {
    for (const Pixel bar : kBarsOfDot)
      specks_.add_stroke(pen.bar(place.center, bar, place.size, color));
  } else {
    specks_.add_stroke(pen.dash(place.center, place.forward, place.size, color));
  }
}

void SpeckDrawing::add_sitting(Pixel feet, float pixels, Rgba color) const {
  specks_.add_stroke({feet, feet - Pixel{0, 2 * kSittingHeight * pixels},
                      0.25F * pixels * pixels * flock_.birds_for_each, color});
}

}  // namespace volery::core
