// What acts on birds from beyond their own flock, as accelerations that each model turns into
// motion in its own way.
#if defined(VOLERY_RULES_INFLUENCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_RULES_INFLUENCES_INL
#undef VOLERY_RULES_INFLUENCES_INL
#else
#define VOLERY_RULES_INFLUENCES_INL
#endif

#include "math/random-inl.hpp"
#include "rules/flight.hpp"
#include "state/birds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// Reynolds' steering: from the present velocity to full speed toward something; zero toward
// nothing.
template <int D>
HWY_INLINE Vec<D> steer(const Vec<D>& toward, const Vec<D>& velocity, float speed) {
  return only(has_direction(toward), toward * (speed / length(toward)) - velocity);
}

// A block of birds as the outside sees it.
template <int D>
struct Flyers {
  Vec<D> position, velocity, heading;
  std::size_t slot;
};

template <int D>
struct Influences {
  Vec<D> fields;         // the bird's own wish, within its powers
  Vec<D> other_species;  // likewise
  Vec<D> obstacles;      // likewise, and comes first
  Floats urgency;        // from 0 to 1: how much all other wishes give way to the obstacles
  Vec<D> air;            // gusts and wind, which move it whatever its powers
  Mask fleeing;
  Floats room;  // a shorter move meets no obstacle

  HWY_INLINE Vec<D> joined_with(const Vec<D>& social) const {
    return (social + fields + other_species) * (1.0F - urgency) + obstacles;
  }
};

// The host's forces count as fields.
template <int D>
void feel_steering(const Flight& flight, std::size_t slot, Influences<D>& influences);
template <int D>
void feel_fields(const Flight& flight, const Flyers<D>& birds, Influences<D>& influences);
// Also carries each hunter's hunt on to the next state.
template <int D>
void feel_other_species(const Flight& flight, const Flyers<D>& birds, Influences<D>& influences);
template <int D>
void feel_obstacles(const Flight& flight, const Flyers<D>& birds, Influences<D>& influences);

template <int D>
HWY_INLINE Influences<D> feel_influences(const Flight& flight, const Block<D>& block,
                                         std::size_t slot) {
  Influences<D> influences{zero<D>(), zero<D>(),  zero<D>(), floats(0),
                           zero<D>(), no_lanes(), floats(0)};
  if (!flight.steered.empty()) feel_steering(flight, slot, influences);
  const Flock& flock = flight.flocks[flight.species_number];
  const bool has_fields = !flight.fields.list().empty();
  const bool has_others = (flock.chases | flock.flees) != 0;
  const bool has_obstacles = !flight.solids.empty() || flight.arena.edges == Edges::steer;
  if (!has_fields && !has_others && !has_obstacles) return influences;
  const Flyers<D> birds{block.position, block.velocity, heading_of(block.velocity, block.ids),
                        slot};
  if (has_fields) feel_fields(flight, birds, influences);
  if (has_others) feel_other_species(flight, birds, influences);
  if (has_obstacles) feel_obstacles(flight, birds, influences);
  return influences;
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
