#include "draw/pose.hpp"

#include "draw/noise.hpp"
#include "math/functions.hpp"

namespace volery::core {
namespace {

// In double precision, so that wings still beat evenly after days.
float phase_of(double seconds, float per_second, float offset) {
  const double turns = seconds * per_second + offset;
  return static_cast<float>(turns - std::floor(turns));
}

}  // namespace

Attitude attitude_of(const Point& velocity, float bank, bool flat) {
  const Point forward = unit_or(velocity, {1, 0, 0});
  const Point right =
      flat ? Point{-forward[1], forward[0], 0} : unit_or({forward[1], -forward[0], 0}, {0, -1, 0});
  const Point up = flat ? Point{0, 0, 1} : cross(right, forward);
  if (bank == 0) return {forward, right, up};
  const Pixel roll = direction_of(bank / static_cast<float>(kTau));
  return {forward, right * roll.x - up * roll.y, up * roll.x + right * roll.y};
}

Beat beat_of(const Plumage& plumage, std::uint32_t id, double seconds, const Exertion& effort) {
  // Bouts of flapping and gliding, each bird to its own slow rhythm. A slow bird must flap; one in
  // a hard turn holds its wings out.
  const float mood = 0.6F * wave(phase_of(seconds, 0.17F + 0.1F * chance(id, 1), chance(id, 2))) +
                     0.4F * wave(phase_of(seconds, 0.05F + 0.05F * chance(id, 3), chance(id, 4)));
  const float flapping =
      ease(-0.3F, 0.1F, mood + 0.2F - 0.5F * effort.haste - 0.45F * std::abs(effort.bank));
  const float rate = plumage.beats_per_second * (0.88F + 0.24F * chance(id, 5));
  return {phase_of(seconds, rate, chance(id, 6)), flapping};
}

Wings wings_of(const Plumage& plumage, std::uint32_t id, double seconds, const Exertion& effort) {
  const auto [even, flapping] = beat_of(plumage, id, seconds, effort);
  // The downstroke is the longer half, and the hand follows the arm like the end of a whip.
  const float beat = even + 0.04F * wave(even + 0.25F);
  const float rising = std::max(0.0F, wave(beat + 0.2F));
  const float arm = mix(0.018F, 0.015F + 0.105F * wave(beat), flapping);
  const float hand = mix(-0.005F, -0.01F + 0.15F * wave(beat - 0.12F), flapping);
  const float tucked = 0.08F + 0.55F * ease(0.2F, 1, effort.haste);
  return {direction_of(arm), direction_of(hand), mix(tucked, 0.75F * rising * rising, flapping),
          -0.035F * flapping * wave(beat), 0.85F + 0.55F * ease(0.2F, 1.1F, std::abs(effort.bank))};
}

}  // namespace volery::core
