// Species that chase and flee one another.
#include "rules/influences-inl.hpp"
#include "space/edges-inl.hpp"
#include "space/tree_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

template <int D>
struct NearestBird {
  Mask found;
  Floats distance_squared;
  Vec<D> position, velocity;
  Ints ids;
};

// The nearest bird of these species; between species, a tie goes to the first.
template <int D>
VOLERY_DEVICE NearestBird<D> nearest_of(const Step& step, std::uint64_t species, const Vec<D>& to,
                                        float radius) {
  NearestBird<D> best{no_lanes(), floats(radius * radius), to, zero<D>(), ints(0)};
  for (; species != 0; species &= species - 1) {
    const Index& index = step.index_of(trailing_zeros(species));
    const QueryPoint<D> from{to, step.arena.wraps() ? &step.arena.size : nullptr};
    LeavesWithin<D> leaves(index.tree(), from, best.distance_squared);
    if (!leaves.advance()) continue;
    const auto& birds = index.birds();
    Nearest<D>(index, {to, zero<D>(), ints(-1)}, index.leaf_slots(leaves.leaf()).begin, {1, radius})
        .for_each_in_view([&](const Neighbor<D>& other) HWY_ATTR {
          const Mask nearer = other.lanes & (other.distance_squared < best.distance_squared);
          const Block<D> found = gather_block<D>(birds, other.slots);
          best = {
              best.found | nearer, select(nearer, other.distance_squared, best.distance_squared),
              select(nearer, found.position, best.position),
              select(nearer, found.velocity, best.velocity), select(nearer, found.ids, best.ids)};
        });
  }
  return best;
}

// No bird outruns a hunter, so it makes for the side of its path: the flock opens around it.
template <int D>
VOLERY_DEVICE Vec<D> flee(const Step& step, std::uint64_t hunters, const Kinematics<D>& birds) {
  const Behavior& species = step.species;
  const NearestBird<D> hunter = nearest_of(step, hunters, birds.position, species.flee_radius);
  if (!any(hunter.found)) return zero<D>();
  const Vec<D> away = unit(offset_in(step.arena, hunter.position, birds.position));
  const Vec<D> course = unit(hunter.velocity);
  const Vec<D> aside = side_toward(away, course) * max(dot(away, course), floats(0));
  const Floats fear = 1.0F - hunter.distance_squared / (species.flee_radius * species.flee_radius);
  return only(hunter.found,
              steer(away + aside, birds.velocity, birds.top_speed) * (fear * species.flee));
}

template <int D>
VOLERY_DEVICE void report(const Step& step, OutcomeKind kind, Mask lanes,
                          const Kinematics<D>& birds, Ints others) {
  if (!any(lanes)) return;
  const Ints happened = only(lanes, ints(1));
  for (std::size_t lane = 0; lane < kLanes && birds.slot + lane < step.next.size(); ++lane) {
    if (lane_of(happened, lane) == 0) continue;
    Outcome& outcome = step.outcomes.entries[increment(step.outcomes.count)];
    outcome.kind = kind;
    outcome.id = static_cast<std::uint32_t>(lane_of(birds.ids, lane));
    outcome.other = static_cast<std::uint32_t>(lane_of(others, lane));
    outcome.position = lane_of(birds.position, lane);
  }
}

// Any prey within reach of a hunter that catches takes the place of its target.
template <int D>
VOLERY_DEVICE Mask seize(const Step& step, std::uint64_t prey, const Vec<D>& position,
                         NearestBird<D>& target) {
  const NearestBird<D> near = nearest_of(step, prey, position, step.species.catch_radius);
  target.found = target.found | near.found;
  target.position = select(near.found, near.position, target.position);
  target.velocity = select(near.found, near.velocity, target.velocity);
  target.ids = select(near.found, near.ids, target.ids);
  return near.found;
}

// A hunter's clock is 0 while it looks for a target, counts the seconds of an attack, and after
// one counts up from -rest_time. Its target is the bird nearest to its `aim`, the place where it
// expects the last step's target.
template <int D>
VOLERY_DEVICE Vec<D> chase(const Step& step, std::uint64_t prey, const Kinematics<D>& birds) {
  const Behavior& species = step.species;
  const Layout& layout = step.index.birds().layout();
  const float dt = step.dt;
  const float speed = step.traits.fastest;
  const Vec<D> aim = load<D>(step.index.birds(), layout.hunt_aim(), birds.slot);
  const Floats clock = load(step.index.birds().column(layout.hunt_clock()) + birds.slot);
  const Mask resting = clock < 0.0F;

  Vec<D> expected = select(clock > 0.0F, aim, birds.position);
  if (step.arena.wraps()) expected = wrapped(expected, step.arena);
  NearestBird<D> target = nearest_of(step, prey, expected, species.chase_radius);
  const bool catches = species.catch_radius > 0;
  const Mask in_reach = catches ? seize(step, prey, birds.position, target) : no_lanes();
  const Vec<D> to_target = offset_in(step.arena, birds.position, target.position);
  const Floats distance = length(to_target);
  const Mask attacking =
      except(in_reach | (target.found & (distance < species.chase_radius)), resting);
  const float striking_distance = at_least(step.traits.sight.near_radius / 2, 2 * speed * dt);
  const Mask strikes = catches ? in_reach : distance < striking_distance;
  const Mask breaks_off = strikes | (clock >= species.attack_time);

  if (step.probe == nullptr) {
    const Floats attack_clock = select(breaks_off, floats(-species.rest_time), clock + dt);
    store(select(attacking, attack_clock, min(clock + dt, floats(0))),
          step.next.column(layout.hunt_clock()) + birds.slot);
    store(select(attacking, target.position + target.velocity * dt, aim), step.next,
          layout.hunt_aim(), birds.slot);
    report(step, OutcomeKind::attack, except(attacking, clock > 0.0F), birds, target.ids);
    report(step, OutcomeKind::strike, attacking & strikes, birds, target.ids);
    // Only a claim: the world gives each prey to one hunter.
    report(step, OutcomeKind::capture, attacking & in_reach, birds, target.ids);
  }
  constexpr float kLongestLead = 1;  // seconds
  constexpr float kRetreat = 0.3F;   // of the urge to attack
  const Floats lead = min(distance / at_least(speed, kNoLength), floats(kLongestLead));
  const Vec<D> attack =
      steer(to_target + target.velocity * (lead * 0.7F), birds.velocity, birds.top_speed);
  const Vec<D> retreat = steer(birds.heading + unit(offset_in(step.arena, aim, birds.position)),
                               birds.velocity, birds.top_speed * 0.5F);
  return (only(attacking, attack) + only(resting, retreat * kRetreat)) * species.chase;
}

}  // namespace

template <int D>
VOLERY_DEVICE void add_hunting_forces(const Step& step, const Kinematics<D>& birds,
                                      Influences<D>& influences) {
  if (step.flees != 0) {
    influences.other_species = flee(step, step.flees, birds);
    influences.fleeing = has_direction(influences.other_species);
  }
  if (step.chases != 0)
    influences.other_species = influences.other_species + chase(step, step.chases, birds);
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
