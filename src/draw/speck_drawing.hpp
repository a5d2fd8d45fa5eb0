// Birds that are too small for an outline, as a few strokes each.
#pragma once

#include "draw/body_contours.hpp"
#include "draw/seen_birds.hpp"
#include "draw/specks.hpp"
#include "draw/viewport.hpp"

namespace volery::core {

// Seen from straight below, a bird in a steep bank would shrink to a line.
inline constexpr float kShownRollWhenFlat = 0.62F;

// Each body is seen along its own line of sight, so one overhead shows its underside.
inline Placement placement_of(const Projection& projection, const Orientation& axes, Pixel at,
                              float pixels) {
  const auto seen = [&](const Point& axis) { return projection.turn_at(axis, at) * pixels; };
  return {at, seen(axes.forward), seen(axes.right), seen(axes.up), pixels};
}

// Draws those of one flock.
class SpeckDrawing {
 public:
  SpeckDrawing(const Viewport& viewport, const FrameFlock& flock, Specks& specks);

  // Those whose form is `speck`.
  void add_batch(const SeenBirds& seen) const;
  void add_posed(const Placement& place, const Joints& joints, Rgba color) const;
  void add_sitting(Pixel feet, float pixels, Rgba color) const;

 private:
  const Viewport& viewport_;
  const FrameFlock& flock_;
  const Body& body_;
  Specks& specks_;
};

}  // namespace volery::core
