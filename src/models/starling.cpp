// The three rules as a bird flies them, after StarDisplay (Hildenbrandt, Carere and Hemelrijk
// 2010): it cruises, turns by banking, heeds a fixed number of neighbors and needs time to react.
// Units are meters and seconds.
#include <algorithm>
#include <cmath>

#include "rules/model.hpp"
#include "rules/motion-inl.hpp"
#include "scene/key_row.hpp"
#include "space/fixed_point-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::models::starling {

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

// Turbulence is three long slow waves in the air, which nearby birds feel alike.
constexpr int kWaves = 3;
constexpr float kWavelength = 13;  // in seconds at cruising speed

struct Starling {
  using Section = Species;
  float turbulence;
  float reaction_time;  // seconds
};

struct WavePhases {
  float turns[kWaves];
};

// The memory columns.
template <int D>
struct Memory {
  static constexpr int kBank = 2 * D;
  static constexpr int kForce = kBank + 1;       // from its last look around
  static constexpr int kTurn = kForce + D;       // its sideways acceleration
  static constexpr int kTired = kTurn + D;       // the recent mean of that, to the right
  static constexpr int kRollClock = kTired + 1;  // counts down from kCalmAfter
  static constexpr int kRoll = kRollClock + 1;   // up to 1; to the right if positive
  static constexpr int kEnd = kRoll + 1;
};

HWY_INLINE float time_between_looks(const Step& step) {
  return static_cast<float>(step.look_period) * step.dt;
}

template <int D>
HWY_INLINE Vec<D> turbulence_at(const Step& step, const Vec<D>& position) {
  constexpr Point kTravel[kWaves] = {
      {0.96F, 0.28F, 0.2F}, {-0.42F, 0.62F, -0.25F}, {-0.5F, -1.25F, 0.3F}};
  constexpr Point kPush[kWaves] = {{0.5F, 0.6F, 2.4F}, {-0.8F, 0.3F, 2.4F}, {0.2F, -0.8F, 1.8F}};
  const float per_length = 1 / at_least(kWavelength * step.species.speed, 1e-9F);
  const auto phases = step.prepared.as<WavePhases>();
  Vec<D> push = zero<D>();
  for (int wave = 0; wave < kWaves; ++wave) {
    const Floats turns = dot(position, vec<D>(kTravel[wave])) * per_length + phases.turns[wave];
    const Floats centered = turns - floor(turns + 0.5F);
    const Floats swell = centered * (0.5F - abs(centered)) * 16.0F;  // nearly a sine
    push = push + vec<D>(kPush[wave]) * swell;
  }
  return push * step.species.own.as<Starling>().turbulence;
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
  SocialForces<D> forces;
  Floats roll;  // the hardest that a neighbor has just begun
};

template <int D>
VOLERY_DEVICE Seen<D> look_around(const Step& step, Block<D> block, std::size_t slot) {
  const Behavior& species = step.species;
  const Sight& sight = step.traits.sight;
  const Index& company = step.company();
  const auto& birds = company.birds();
  const std::size_t home = enter_company(step, block, slot);
  const Nearest<D> nearest(company, observer_of(block, sight.cone), home,
                           {kSurrounding, sight.reach()}, {sight.neighbors, sight.view_radius},
                           sight.cone);
  const Floats unit_grid = floats(kUnitGrid);
  const Floats own_space =
      1.0F - LaneDraws(random_key(0, Purpose::trait), block.ids).uniform() * kSpaceVaries;
  const Floats inverse_near = (1 + kCohesionCloses * species.cohesion) /
                              (own_space * at_least(sight.near_radius, kSmallestBound));
  const float* const clocks = birds.column(Memory<D>::kRollClock);
  const float* const rolls = birds.column(Memory<D>::kRoll);
  const FixedVelocities<D> velocities(company);
  FixedSum<D> velocity, toward, push;
  Ints heeded = ints(0);
  Ints around = ints(0);
  Mask shares_spot = no_lanes();
  Floats right_roll = floats(0);
  Floats left_roll = floats(0);
  const auto feel = [&](const Neighbor<D>& other) HWY_ATTR {
    const Mask apart = other.distance_squared > kNoLength;
    const Floats inverse = 1.0F / sqrt(other.distance_squared);
    const Mask counts =
        other.lanes & apart & (other.distance_squared < sight.view_radius * sight.view_radius);
    around = count_where(counts, around);
    toward.add(counts, other.offset * inverse, unit_grid);
    push.add(other.lanes & apart & (inverse > inverse_near),
             other.offset * (inverse_near - inverse), unit_grid);
    shares_spot = shares_spot | except(other.lanes, apart);
  };
  const auto watch = [&](const Neighbor<D>& other) HWY_ATTR {
    heeded = count_where(other.lanes, heeded);
    for (int axis = 0; axis < D; ++axis)
      velocity.add(other.lanes, axis, velocities.of_birds(axis, other.slots));
    const Floats rolled_for = kCalmAfter - gather(clocks, other.slots);
    const Mask rolling =
        other.lanes & (rolled_for >= kRollSeenFrom) & (rolled_for < kRollSeenUntil);
    if (!any(rolling)) return;
    const Floats roll = only(rolling, gather(rolls, other.slots));
    right_roll = max(right_roll, roll);
    left_roll = min(left_roll, roll);
  };
  nearest.for_each(feel, watch);

  Vec<D> away = push.total(unit_grid);
  if (any(shares_spot)) add_where(shares_spot, away, own_direction<D>(block.ids));
  const Floats flockmates = to_floats(heeded);
  const Vec<D> their_velocity = velocity.total() * (company.velocity_quantum() / flockmates);
  const Vec<D> inward = toward.total(unit_grid) * (1.0F / max(to_floats(around), floats(1)));
  // It acts on one look until the next, so the gain levels off short of overshooting.
  const float gain = kAlignment * species.alignment;
  return {{away * (kSeparation * species.separation),
           only(flockmates > 0.0F,
                (their_velocity - block.velocity) * (gain / (1 + gain * time_between_looks(step)))),
           pull_of_the_flock(inward, unit(block.velocity)) * (kCohesion * species.cohesion)},
          select(right_roll >= -left_roll, right_roll, left_roll)};
}

// The birds in these slots look around, and remember it in the next state.
template <int D>
HWY_INLINE void look(const Step& step, const std::int32_t* slots, std::size_t count) {
  const Block<D> block = gather_block<D>(step.index.birds(), load(slots));
  const Seen<D> seen = look_around(step, block, static_cast<std::size_t>(slots[count / 2]));

  // Wander is uniform, with the variance of the Gaussian that many looks add up to.
  const float spread = step.species.noise * std::sqrt(12 / time_between_looks(step));
  LaneDraws draws(step.noise_key, block.ids);
  const Vec<D> force = seen.forces.sum();
  for (int axis = 0; axis < D; ++axis) {
    scatter(force[axis] + (draws.uniform() - 0.5F) * spread,
            step.next.column(Memory<D>::kForce + axis), slots, count);
  }
  if (!any(abs(seen.roll) > kFaintestRoll)) return;
  for (std::size_t lane = 0; lane < count; ++lane) {
    float& clock = step.next.column(Memory<D>::kRollClock)[slots[lane]];
    const float roll = lane_of(seen.roll, lane);
    if (clock > 0 || std::abs(roll) <= kFaintestRoll) continue;
    clock = kCalmAfter;
    step.next.column(Memory<D>::kRoll)[slots[lane]] = roll * kRollCopied;
  }
}

// Starts a roll away from a hunter, carries on those under way, and gives how far out each is.
template <int D>
HWY_INLINE Floats roll_on(const Step& step, const Influences<D>& outside, const Vec<D>& right,
                          std::size_t slot) {
  float* const clocks = step.next.column(Memory<D>::kRollClock) + slot;
  float* const rolls = step.next.column(Memory<D>::kRoll) + slot;
  const Mask startled = (load(clocks) <= 0.0F) & outside.fleeing;
  const Floats clock = select(startled, floats(kCalmAfter), load(clocks));
  const Floats roll =
      select(startled, copy_sign(floats(1), dot(outside.other_species, right)), load(rolls));
  store(max(clock - step.dt, floats(0)), clocks);
  store(roll, rolls);
  const Floats done = saturate((kCalmAfter - clock) / kRollTime);
  return roll * done * (1.0F - done) * 4.0F;
}

template <int D>
HWY_INLINE void fly(const Step& step, std::size_t slot) {
  const Behavior& species = step.species;
  const float dt = step.dt;
  const Block<D> block = load_block<D>(step.index.birds(), slot);
  const Influences<D> outside = influences_on<D>(step, slot);
  if (step.probe != nullptr)
    return answer_probe(step, look_around(step, block, slot).forces, outside, slot);

  const Vec<D> heading = heading_of(block.velocity, block.ids);
  const Vec<D> right = right_of(heading);
  const Floats roll = roll_on(step, outside, right, slot);
  const Floats tired = load(step.next.column(Memory<D>::kTired) + slot);
  const Vec<D> force = outside.joined_with(load<D>(step.next, Memory<D>::kForce, slot) +
                                           across(turbulence_at(step, block.position), heading) -
                                           right * (tired * kTiring));

  // It can only turn by banking, which takes time.
  const Vec<D> desired_turn = cut_to(across(force, heading), species.max_force);
  const Vec<D> old_turn = across(load<D>(step.next, Memory<D>::kTurn, slot), heading);
  const Vec<D> turn = old_turn + (desired_turn - old_turn) * (dt / (kBankLag + dt));
  const Floats lean = dot(turn, right) / kGravity;  // the tangent of the bank
  const Floats upright = 1.0F / sqrt(lean * lean + 1.0F);
  const Floats pace = pace_of(step, block.ids);
  const Floats thrust = clamp(dot(force, heading), -species.max_force, species.max_force) +
                        (pace * species.speed - length(block.velocity)) * at_most(kCruise, 1 / dt);
  Vec<D> acceleration = turn + heading * thrust + right * (roll * kRollSwerve) + outside.air;
  if constexpr (D == 3)
    acceleration[2] = acceleration[2] - (1.0F - upright) * (kGravity * kLiftNotMadeUp);

  store(turn, step.next, Memory<D>::kTurn, slot);
  store(tired + (dot(turn, right) - tired) * (dt / (kTiringTime + dt)),
        step.next.column(Memory<D>::kTired) + slot);
  const Floats bank = lean * upright * 1.15F;  // near enough to the angle itself
  store(bank + (copy_sign(floats(1.4F), roll) - bank) * abs(roll),
        step.next.column(Memory<D>::kBank) + slot);
  const Vec<D> velocity = block.velocity + acceleration * dt;
  move_on(
      step, block,
      with_speed_held(velocity, block.ids, pace * step.traits.slowest, pace * step.traits.fastest),
      outside.room, slot);
}

}  // namespace volery::core::HWY_NAMESPACE::models::starling
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

Model starling_model() {
  namespace own = HWY_NAMESPACE::models::starling;
  using own::Starling;
  Model model;
  model.keys = {
      shared<&Species::view_radius>(8).slide(0, 20),
      shared<&Species::field_of_view>(270),
      shared<&Species::neighbors>(7, "A bird aligns with this many of the nearest in view.")
          .within({1, kMaxNeighbors})
          .slide(1, 20),
      shared<&Species::separation_radius>(
          2.5, "The most room that a bird asks for; cohesion narrows it.")
          .slide(0, 5),
      shared<&Species::separation>(1),
      shared<&Species::alignment>(1),
      shared<&Species::cohesion>(1, "Weight of moving in from the flock's edge."),
      shared<&Species::max_force>(20, "The hardest turn, as a sideways acceleration.").slide(0, 60),
      shared<&Species::speed>(10,
                              "The cruising speed; a bird keeps within half and 1.6 times this.")
          .within({0, kMaxSpeed / 2})
          .slide(1, 25),
      shared<&Species::noise>(0.9).measured_in("length/s^1.5").within(kWeight).slide(0, 4),
      key<&Starling::turbulence>("turbulence", "length/s^2", kWeight, 1,
                                 "Long slow waves in the air, which bend and fold a flock.")
          .slide(0, 10),
      key<&Starling::reaction_time>("reaction_time", "s", {0, 1}, 0.05,
                                    "A bird looks around this often.")
          .slide(0, 0.3),
      // Keys of every model, in this one's units.
      shared<&WorldSettings::size>({80, 50}),
      shared<&Species::chase_radius>(150).slide(0, 300),
      shared<&Species::catch_radius>(0).slide(0, 3),
      shared<&Species::flee_radius>(9).slide(0, 30),
      shared<&View::bird_size>(0.8).slide(0.1, 3),
  };
  model.traits = [](const Behavior& species) {
    return Traits{sight_of(species), species.speed * 0.5F, species.speed * 1.6F};
  };
  model.prepare = [](const Scene& scene, StepInputs& step) {
    const float reaction_time = step.species.own.as<Starling>().reaction_time;
    step.look_period = static_cast<std::uint32_t>(std::max(1.0F, reaction_time / step.dt + 0.01F));

    constexpr double kPeriods[own::kWaves] = {8, -11, 19.5};  // seconds
    Draws starts(random_key(scene.seed, Purpose::turbulence), 0);
    own::WavePhases phases{};
    for (int wave = 0; wave < own::kWaves; ++wave) {
      const double turns =
          static_cast<double>(step.number) * step.dt / kPeriods[wave] + starts.uniform();
      phases.turns[wave] = static_cast<float>(turns - std::floor(turns));
    }
    step.prepared = OwnData(phases);
  };
  model.memory_columns = [](int dimensions) {
    return (dimensions == 2 ? own::Memory<2>::kEnd : own::Memory<3>::kEnd) - 2 * dimensions;
  };
  model.banks = true;
  return model;
}

}  // namespace volery::core
#endif
