#include "fit/flights.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "space/arena.hpp"
#include "world/world.hpp"

namespace volery::core {
namespace {

// A world that holds the animals of one stretch.
class StretchWorld {
 public:
  StretchWorld(const Flights& flights, std::size_t number, const Script& script, std::uint64_t seed)
      : flights_(flights),
        stretch_(flights.real.stretches[number]),
        script_(script),
        seed_(static_cast<std::int64_t>(combine(seed, number) >> 12)) {}

  // Holds just the animals that are seen. If they are those that it had, they keep their memories.
  Status put(std::span<const Vector3d> positions, std::span<const Vector3d> velocities) {
    BirdList birds = list_of(positions, velocities);
    read(birds);
    if (!world_) return create(std::move(birds));
    Event event;
    if (birds.ids == flown_.ids) {
      birds.species.clear();
      birds.species_names.clear();
      event.place_birds = std::move(birds);
    } else {
      event.birds = std::move(birds);
    }
    return world_->apply(std::move(event));
  }

  Status fly(std::int64_t steps) {
    if (!flights_.work.keep_going()) return failure("the fit was stopped");
    for (std::int64_t step = 0; step < steps; ++step) VOLERY_TRY(world_->step());
    world_->read_birds(flown_);
    read(flown_);
    return world_->health();
  }

  // For each animal of the stretch.
  const std::vector<Vector3d>& positions() const { return positions_; }
  const std::vector<Vector3d>& velocities() const { return velocities_; }

 private:
  // Noise may put an animal a little outside the world.
  BirdList list_of(std::span<const Vector3d> positions,
                   std::span<const Vector3d> velocities) const {
    const Arena arena = Arena::of(world_ ? world_->scene() : script_.scene);
    BirdList birds;
    birds.dimensions = arena.dimensions;
    birds.species_names = flights_.real.species_names;
    birds.positions.reserve(stretch_.animals() * 3);
    birds.velocities.reserve(stretch_.animals() * 3);
    birds.ids.reserve(stretch_.animals());
    birds.species.reserve(stretch_.animals());
    for (std::size_t animal = 0; animal < stretch_.animals(); ++animal) {
      if (!is_seen(positions[animal])) continue;
      for (int axis = 0; axis < arena.dimensions; ++axis) {
        double at = positions[animal][axis];
        if (arena.wraps())
          at -= arena.size[axis] * std::floor((at - arena.origin[axis]) / arena.size[axis]);
        if (arena.edges != Edges::open)
          at = std::clamp<double>(at, arena.origin[axis], arena.end(axis));
        birds.positions.push_back(static_cast<float>(at));
        birds.velocities.push_back(
            std::clamp(static_cast<float>(velocities[animal][axis]), -kMaxSpeed, kMaxSpeed));
      }
      birds.ids.push_back(stretch_.ids[animal]);
      birds.species.push_back(stretch_.species[animal]);
    }
    return birds;
  }

  Status create(BirdList birds) {
    Script script = script_;
    script.scene.seed = seed_;
    const std::int64_t start =
        stretch_.first_step +
        static_cast<std::int64_t>(flights_.spacing.margin()) * flights_.real.steps_per_frame;
    const bool waits = depends_on_time(script);
    script.birds = waits ? BirdList{birds.dimensions, {}, {}, {}, {}, {}} : birds;
    Result<World> world = World::create(std::move(script), flights_.work.runtime());
    VOLERY_TRY(world);
    world_ = std::move(*world);
    if (!waits) return {};
    while (world_->steps_taken() < start) VOLERY_TRY(world_->step());
    return world_->apply({.birds = std::move(birds)});
  }

  void read(const BirdList& birds) {
    positions_.assign(stretch_.animals(), kUnseen);
    velocities_.assign(stretch_.animals(), kUnseen);
    for (std::size_t row = 0, animal = 0; row < birds.ids.size(); ++row) {
      while (stretch_.ids[animal] != birds.ids[row]) ++animal;
      positions_[animal] = row_of(birds.positions, birds.dimensions, row);
      velocities_[animal] = row_of(birds.velocities, birds.dimensions, row);
    }
  }

  const Flights& flights_;
  const Stretch& stretch_;
  const Script& script_;
  std::int64_t seed_;
  std::optional<World> world_;
  BirdList flown_;
  std::vector<Vector3d> positions_, velocities_;
};

// A bend is what the acceleration adds to a straight course after the knot, and what it has added
// before. Neither part holds the velocity itself, whose error would pass for a pull toward the
// neighbors' velocities.
Status predict_stretch(StretchWorld& world, const Flights& flights, const Knots& knots,
                       std::vector<Vector3d>& bends) {
  const std::size_t animals = knots.positions.size() / knots.count;
  const auto frames = static_cast<std::int64_t>(flights.spacing.frames);
  const double seconds = flights.real.interval * static_cast<double>(frames);
  std::vector<Vector3d> before(animals, kUnseen);
  std::vector<Vector3d> starts;
  for (std::size_t first = 0; first + animals < knots.positions.size(); first += animals) {
    const std::span velocities = std::span(knots.velocities).subspan(first);
    VOLERY_TRY(world.put(std::span(knots.positions).subspan(first), velocities));
    starts = world.positions();
    VOLERY_TRY(world.fly(frames * flights.real.steps_per_frame));
    for (std::size_t animal = 0; animal < animals; ++animal) {
      const Vector3d way = flights.real.offset(starts[animal], world.positions()[animal]);
      if (is_seen(knots.bends[first + animal])) {
        const Vector3d after = plus_scaled(way, velocities[animal], -seconds);
        bends.push_back(difference(after, before[animal]));
      }
      before[animal] = plus_scaled(way, world.velocities()[animal], -seconds);
    }
  }
  return {};
}

// When an animal is in a free flight. A short gap at an end of the stretch does not count.
struct Stay {
  Vector3d position = kUnseen, velocity = kUnseen;  // at its first knot
  std::size_t joins = 0, leaves = SIZE_MAX;         // frames; 0: it is there from the start
};

std::vector<Stay> stays_in(const Flights& flights, std::size_t number) {
  const Stretch& stretch = flights.real.stretches[number];
  const Knots& knots = flights.real_knots[number];
  std::vector<Stay> stays(stretch.animals());
  for (std::size_t animal = 0; animal < stays.size(); ++animal) {
    std::size_t index = animal;
    while (index < knots.positions.size() && !is_seen(knots.positions[index]))
      index += stays.size();
    if (index >= knots.positions.size()) continue;
    Stay& stay = stays[animal] = {knots.positions[index], knots.velocities[index]};
    std::size_t first = 0;
    std::size_t last = stretch.frames - 1;
    while (!is_seen(stretch.at(first, animal))) ++first;
    while (!is_seen(stretch.at(last, animal))) --last;
    if (first > kLongestBridgedGap)
      stay.joins = flights.spacing.margin() + index / stays.size() * flights.spacing.frames;
    if (last + 1 + kLongestBridgedGap < stretch.frames) stay.leaves = last;
  }
  return stays;
}

// Velocities are a little in doubt, and flights that all began with one error would hide that.
Status start_freely(StretchWorld& world, const std::vector<Stay>& stays, double doubt,
                    int dimensions, Draws& draws) {
  std::vector<Vector3d> positions;
  std::vector<Vector3d> velocities;
  for (const Stay& stay : stays) {
    positions.push_back(stay.joins == 0 ? stay.position : kUnseen);
    velocities.push_back(plus_scaled(stay.velocity, draw_normal(draws, dimensions), doubt));
  }
  return world.put(positions, velocities);
}

// Flies on from this frame, with the animals that join and without those that leave.
Status fly_on(StretchWorld& world, const std::vector<Stay>& stays, std::size_t frame,
              std::int64_t steps) {
  const auto changes = [&](const Stay& stay) {
    return stay.joins == frame || stay.leaves == frame;
  };
  if (std::ranges::none_of(stays, changes)) return world.fly(steps);
  std::vector<Vector3d> positions = world.positions();
  std::vector<Vector3d> velocities = world.velocities();
  for (std::size_t animal = 0; animal < stays.size(); ++animal) {
    if (!changes(stays[animal])) continue;
    positions[animal] = stays[animal].leaves == frame ? kUnseen : stays[animal].position;
    velocities[animal] = stays[animal].velocity;
  }
  VOLERY_TRY(world.put(positions, velocities));
  return world.fly(steps);
}

// Puts the flight in place of the stretch's seen positions. Before the first knot it is straight.
Status record_flight(StretchWorld& world, const Flights& flights, const std::vector<Stay>& stays,
                     Stretch& stretch) {
  const Paths& real = flights.real;
  const std::size_t margin = flights.spacing.margin();
  std::vector<Vector3d> places = world.positions();
  for (std::size_t frame = 0; frame < stretch.frames; ++frame) {
    if (frame > margin) VOLERY_TRY(fly_on(world, stays, frame - 1, real.steps_per_frame));
    const double early = frame < margin ? static_cast<double>(margin - frame) * real.interval : 0;
    for (std::size_t animal = 0; animal < places.size(); ++animal) {
      const Vector3d& now = world.positions()[animal];
      Vector3d& place = places[animal];
      place = is_seen(place) ? plus_scaled(place, real.offset(place, now), 1) : now;
      Vector3d& recorded = stretch.at(frame, animal);
      if (is_seen(recorded)) recorded = plus_scaled(place, world.velocities()[animal], -early);
    }
  }
  return {};
}

}  // namespace

Result<std::vector<Vector3d>> Flights::predict(const Script& script,
                                               const std::vector<Knots>& knots,
                                               std::uint64_t seed) const {
  std::vector<Vector3d> bends;
  for (std::size_t number = 0; number < knots.size(); ++number) {
    if (knots[number].count == 0) continue;
    StretchWorld world(*this, number, script, seed);
    VOLERY_TRY(predict_stretch(world, *this, knots[number], bends));
  }
  return bends;
}

Result<Paths> Flights::fly_freely(const Script& script, double noise, std::uint64_t seed) const {
  const double doubt =
      0.3 * mean_bend(real_knots) / (real.interval * static_cast<double>(spacing.frames));
  Paths flown = real;
  Draws draws(seed, 0);
  for (std::size_t number = 0; number < flown.stretches.size(); ++number) {
    if (real_knots[number].count == 0) continue;
    Stretch& stretch = flown.stretches[number];
    StretchWorld world(*this, number, script, seed);
    const std::vector<Stay> stays = stays_in(*this, number);
    VOLERY_TRY(start_freely(world, stays, doubt, real.dimensions, draws));
    VOLERY_TRY(record_flight(world, *this, stays, stretch));
    for (Vector3d& place : stretch.positions) {
      if (is_seen(place)) place = plus_scaled(place, draw_normal(draws, real.dimensions), noise);
    }
  }
  return flown;
}

Result<bool> Flights::moves_by_old_velocity(const Script& script) const {
  const std::size_t number =
      std::ranges::max_element(real_knots, {}, &Knots::count) - real_knots.begin();
  StretchWorld world(*this, number, script, 0);
  Draws draws(0, 0);
  VOLERY_TRY(start_freely(world, stays_in(*this, number), 0, real.dimensions, draws));
  VOLERY_TRY(world.fly(1));  // which brings the speeds within the model's limits
  const std::vector<Vector3d> starts = world.positions();
  const std::vector<Vector3d> old = world.velocities();
  VOLERY_TRY(world.fly(1));
  double by_old = 0;
  double by_new = 0;
  for (std::size_t animal = 0; animal < starts.size(); ++animal) {
    const Vector3d way = real.offset(starts[animal], world.positions()[animal]);
    if (!is_seen(way)) continue;
    by_old += length(plus_scaled(way, old[animal], -real.dt()));
    by_new += length(plus_scaled(way, world.velocities()[animal], -real.dt()));
  }
  return 2 * by_old < by_new;
}

std::vector<Vector3d> seen_bends(const std::vector<Knots>& knots) {
  std::vector<Vector3d> bends;
  for (const Knots& some : knots)
    std::ranges::copy_if(some.bends, std::back_inserter(bends), is_seen);
  return bends;
}

// Marsaglia's polar method. The standard library's distributions differ between its makers.
Vector3d draw_normal(Draws& draws, int dimensions) {
  double x = 0;
  double y = 0;
  double square = 0;
  while (square == 0 || square >= 1) {
    x = draws.between(-1, 1);
    y = draws.between(-1, 1);
    square = x * x + y * y;
  }
  const double scale = std::sqrt(-2 * std::log(square) / square);
  return {x * scale, y * scale, dimensions == 3 ? draw_normal(draws, 2)[0] : 0};
}

}  // namespace volery::core
