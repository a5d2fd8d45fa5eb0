// The three rules as a bird flies them, after StarDisplay (Hildenbrandt, Carere and Hemelrijk
// 2010): it cruises, turns by banking, heeds a fixed number of neighbors and needs time to react.
// Units are meters and seconds.
#include <algorithm>
#include <cmath>
#include <utility>

#include "rules/model.hpp"
#include "rules/motion-inl.hpp"
#include "rules/turbulence-inl.hpp"
#include "space/fixed_point-inl.hpp"
#include "space/nearest-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::starling {

namespace {

// Gains at a weight of 1.
constexpr float kSeparation = 17;
constexpr float kAlignment = 20;
constexpr float kCohesion = 15;
constexpr float kCruise = 2.5F;

constexpr int kSurrounding = 20;      // the nearest, seen or not, which tell it where the edge is
constexpr float kSpaceVaries = 0.4F;  // from bird to bird, so that the flock is no lattice
constexpr float kCohesionCloses = 0.25F;  // narrows the separation radius, for each unit of weight
constexpr float kBankLag = 0.1F;
constexpr float kGravity = 9.81F;
constexpr float kLiftNotMadeUp = 0.8F;  // of what it loses in a bank
// It tires of turning one way, or flocks would end up milling.
constexpr float kTiring = 0.5F;
constexpr float kTiringTime = 5;

// An escape roll: out and back in kRollTime, seen by neighbors for a moment, and then not again
// until the bird has calmed down.
constexpr float kRollTime = 0.5F;
constexpr float kRollSeenFrom = 0.11F;
constexpr float kRollSeenUntil = 0.25F;
constexpr float kCalmAfter = 1.1F;
constexpr float kRollCopied = 0.975F;  // so that a wave dies out
constexpr float kFaintestRoll = 0.3F;
constexpr float kRollSwerve = 8;

// The remembered columns.
template <int D>
struct Memory {
  static constexpr int kBank = 2 * D;
  static constexpr int kUrge = kBank + 1;        // what the last look around made it want
  static constexpr int kTurn = kUrge + D;        // its sideways acceleration
  static constexpr int kTired = kTurn + D;       // the recent mean of that, to the right
  static constexpr int kRollClock = kTired + 1;  // counts down from kCalmAfter
  static constexpr int kRoll = kRollClock + 1;   // up to 1; to the right if positive
  static constexpr int kEnd = kRoll + 1;
};

std::uint32_t steps_between_looks(const Flight& flight) {
  return static_cast<std::uint32_t>(
      std::max(1.0F, flight.species.reaction_time / flight.scene.dt + 0.01F));
}

float time_between_looks(const Flight& flight) {
  return static_cast<float>(steps_between_looks(flight)) * flight.scene.dt;
}

// The mean direction to the birds around is long at the flock's edge and vanishes within it. The
// pull is weak along the heading, which lets a flock stretch, and strong vertically, which makes it
// a sheet.
template <int D>
HWY_INLINE Vec<D> pull_of_the_flock(const Vec<D>& inward, const Vec<D>& heading) {
  Vec<D> pull = (inward - heading * (dot(inward, heading) * 0.6F)) * (length(inward) * 0.6F + 0.4F);
  if constexpr (D == 3) pull[2] = pull[2] * 1.5F;
  return pull;
}

template <int D>
struct Seen {
  SocialUrges<D> urges;
  Floats roll;  // the hardest that a neighbor has just begun
};

template <int D>
Seen<D> look_around(const Flight& flight, const Block<D>& block, std::size_t slot) {
  const Species& species = flight.species;
  const Sight& sight = flight.habits.sight;
  const Birds& birds = flight.index.birds();
  const Nearest<D> nearest(flight.index, gaze_of(block, sight.cone), slot,
                           {kSurrounding, sight.reach()}, {sight.neighbors, sight.view_radius},
                           sight.cone);
  const Floats unit_grid = floats(kUnitGrid);
  const Floats own_space =
      1.0F - LaneDraws(random_key(0, Purpose::trait), block.ids).uniform() * kSpaceVaries;
  const Floats inverse_near = (1 + kCohesionCloses * species.cohesion) /
                              (own_space * std::max(sight.near_radius, kSmallestBound));
  const float* const clocks = birds.column(Memory<D>::kRollClock);
  const float* const rolls = birds.column(Memory<D>::kRoll);
  FixedSum<D> velocity, toward, push;
  Ints heeded = ints(0);
  Ints around = ints(0);
  Mask shares_spot = no_lanes();
  Floats right_roll = floats(0);
  Floats left_roll = floats(0);
  nearest.for_each([&](const Neighbor<D>& other) HWY_ATTR {
    heeded = count_where(other.in_view, heeded);
    for (int axis = 0; axis < D; ++axis)
      velocity.add(other.in_view, axis, ints(flight.index.fixed_velocities(axis)[other.slot]));

    const Mask apart = other.distance_squared > kNoLength;
    const Floats inverse = 1.0F / sqrt(other.distance_squared);
    const Mask counts =
        other.around & apart & (other.distance_squared < sight.view_radius * sight.view_radius);
    around = count_where(counts, around);
    toward.add(counts, other.offset * inverse, unit_grid);
    push.add(other.around & apart & (inverse > inverse_near),
             other.offset * (inverse_near - inverse), unit_grid);
    shares_spot = shares_spot | hn::AndNot(apart, other.around);

    const float rolled_for = kCalmAfter - clocks[other.slot];
    if (rolled_for >= kRollSeenFrom && rolled_for < kRollSeenUntil) {
      right_roll = max(right_roll, only(other.in_view, floats(rolls[other.slot])));
      left_roll = min(left_roll, only(other.in_view, floats(rolls[other.slot])));
    }
  });

  Vec<D> away = push.total(unit_grid);
  if (any(shares_spot)) add_where(shares_spot, away, own_direction<D>(block.ids));
  const Floats flockmates = to_floats(heeded);
  const Vec<D> their_velocity = velocity.total() * (flight.index.velocity_quantum() / flockmates);
  const Vec<D> inward = toward.total(unit_grid) * (1.0F / max(to_floats(around), floats(1)));
  // It acts on one look until the next, so the gain levels off short of overshooting.
  const float gain = kAlignment * species.alignment;
  return {{away * (kSeparation * species.separation),
           only(flockmates > 0.0F, (their_velocity - block.velocity) *
                                       (gain / (1 + gain * time_between_looks(flight)))),
           pull_of_the_flock(inward, unit(block.velocity)) * (kCohesion * species.cohesion)},
          select(right_roll >= -left_roll, right_roll, left_roll)};
}

// The birds in these slots look around, and remember it in the next state.
template <int D>
void look_and_remember(const Flight& flight, const std::int32_t* slots, std::size_t count) {
  const Block<D> block = gather_block<D>(flight.index.birds(), slots);
  const Seen<D> seen = look_around(flight, block, static_cast<std::size_t>(slots[count / 2]));

  // Wander is uniform, with the variance of the Gaussian that many looks add up to.
  const float spread = flight.species.noise * std::sqrt(12 / time_between_looks(flight));
  LaneDraws draws(random_key(flight.scene.seed, Purpose::noise, flight.step), block.ids);
  const Vec<D> urge = seen.urges.sum();
  for (int axis = 0; axis < D; ++axis) {
    scatter(urge[axis] + (draws.uniform() - 0.5F) * spread,
            flight.next.column(Memory<D>::kUrge + axis), slots, count);
  }
  if (!any(abs(seen.roll) > kFaintestRoll)) return;
  for (std::size_t lane = 0; lane < count; ++lane) {
    float& clock = flight.next.column(Memory<D>::kRollClock)[slots[lane]];
    const float roll = lane_of(seen.roll, lane);
    if (clock > 0 || std::abs(roll) <= kFaintestRoll) continue;
    clock = kCalmAfter;
    flight.next.column(Memory<D>::kRoll)[slots[lane]] = roll * kRollCopied;
  }
}

// Looks are staggered by id, and those due are packed into full vectors.
template <int D>
void look_if_due(const Flight& flight, SlotRun run) {
  const Birds& birds = flight.index.birds();
  for (int column = Memory<D>::kUrge; column < Memory<D>::kEnd; ++column) {
    std::copy(birds.column(column) + run.begin, birds.column(column) + padded(run.end),
              flight.next.column(column) + run.begin);
  }
  const std::uint32_t period = steps_between_looks(flight);
  const auto phase = static_cast<std::uint32_t>(flight.step % period);
  std::int32_t due[kLanes];
  std::size_t count = 0;
  for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
    due[count] = static_cast<std::int32_t>(slot);
    count += static_cast<std::uint32_t>(birds.ids()[slot]) % period == phase ? 1 : 0;
    if (count == kLanes) look_and_remember<D>(flight, due, std::exchange(count, 0));
  }
  if (count == 0) return;
  std::fill(due + count, due + kLanes, due[count - 1]);
  look_and_remember<D>(flight, due, count);
}

// Starts a roll away from a hunter, carries on those under way, and gives how far out each is.
template <int D>
HWY_INLINE Floats roll_on(const Flight& flight, const Influences<D>& outside, const Vec<D>& right,
                          std::size_t slot) {
  float* const clocks = flight.next.column(Memory<D>::kRollClock) + slot;
  float* const rolls = flight.next.column(Memory<D>::kRoll) + slot;
  const Mask startled = (load(clocks) <= 0.0F) & outside.fleeing;
  const Floats clock = select(startled, floats(kCalmAfter), load(clocks));
  const Floats roll = select(
      startled, hn::CopySignToAbs(floats(1), dot(outside.other_species, right)), load(rolls));
  store(max(clock - flight.scene.dt, floats(0)), clocks);
  store(roll, rolls);
  const Floats done = saturate((kCalmAfter - clock) / kRollTime);
  return roll * done * (1.0F - done) * 4.0F;
}

template <int D>
void fly_block(const Flight& flight, const Turbulence<D>& turbulence, std::size_t slot) {
  const Species& species = flight.species;
  const float dt = flight.scene.dt;
  const Block<D> block = load_block<D>(flight.index.birds(), slot);
  const Influences<D> outside = feel_influences(flight, block, slot);
  if (flight.probe != nullptr)
    return answer_probe(*flight.probe, look_around(flight, block, slot).urges, outside, slot);

  const Vec<D> heading = heading_of(block.velocity, block.ids);
  const Vec<D> right = right_of(heading);
  const Floats roll = roll_on(flight, outside, right, slot);
  const Floats tired = load(flight.next.column(Memory<D>::kTired) + slot);
  const Vec<D> wish = outside.joined_with(load<D>(flight.next, Memory<D>::kUrge, slot) +
                                          across(turbulence.at(block.position), heading) -
                                          right * (tired * kTiring));

  // It can only turn by banking, which takes time.
  const Vec<D> wished_turn = cut_to(across(wish, heading), species.max_force);
  const Vec<D> old_turn = across(load<D>(flight.next, Memory<D>::kTurn, slot), heading);
  const Vec<D> turn = old_turn + (wished_turn - old_turn) * (dt / (kBankLag + dt));
  const Floats lean = dot(turn, right) / kGravity;  // the tangent of the bank
  const Floats upright = 1.0F / sqrt(lean * lean + 1.0F);
  const Floats thrust = clamp(dot(wish, heading), -species.max_force, species.max_force) +
                        (species.speed - length(block.velocity)) * std::min(kCruise, 1 / dt);
  Vec<D> acceleration = turn + heading * thrust + right * (roll * kRollSwerve) + outside.air;
  if constexpr (D == 3)
    acceleration[2] = acceleration[2] - (1.0F - upright) * (kGravity * kLiftNotMadeUp);

  store(turn, flight.next, Memory<D>::kTurn, slot);
  store(tired + (dot(turn, right) - tired) * (dt / (kTiringTime + dt)),
        flight.next.column(Memory<D>::kTired) + slot);
  const Floats bank = lean * upright * 1.15F;  // near enough to the angle itself
  store(bank + (hn::CopySignToAbs(floats(1.4F), roll) - bank) * abs(roll),
        flight.next.column(Memory<D>::kBank) + slot);
  const Vec<D> velocity = block.velocity + acceleration * dt;
  move_on(flight, block,
          with_speed_held(velocity, block.ids, flight.habits.slowest, flight.habits.fastest),
          outside.room, slot);
}

template <int D>
void fly_run(const Flight& flight, SlotRun slots) {
  if (flight.probe == nullptr) look_if_due<D>(flight, slots);
  const Turbulence<D> turbulence(flight);
  for (std::size_t slot = slots.begin; slot < slots.end; slot += kLanes)
    fly_block<D>(flight, turbulence, slot);
}

}  // namespace

void fly(const Flight& flight, SlotRun slots) {
  flight.arena.dimensions == 2 ? fly_run<2>(flight, slots) : fly_run<3>(flight, slots);
}

}  // namespace volery::core::HWY_NAMESPACE::starling
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

template <>
Rules rules_for<Model::starling>() {
  return {[](int dimensions) {
            return (dimensions == 2 ? HWY_NAMESPACE::starling::Memory<2>::kEnd
                                    : HWY_NAMESPACE::starling::Memory<3>::kEnd) -
                   2 * dimensions;
          },
          [](const Species& species) {
            return Habits{sight_of(species), species.speed * 0.5F, species.speed * 1.6F};
          },
          [](const SimdTarget& simd, const Flight& flight, SlotRun slots) {
            VOLERY_KERNEL(starling::fly, simd)(flight, slots);
          },
          true};
}

}  // namespace volery::core
#endif
