// The shape in which a picture shows a pose.
#pragma once

#include <algorithm>

#include "frame/frame.hpp"
#include "frame/geometry.hpp"

namespace volery::core {

// A body's joints at its point of the beat.
struct Joints {
  Point2 arm{}, hand{};  // cosine and sine of how far each part of a wing is raised
  float sweep = 0;       // the hand trails by this much for each unit out from the wrist
  float curl = 0;        // of the wing's tip, which the air bends up
  float bob = 0;         // of the body, which sinks as the wings rise
  float fan = 1;         // how wide the tail is spread
  float legs = 0;        // from 0 when they are tucked in to 1

  // A wave runs down a fish's body, and a turn curves all of it.
  float phase = 0, stroke = 0, curve = 0;

  // How far to the right a fish's spine is, at so far ahead of its middle.
  float sway_at(float ahead) const {
    const float back = 0.5F - ahead;
    const float growth = 0.2F - 0.8F * back + 1.6F * back * back;
    return stroke * growth * wave(phase + 0.9F * (1 - back)) +
           curve * (ahead - 0.1F) * (ahead - 0.1F);
  }
};

// Of a bird. `haste` is as SpeedRange gives it, and `flare` as below.
inline Joints wing_joints(WingBeat beat, float haste, float roll, float flare) {
  const auto [phase, flapping] = beat;
  // The downstroke takes longer than the upstroke, and the hand lags behind the arm.
  const float stroke = phase + 0.04F * wave(phase + 0.25F);
  const float rising = std::max(0.0F, wave(stroke + 0.2F));
  const float arm = mix(0.018F, 0.015F + 0.105F * wave(stroke), flapping) + 0.03F * flare;
  const float hand = mix(-0.005F, -0.01F + 0.15F * wave(stroke - 0.12F), flapping) + 0.05F * flare;
  // It half closes its wings to go fast, and to roll onto its back.
  const float tucked =
      0.08F + std::max(0.55F * ease(0.2F, 1, haste), ease(1.5F, 2.8F, std::abs(roll)));
  return {.arm = direction_of(arm),
          .hand = direction_of(hand),
          .sweep = mix(tucked, 0.75F * rising * rising, flapping) - 0.2F * flare,
          .curl = 0.25F * (1 - 1.6F * rising * flapping),
          .bob = -0.035F * flapping * wave(stroke),
          .fan = 0.85F + 0.55F * std::max(ease(0.2F, 1.1F, std::abs(roll)), 1.4F * flare),
          .legs = flare};
}

// Of a bird or a fish.
Joints joints_at(const Gait& gait, WingBeat beat, float haste = 0, float roll = 0, float flare = 0);
Joints joints_of(const Frame& frame, const FrameFlock& flock, const FrameBird& bird);

// From 0 in flight to 1 on the perch: how far a bird that lands or takes off has reared up.
float flare_of(const Gait& gait, const FrameBird& bird);

}  // namespace volery::core
