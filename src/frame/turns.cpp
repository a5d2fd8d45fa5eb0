#include "frame/turns.hpp"

#include <algorithm>
#include <bit>

#include "pose/leaning.hpp"

namespace volery::core {
namespace {

constexpr std::int64_t kMostBanking = 50000;  // more birds are too small to show it

bool shows_banks(const Scene& scene) {
  return std::ranges::any_of(scene.species, [&](const Species& species) {
    const BirdShape shape = species.shape.value_or(scene.view.shape);
    return shape != BirdShape::triangle && shape != BirdShape::dot;
  });
}

}  // namespace

void Turns::follow(const FrameSource& source) {
  const Scene& scene = source.scene();
  if (source.has_banks() || scene.bird_count() > kMostBanking || !shows_banks(scene)) return cut();
  flocks_.resize(scene.species.size());
  source.fill_flocks(0, flocks_);
  std::size_t count = 1;
  for (const FrameFlock& flock : flocks_) count += flock.birds.size();
  if (birds_.size() < 2 * count) birds_.assign(std::bit_ceil(4 * count), {});

  const Leaning leaning(scene, scene.dt);
  for (const FrameFlock& flock : flocks_) {
    for (const FrameBird& bird : flock.birds) {
      const Point heading = unit_or(bird.velocity, {});
      Turning& turning = birds_[bird.id & (birds_.size() - 1)];
      if (turning.id != bird.id) turning = {bird.id, {heading[0], heading[1]}};
      turning.bank_before = turning.bank;
      turning.bank =
          leaning.follow(heading, turning.past_heading.x, turning.past_heading.y, turning.bank);
    }
  }
}

void Turns::roll_birds(const FrameSource& source, Frame& frame, float behind) const {
  for (FrameFlock& flock : frame.flocks) {
    if (birds_.empty() && !source.has_banks() && !flock.tumbles) continue;
    for (FrameBird& bird : flock.birds) {
      if (!birds_.empty()) {
        const Turning& turning = birds_[bird.id & (birds_.size() - 1)];
        if (turning.id == bird.id) bird.bank = mix(turning.bank, turning.bank_before, behind);
      }
      if (bird.bank != 0 || flock.tumbles)
        bird.bank = roll_of(flock, frame.wing_seconds, bird.id, bird.bank, bird.perching);
    }
  }
}

}  // namespace volery::core
