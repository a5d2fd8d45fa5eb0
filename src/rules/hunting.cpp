// Species that chase and flee one another.
#include <bit>

#include "rules/influences-inl.hpp"
#include "space/nearest-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

template <int D>
struct Stranger {
  Mask found;
  Floats distance_squared;
  Vec<D> position, velocity;
};

// The nearest bird of these species; between species, a tie goes to the first.
template <int D>
Stranger<D> nearest_of(const Flight& flight, std::uint64_t species, const Vec<D>& to,
                       float radius) {
  Stranger<D> best{no_lanes(), floats(radius * radius), to, zero<D>()};
  for (; species != 0; species &= species - 1) {
    const Index& index = flight.flocks[std::countr_zero(species)].index;
    const Standpoint<D> from{to, flight.arena.wraps() ? &flight.arena.size : nullptr};
    LeavesWithin<D> leaves(index.tree(), from, best.distance_squared);
    if (!leaves.advance()) continue;
    const Broadcast<D> positions(index.birds(), Layout::position());
    const Broadcast<D> velocities(index.birds(), index.birds().layout().velocity());
    Nearest<D>(index, {to, zero<D>(), ints(-1)}, index.leaf_slots(leaves.leaf()).begin, {1, radius})
        .for_each([&](const Neighbor<D>& other) HWY_ATTR {
          const Mask nearer = other.around & (other.distance_squared < best.distance_squared);
          best = {best.found | nearer,
                  select(nearer, other.distance_squared, best.distance_squared),
                  select(nearer, positions[other.slot], best.position),
                  select(nearer, velocities[other.slot], best.velocity)};
        });
  }
  return best;
}

// No bird outruns a hunter, so it makes for the side of its path: the flock opens around it.
template <int D>
Vec<D> flee(const Flight& flight, std::uint64_t hunters, const Flyers<D>& birds) {
  const Species& species = flight.species;
  const Stranger<D> hunter = nearest_of(flight, hunters, birds.position, species.flee_radius);
  if (!any(hunter.found)) return zero<D>();
  const Vec<D> away = unit(offset_in(flight.arena, hunter.position, birds.position));
  const Vec<D> course = unit(hunter.velocity);
  const Vec<D> aside = side_toward(away, course) * max(dot(away, course), floats(0));
  const Floats fear = 1.0F - hunter.distance_squared / (species.flee_radius * species.flee_radius);
  return only(hunter.found,
              steer(away + aside, birds.velocity, flight.habits.fastest) * (fear * species.flee));
}

// A hunter's clock is 0 while it looks for a target, counts the seconds of an attack, and after
// one counts up from -rest_time. It keeps its target as an eye does: by taking the bird nearest to
// where it expects it, which is its `aim`.
template <int D>
Vec<D> chase(const Flight& flight, std::uint64_t prey, const Flyers<D>& birds) {
  const Species& species = flight.species;
  const Layout& layout = flight.next.layout();
  const float dt = flight.scene.dt;
  const float speed = flight.habits.fastest;
  const Vec<D> aim = load<D>(flight.index.birds(), layout.hunt_aim(), birds.slot);
  const Floats clock = load(flight.index.birds().column(layout.hunt_clock()) + birds.slot);
  const Mask resting = clock < 0.0F;

  Vec<D> expected = select(clock > 0.0F, aim, birds.position);
  if (flight.arena.wraps()) expected = wrapped(expected, flight.arena.size);
  const Stranger<D> target = nearest_of(flight, prey, expected, species.chase_radius);
  const Vec<D> to_target = offset_in(flight.arena, birds.position, target.position);
  const Floats distance = length(to_target);
  const Mask attacking = hn::AndNot(resting, target.found & (distance < species.chase_radius));
  const float striking_distance = std::max(flight.habits.sight.near_radius / 2, 2 * speed * dt);
  const Mask breaks_off = (distance < striking_distance) | (clock >= species.attack_time);

  if (flight.probe == nullptr) {
    const Floats attack_clock = select(breaks_off, floats(-species.rest_time), clock + dt);
    store(select(attacking, attack_clock, min(clock + dt, floats(0))),
          flight.next.column(layout.hunt_clock()) + birds.slot);
    store(select(attacking, target.position + target.velocity * dt, aim), flight.next,
          layout.hunt_aim(), birds.slot);
  }
  constexpr float kLongestLead = 1;  // seconds
  constexpr float kRetreat = 0.3F;   // of the urge to attack
  const Floats lead = min(distance / std::max(speed, kNoLength), floats(kLongestLead));
  const Vec<D> attack = steer(to_target + target.velocity * (lead * 0.7F), birds.velocity, speed);
  const Vec<D> retreat = steer(birds.heading + unit(offset_in(flight.arena, aim, birds.position)),
                               birds.velocity, speed / 2);
  return (only(attacking, attack) + only(resting, retreat * kRetreat)) * species.chase;
}

}  // namespace

template <int D>
void feel_other_species(const Flight& flight, const Flyers<D>& birds, Influences<D>& influences) {
  const Flock& flock = flight.flocks[flight.species_number];
  if (flock.flees != 0) {
    influences.other_species = flee(flight, flock.flees, birds);
    influences.fleeing = has_direction(influences.other_species);
  }
  if (flock.chases != 0)
    influences.other_species = influences.other_species + chase(flight, flock.chases, birds);
}

template void feel_other_species(const Flight&, const Flyers<2>&, Influences<2>&);
template void feel_other_species(const Flight&, const Flyers<3>&, Influences<3>&);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
