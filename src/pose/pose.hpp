// How a bird holds itself. It follows from the world's state alone, so a picture and a host's
// renderer show the same pose.
#pragma once

#include <cstddef>
#include <cstdint>

#include "math/functions.hpp"
#include "pose/batch.hpp"
#include "pose/geometry.hpp"
#include "scene/scene.hpp"
#include "state/birds.hpp"
#include "state/perch_state.hpp"

namespace volery::core {

class Perches;

// Unit vectors in the world.
struct Orientation {
  Point forward, right, up;
};

// `flat` is as a 2D picture sees it, with y down.
inline Orientation orientation_of(const Point& velocity, float bank, bool flat) {
  const Point forward = unit_or(velocity, {1, 0, 0});
  const Point right =
      flat ? Point{-forward[1], forward[0], 0} : unit_or({forward[1], -forward[0], 0}, {0, -1, 0});
  const Point up = flat ? Point{0, 0, 1} : cross(right, forward);
  if (bank == 0) return {forward, right, up};
  const float turns = bank / static_cast<float>(kTau);
  const Point roll = unit_or({wave(turns + 0.25F), wave(turns), 0}, {});
  return {forward, right * roll[0] - up * roll[1], up * roll[0] + right * roll[1]};
}

// The side to which a sitting bird faces, as 1 or -1. Most face one way, as into a wind.
float sitting_side(std::uint32_t id);

// The way that a bird faces: along its velocity or, while it sits, level and across its perch.
Point facing_of(const Perches& perches, const Birds& birds, std::size_t slot);

struct SpeedRange {
  float slowest = 0, fastest = 0;
  float inverse_width = 0;  // 0 for birds of one speed

  // From -1 at the slowest to 1 at the fastest.
  float haste_of(const Point& velocity) const {
    return (length(velocity) - (slowest + fastest) / 2) * (inverse_width * 2);
  }
};

SpeedRange speed_range(const Scene& scene, const Species& species);

// What the poses of a species follow from.
struct Gait {
  BirdShape shape{};
  bool hunts = false;
  SpeedRange speeds;
  bool tumbles = false;

  bool swims() const { return shape == BirdShape::fish || shape == BirdShape::tang; }
};

Gait gait_of(const Scene& scene, const Species& species);

// The time by which wings beat, at so many seconds of flight.
double wing_seconds_at(const Scene& scene, double seconds);

// Of a fish, it is the beat of the tail, which is farthest to the right at 1/4.
struct WingBeat {
  float phase;     // in turns from 0 to 1: the wings are highest at 1/4, and lowest at 3/4
  float flapping;  // from 0 in a glide to 1
};

// Of one species at one moment.
class WingBeats {
 public:
  WingBeats(const Gait& gait, double wing_seconds);
  WingBeat of(std::uint32_t id, const Point& velocity, float bank, PerchPhase perching) const;
  // The same for a batch of birds that are away from any perch.
  void in_flight(const std::uint32_t* ids, const PointBatch& velocities,
                 const float (&banks)[kBatchLanes], float* phases, float* flapping) const;

 private:
  SpeedRange speeds_;
  float per_second_;
  bool swims_;
  double seconds_;
};

WingBeat wing_beat_of(const Gait& gait, double wing_seconds, std::uint32_t id,
                      const Point& velocity, float bank, PerchPhase perching);

// Each bird's roll in radians, right wing down in a picture; null if the model's birds do not bank.
const float* bank_column(const Scene& scene, const Birds& birds);

// A fish rolls by this share of what a bird would in the same turn.
inline constexpr float kRollOfFish = 0.6F;

// The whole roll, from -pi to pi, of a bird whose turn asks for `bank`. Now and then a raven rolls
// onto its back. A bird that lands, sits or takes off is level.
float roll_of(const Gait& gait, double wing_seconds, std::uint32_t id, float bank,
              PerchPhase perching);

// The same roll with z up. A flat world's y points down the page, so its left and right change.
inline float bank_with_z_up(float bank, int dimensions) { return dimensions == 2 ? -bank : bank; }

}  // namespace volery::core
