// Each bird takes the mean heading of those around it, with noise (Vicsek et al. 1995).
#include "math/functions.hpp"
#include "rules/model.hpp"
#include "rules/turning-inl.hpp"
#include "space/within-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::vicsek {

namespace {

// Each lane meets itself too.
template <int D>
struct Around {
  Floats radius_squared;
  Ints count;
  HeadingSum<D> headings;

  HWY_INLINE void add(std::size_t slot, const Vec<D>& offset) {
    const Mask within = squared(offset) < radius_squared;
    count = count_where(within, count);
    headings.add(within, slot);
  }
  HWY_INLINE void carry() { headings.carry(); }
};

// Uniform over all directions within half of `noise`: an arc in 2D, a cap of the sphere in 3D.
template <int D>
HWY_INLINE Vec<2> random_angle(float noise, LaneDraws& draws) {
  if constexpr (D == 2) return cos_sin_of_radians((draws.uniform() - 0.5F) * noise);
  const Floats half_chord =
      cos_sin_of_radians(floats(std::min(noise, static_cast<float>(kTau)) / 4))[1];
  const Floats depth = saturate(draws.uniform() * half_chord * half_chord) * 2.0F;
  return {1.0F - depth, sqrt(depth * (2.0F - depth))};
}

// A bird that meets a wall or an obstacle on its way keeps its rebound.
template <int D>
HWY_INLINE void move_then_turn(const Flight& flight, const Block<D>& block, const Vec<D>& before,
                               const Vec<D>& after, Floats room, std::size_t slot) {
  move_on(flight, block, before, room, slot);
  const Vec<D> moved = load<D>(flight.next, D, slot);
  store(select(has_direction(moved - before), moved, after), flight.next, D, slot);
}

template <int D>
void fly_block(const Flight& flight, std::uint64_t noise_key, std::size_t slot) {
  const Species& species = flight.species;
  const Block<D> block = load_block<D>(flight.index.birds(), slot);
  Around<D> around{floats(species.view_radius * species.view_radius), ints(0),
                   HeadingSum<D>(flight.index)};
  add_birds_within(flight.index, species.view_radius, block, slot, around);
  const Vec<D> heading = heading_of(block.velocity, block.ids);
  Vec<D> sum = around.headings.total();
  add_where(equal(around.count, ints(0)) | !has_direction(block.velocity), sum, heading);

  const Influences<D> outside = feel_influences(flight, block, slot);
  if (flight.probe != nullptr) {
    const SocialUrges<D> social{zero<D>(), urge_toward(flight, sum, heading), zero<D>()};
    return answer_probe(*flight.probe, social, outside, slot);
  }

  LaneDraws draws(noise_key, block.ids);
  Vec<D> by_rule;
  if (species.noise_kind == NoiseKind::vectorial) {  // Grégoire and Chaté 2004
    const Floats error = max(to_floats(around.count), floats(1)) * species.noise;
    by_rule = unit_or(sum + draws.direction<D>() * error, heading);
  } else {
    const Vec<2> error = random_angle<D>(species.noise, draws);
    by_rule = turned_aside(unit_or(sum, heading), error, draws);
  }
  const Vec<D> velocity = velocity_under(outside, flight, heading, by_rule);
  if (species.move_with == MoveWith::new_velocity)
    return move_on(flight, block, velocity, outside.room, slot);
  move_then_turn(flight, block, heading * species.speed, velocity, outside.room, slot);
}

}  // namespace

void fly(const Flight& flight, SlotRun slots) {
  const std::uint64_t key = random_key(flight.scene.seed, Purpose::noise, flight.step);
  const auto fly_lanes = flight.arena.dimensions == 2 ? fly_block<2> : fly_block<3>;
  for (std::size_t slot = slots.begin; slot < slots.end; slot += kLanes)
    fly_lanes(flight, key, slot);
}

}  // namespace volery::core::HWY_NAMESPACE::vicsek
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

template <>
Rules rules_for<Model::vicsek>() {
  return {[](int /*dimensions*/) { return 0; },
          [](const Species& species) {
            const Sight sight{.view_radius = species.view_radius, .cone = {}, .by_heading = true};
            return Habits{sight, species.speed, species.speed};
          },
          [](const SimdTarget& simd, const Flight& flight, SlotRun slots) {
            VOLERY_KERNEL(vicsek::fly, simd)(flight, slots);
          }};
}

}  // namespace volery::core
#endif
