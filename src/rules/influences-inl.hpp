// What acts on birds from beyond their own flock, as accelerations that each model turns into
// motion in its own way.
#if defined(VOLERY_RULES_INFLUENCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_RULES_INFLUENCES_INL
#undef VOLERY_RULES_INFLUENCES_INL
#else
#define VOLERY_RULES_INFLUENCES_INL
#endif

#include "math/random-inl.hpp"
#include "rules/figure_pull-inl.hpp"
#include "rules/step_inputs.hpp"
#include "space/searches-inl.hpp"
#include "state/birds-inl.hpp"

#ifndef VOLERY_OWN_SEARCHES  // else the back end has its own Step too
#include "rules/step.hpp"
#endif

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// Reynolds' steering: from the present velocity to full speed toward something; zero toward
// nothing.
template <int D>
HWY_INLINE Vec<D> steer(const Vec<D>& toward, const Vec<D>& velocity, Floats speed) {
  return only(has_direction(toward), toward * (speed / length(toward)) - velocity);
}

template <int D>
HWY_INLINE Vec<D> steer(const Vec<D>& toward, const Vec<D>& velocity, float speed) {
  return steer(toward, velocity, floats(speed));
}

// The factor by which all of a bird's speeds differ from those of its species.
HWY_INLINE Floats pace_of(std::uint64_t key, Floats variation, Ints ids) {
  return (LaneDraws(key, ids).uniform() * 2.0F - 1.0F) * variation + 1.0F;
}

HWY_INLINE Floats pace_of(std::uint64_t key, float variation, Ints ids) {
  return variation == 0 ? floats(1) : pace_of(key, floats(variation), ids);
}

HWY_INLINE Floats pace_of(const StepInputs& step, Ints ids) {
  return pace_of(step.pace_key, step.species.variation, ids);
}

// Readies a block of the index's birds for a search of step.company(). Given one of their slots,
// it returns that bird's slot there.
template <int D>
HWY_INLINE std::size_t enter_company(const Step& step, Block<D>& block, std::size_t slot) {
  const std::int32_t* const slots = step.company_slots();
  if (slots == nullptr) return slot;
  block.slots = gather(slots, block.slots);
  return static_cast<std::size_t>(slots[slot]);
}

// What the influences read of a block of birds.
template <int D>
struct Kinematics {
  Vec<D> position, velocity, heading;
  Ints ids;
  std::size_t slot;
  Floats top_speed;
};

template <int D>
struct Influences {
  Vec<D> fields;         // steering, which the model limits
  Vec<D> other_species;  // likewise
  Vec<D> obstacles;      // likewise, and comes first
  Floats urgency;        // from 0 to 1: how much all other steering gives way to the obstacles
  Vec<D> air;            // gusts and wind, which the model does not limit
  Mask fleeing;
  Floats room;            // a shorter move meets no obstacle
  Floats hold;            // from 0 to 1: how much the flock's own rules give way to a figure
  FigurePull<D> figures;  // only while they are summed; it ends up in `fields` and `air`
  Mask scared;            // by a field, so that it will not sit

  HWY_INLINE Vec<D> joined_with(const Vec<D>& social) const {
    return (social * (1.0F - hold) + fields + other_species) * (1.0F - urgency) + obstacles;
  }
};

// The host's forces count as fields, as does that of a rule.
template <int D>
VOLERY_DEVICE void add_host_forces(const Step& step, std::size_t slot, Influences<D>& influences);
template <int D>
VOLERY_DEVICE void add_field_forces(const Step& step, const Kinematics<D>& birds,
                                    Influences<D>& influences);
// Also carries each hunter's hunt on to the next state.
template <int D>
VOLERY_DEVICE void add_hunting_forces(const Step& step, const Kinematics<D>& birds,
                                      Influences<D>& influences);
template <int D>
VOLERY_DEVICE void add_avoidance_forces(const Step& step, const Kinematics<D>& birds,
                                        Influences<D>& influences);
// Carries on what each bird has to do with perches. move_on() then holds it to that.
template <int D>
VOLERY_DEVICE void visit_perches(const Step& step, std::size_t slot,
                                 const Influences<D>& influences);

template <int D>
HWY_INLINE Influences<D> no_influences() {
  return {zero<D>(), zero<D>(), zero<D>(),
          floats(0), zero<D>(), no_lanes(),
          floats(0), floats(0), {zero<D>(), zero<D>(), floats(0), 0, 0, no_lanes()},
          no_lanes()};
}

// A bird in a figure ignores its flock's rules, and the fields that reach everywhere, such as a
// roost. It lets go for the other fields, for the host and for other species.
// A figure may ask for tighter turns than the model allows. The air then makes up the rest.
template <int D>
VOLERY_DEVICE void add_figure_forces(const Step& step, Ints ids, Influences<D>& influences) {
  constexpr float kShareOfAir = 0.15F;  // so that a gust breaks up a figure, and a wind does not
  const Vec<D> rivals = influences.figures.rivals;
  const Vec<D> others = rivals + influences.other_species + influences.air * kShareOfAir;
  influences.hold = influences.figures.hold(ids, length(others) / step.traits.fastest);
  const Vec<D> pull = influences.figures.force * influences.hold;
  const Vec<D> steered = cut_to(pull, step.species.max_force);
  influences.fields = influences.fields + (rivals - influences.fields) * influences.hold + steered;
  influences.air = influences.air + (pull - steered) * (1.0F - influences.urgency);
}

// On the block of the index's birds that begins at `slot`.
template <int D>
VOLERY_DEVICE Influences<D> sum_influences(const Step& step, std::size_t slot) {
  const Block<D> block = load_block<D>(step.index.birds(), slot);
  const Kinematics<D> birds{
      block.position, block.velocity, heading_of(block.velocity, block.ids),
      block.ids,      slot,           pace_of(step, block.ids) * step.traits.fastest};
  Influences<D> influences = no_influences<D>();
  if (!step.steered.empty()) add_host_forces(step, slot, influences);
  influences.figures.rivals = influences.fields;
  if (step.rule.sets_force)
    influences.fields = influences.fields + load<D>(step.next, Layout::position(), slot);
  if (!step.fields.empty()) add_field_forces(step, birds, influences);
  if ((step.chases | step.flees) != 0) add_hunting_forces(step, birds, influences);
  if (step.has_obstacles()) add_avoidance_forces(step, birds, influences);
  if (influences.figures.strength > 0) add_figure_forces(step, birds.ids, influences);
  if (!step.perches.empty() && step.probe == nullptr) visit_perches(step, slot, influences);
  return influences;
}

// The same, as a model gets them. The back end defines it, and may have summed them beforehand.
template <int D>
HWY_INLINE Influences<D> influences_on(const Step& step, std::size_t slot);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
