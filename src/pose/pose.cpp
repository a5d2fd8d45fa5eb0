#include "pose/pose.hpp"

#include <algorithm>

#include "math/functions.hpp"
#include "rules/model.hpp"
#include "rules/percher.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

// In double precision, so that wings still beat evenly after days.
float phase_of(double seconds, float per_second, float offset) {
  const double turns = seconds * per_second + offset;
  return static_cast<float>(turns - std::floor(turns));
}

// Triangles are drawn without wings, but their points carry a raven's beat.
float beats_per_second(const Gait& gait) {
  if (gait.swims()) return gait.hunts ? 0.8F : 2.9F;
  if (gait.hunts || gait.shape == BirdShape::falcon) return 4;
  return gait.shape == BirdShape::starling ? 6.5F : 2.7F;
}

// In turns. One raven in three plays: half a roll and back again, or a whole one.
float tumble_of(double wing_seconds, std::uint32_t id) {
  if (unit_hash(id, 7) > 1.0F / 3) return 0;
  const float period = 7 + 9 * unit_hash(id, 8);  // seconds
  const float since = period * phase_of(wing_seconds, 1 / period, unit_hash(id, 9));
  const float style = unit_hash(id, 10);
  const float second_half =
      ease(0.6F, 1.1F, since) * (std::abs(style - 0.5F) < 0.15F ? 1.0F : -1.0F);
  return std::copysign(0.5F, style - 0.5F) * (ease(0, 0.5F, since) + second_half);
}

}  // namespace

float sitting_side(std::uint32_t id) { return unit_hash(id, 22) < 0.7F ? 1 : -1; }

Point facing_of(const Perches& perches, const Birds& birds, std::size_t slot) {
  if (!sits(perch_phase(birds, slot))) return birds.point(birds.layout().velocity(), slot);
  const PerchesView all = perches.view(0, 0);
  const perching::Claim claim = perching::claim_of(all, view_of(birds), slot);
  Point along{};  // a flat world is seen from the side, so there it faces left or right
  if (claim.perch != nullptr && birds.layout().dimensions == 3)
    along = (std::ranges::upper_bound(all.boughs, claim.seat, {}, &Bough::first_seat) - 1)->half;
  return unit_or({along[1], -along[0], 0}, {1, 0, 0}) *
         sitting_side(static_cast<std::uint32_t>(birds.ids()[slot]));
}

SpeedRange speed_range(const Scene& scene, const Species& species) {
  Traits traits = model_of(scene).traits(species);
  traits.slowest *= 1 - species.variation;
  traits.fastest *= 1 + species.variation;
  return {traits.slowest, traits.fastest, traits.per_speed_range()};
}

Gait gait_of(const Scene& scene, const Species& species) {
  const bool hunts = !species.chases.empty();
  const BirdShape usual = scene.view.shape;
  const bool is_falcon = hunts && (usual == BirdShape::raven || usual == BirdShape::starling);
  const BirdShape shape = species.shape.value_or(is_falcon ? BirdShape::falcon : usual);
  return {shape, hunts, speed_range(scene, species),
          shape == BirdShape::raven && scene.dimensions() == 3};
}

double wing_seconds_at(const Scene& scene, double seconds) {
  return seconds / time_scale_of(scene.model);
}

WingBeat wing_beat_of(const Gait& gait, double wing_seconds, std::uint32_t id,
                      const Point& velocity, float bank, PerchPhase perching) {
  return WingBeats(gait, wing_seconds).of(id, velocity, bank, perching);
}

WingBeats::WingBeats(const Gait& gait, double wing_seconds)
    : speeds_(gait.speeds),
      per_second_(beats_per_second(gait)),
      swims_(gait.swims()),
      seconds_(wing_seconds) {}

WingBeat WingBeats::of(std::uint32_t id, const Point& velocity, float bank,
                       PerchPhase perching) const {
  if (sits(perching)) return {0, 0};
  const auto trait = [&](std::uint32_t number) { return unit_hash(id, number); };
  // Bouts of flapping and gliding, each bird to its own slow rhythm. A slow bird must flap; one in
  // a hard turn holds its wings out.
  const float rhythm = 0.6F * wave(phase_of(seconds_, 0.17F + 0.1F * trait(1), trait(2))) +
                       0.4F * wave(phase_of(seconds_, 0.05F + 0.05F * trait(3), trait(4)));
  const float haste = speeds_.haste_of(velocity);
  const float rate = per_second_ * (0.88F + 0.24F * trait(5));
  const float phase = phase_of(seconds_, rate, trait(6));
  // A fish never quite coasts, and beats harder to go fast.
  if (swims_) return {phase, 0.5F + 0.5F * ease(-0.8F, 0.8F, rhythm + haste)};
  // It lands and takes off with all its strength.
  if (perching >= PerchPhase::braking) return {phase_of(seconds_, 1.5F * rate, trait(6)), 1};
  return {phase, ease(-0.3F, 0.1F, rhythm + 0.2F - 0.5F * haste - 0.45F * std::abs(bank))};
}

// Inlined, the tests of the shape would become a switch within its loop.
[[gnu::flatten, gnu::noinline]] void WingBeats::in_flight(const std::uint32_t* ids,
                                                          const PointBatch& velocities,
                                                          const float (&banks)[kBatchLanes],
                                                          float* __restrict phases,
                                                          float* __restrict flapping) const {
  const WingBeats beats = *this;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const WingBeat beat = beats.of(ids[lane], velocities.at(lane), banks[lane], PerchPhase::flying);
    phases[lane] = beat.phase;
    flapping[lane] = beat.flapping;
  }
}

float roll_of(const Gait& gait, double wing_seconds, std::uint32_t id, float bank,
              PerchPhase perching) {
  if (perching >= PerchPhase::braking) return 0;
  if (gait.swims()) return bank * kRollOfFish;
  if (!gait.tumbles) return bank;
  const float roll = bank + tumble_of(wing_seconds, id) * static_cast<float>(kTau);
  return std::remainder(roll, static_cast<float>(kTau));
}

const float* bank_column(const Scene& scene, const Birds& birds) {
  return model_of(scene).banks ? birds.column(birds.layout().memory()) : nullptr;
}

}  // namespace volery::core
