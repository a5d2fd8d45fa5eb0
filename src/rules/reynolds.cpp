// Separation, alignment and cohesion as steering forces (Reynolds 1987).
#include "rules/model.hpp"
#include "rules/motion-inl.hpp"
#include "space/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::reynolds {

namespace {

// A bird pushed exactly backward could only brake, so it steps to its right as well.
template <int D>
HWY_INLINE Vec<D> with_sidestep(Vec<D> force, const Vec<D>& velocity, float max_speed) {
  const Floats along = dot(force, velocity);
  const Floats speed_squared = squared(velocity);
  const Vec<D> sideways = force - velocity * (along / speed_squared);
  const Mask merely_too_fast = speed_squared > max_speed * max_speed * 1.001F;
  const Mask backward =
      hn::AndNot(merely_too_fast, (along < 0.0F) & (squared(sideways) <= squared(force) * 1e-12F));
  if (any(backward)) add_where(backward, force, right_of(unit(velocity)) * length(force));
  return force;
}

template <int D>
void fly_block(const Flight& flight, std::size_t slot) {
  const Species& species = flight.species;
  const Block<D> block = load_block<D>(flight.index.birds(), slot);
  const NeighborSums<D> near = sum_neighbors(flight.index, flight.habits.sight, block, slot);
  const SocialUrges<D> social{
      steer(near.push, block.velocity, species.max_speed) * species.separation,
      steer(near.velocity, block.velocity, species.max_speed) * species.alignment,
      steer(near.offset, block.velocity, species.max_speed) * species.cohesion};
  const Influences<D> outside = feel_influences(flight, block, slot);
  if (flight.probe != nullptr) return answer_probe(*flight.probe, social, outside, slot);

  const Vec<D> wish =
      with_sidestep(outside.joined_with(social.sum()), block.velocity, species.max_speed);
  const Vec<D> velocity =
      block.velocity + (cut_to(wish, species.max_force) + outside.air) * flight.scene.dt;
  move_on(flight, block, with_speed_held(velocity, block.ids, species.min_speed, species.max_speed),
          outside.room, slot);
}

}  // namespace

void fly(const Flight& flight, SlotRun slots) {
  for (std::size_t slot = slots.begin; slot < slots.end; slot += kLanes) {
    flight.arena.dimensions == 2 ? fly_block<2>(flight, slot) : fly_block<3>(flight, slot);
  }
}

}  // namespace volery::core::HWY_NAMESPACE::reynolds
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

template <>
Rules rules_for<Model::reynolds>() {
  return {[](int /*dimensions*/) { return 0; },
          [](const Species& species) {
            return Habits{sight_of(species), species.min_speed, species.max_speed};
          },
          [](const SimdTarget& simd, const Flight& flight, SlotRun slots) {
            VOLERY_KERNEL(reynolds::fly, simd)(flight, slots);
          }};
}

}  // namespace volery::core
#endif
