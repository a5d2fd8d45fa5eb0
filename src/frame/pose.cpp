#include "frame/pose.hpp"

namespace volery::core {

Joints joints_at(const Gait& gait, WingBeat beat, float haste, float roll, float flare) {
  if (gait.swims()) {
    return {.phase = beat.phase,
            .stroke = 0.13F * beat.flapping,
            .curve = roll / kRollOfFish * (gait.hunts ? 0.45F : 0.6F)};
  }
  return wing_joints(beat, haste, roll, flare);
}

Joints joints_of(const Frame& frame, const FrameFlock& flock, const FrameBird& bird) {
  return joints_at(
      flock,
      wing_beat_of(flock, frame.wing_seconds, bird.id, bird.velocity, bird.bank, bird.perching),
      flock.speeds.haste_of(bird.velocity), bird.bank, flare_of(flock, bird));
}

float flare_of(const Gait& gait, const FrameBird& bird) {
  if (bird.perching < PerchPhase::braking || sits(bird.perching) || gait.swims()) return 0;
  const float cruise = std::max((gait.speeds.slowest + gait.speeds.fastest) / 2, 1e-9F);
  return ease(0.9F, 0.3F, length(bird.velocity) / cruise);
}

}  // namespace volery::core
