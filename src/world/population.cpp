#include "world/population.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"

namespace volery::core {
namespace {

using Spot = std::array<double, 3>;

double length_of(const Spot& spot) {
  return std::sqrt(spot[0] * spot[0] + spot[1] * spot[1] + spot[2] * spot[2]);
}

Spot draw_in_ball(Draws& draws, int dimensions) {
  for (;;) {
    Spot spot{};
    for (int axis = 0; axis < dimensions; ++axis) spot[axis] = draws.between(-1, 1);
    if (length_of(spot) > 0 && length_of(spot) < 1) return spot;
  }
}

void draw_position(const WorldState& world, const Species& species, Birds& birds,
                   std::size_t slot) {
  const Arena& arena = world.arena;
  Draws draws(random_key(world.scene.seed, Purpose::start_position), birds.ids()[slot]);
  const Spot spot = species.start_radius > 0 ? draw_in_ball(draws, arena.dimensions) : Spot{};
  for (int axis = 0; axis < arena.dimensions; ++axis) {
    const double center =
        species.start_position ? (*species.start_position)[axis] : arena.middle()[axis];
    birds.column(axis)[slot] = static_cast<float>(
        species.start_radius > 0 ? center + spot[axis] * species.start_radius
                                 : draws.between(arena.origin[axis], arena.end(axis)));
  }
}

Spot leveled(Spot way, const Pitch& steepest) {
  if (way[0] == 0 && way[1] == 0) way[0] = 1e-9;
  const double most = length_of({way[0], way[1], 0}) * steepest.sin / steepest.cos;
  return {way[0], way[1], std::clamp(way[2], -most, most)};
}

void draw_velocity(WorldState& world, std::size_t species, std::size_t slot) {
  constexpr double kHeadingOverScatter = 4;
  Flock& flock = world.flocks[species];
  Birds& birds = flock.birds;
  Draws draws(random_key(world.scene.seed, Purpose::start_velocity), birds.ids()[slot]);
  Spot way = draw_in_ball(draws, world.arena.dimensions);
  const Species& keys = world.scene.species[species];
  const Point given = keys.start_heading.value_or(Point{});
  const Spot heading{given[0], given[1], given[2]};
  for (int axis = 0; axis < 3 && length_of(heading) > 0; ++axis) {
    way[axis] += heading[axis] / length_of(heading) * kHeadingOverScatter;
  }
  if (const Pitch steepest = Pitch::steepest_of(keys); steepest.cos > 0)
    way = leveled(way, steepest);
  const double speed = draws.between(flock.traits.slowest, flock.traits.fastest) *
                       pace_of_bird(world.runtime.simd, random_key(world.scene.seed, Purpose::pace),
                                    keys.variation, birds.ids()[slot]);
  for (int axis = 0; axis < world.arena.dimensions; ++axis) {
    birds.column(birds.layout().velocity() + axis)[slot] =
        static_cast<float>(way[axis] / length_of(way) * speed);
  }
}

// The scene's number for each of the list's names; past the last where it has no such species.
std::vector<std::size_t> species_numbers(const BirdList& birds, const Scene& scene) {
  std::vector<std::size_t> numbers;
  for (const std::string& name : birds.species_names) {
    numbers.push_back(std::ranges::find(scene.species, name, &Species::name) -
                      scene.species.begin());
  }
  return numbers;
}

}  // namespace

Result<std::vector<std::int64_t>> count_by_species(const BirdList& birds, const Scene& scene) {
  std::vector<std::int64_t> counts(scene.species.size());
  if (birds.species.empty()) counts[0] = static_cast<std::int64_t>(birds.size());
  const std::vector<std::size_t> numbers = species_numbers(birds, scene);
  for (const std::uint8_t species : birds.species) {
    if (species >= numbers.size()) return bad_input("a bird's species has no name");
    if (numbers[species] == counts.size()) {
      std::string known;
      for (const Species& kind : scene.species) known += (known.empty() ? "" : ", ") + kind.name;
      const std::string& name = birds.species_names[species];
      return bad_input("the birds name the species \"" + name + "\", and the scene has only " +
                       known + "; add [species." + name + "] to it");
    }
    ++counts[numbers[species]];
  }
  return counts;
}

void add_given_birds(WorldState& world, const BirdList& birds) {
  const std::vector<std::size_t> numbers = species_numbers(birds, world.scene);
  const std::int64_t first_id = world.next_id;
  for (std::size_t row = 0; row < birds.size(); ++row) {
    const std::size_t species = birds.species.empty() ? 0 : numbers[birds.species[row]];
    Flock& flock = world.flocks[species];
    const std::size_t slot = flock.birds.size();
    flock.birds.resize(slot + 1);
    const std::int64_t id =
        birds.ids.empty() ? first_id + static_cast<std::int64_t>(row) : birds.ids[row];
    flock.birds.ids()[slot] = static_cast<std::int32_t>(id);
    world.next_id = std::max(world.next_id, id + 1);
    for (int axis = 0; axis < birds.dimensions; ++axis) {
      const std::size_t index = row * birds.dimensions + axis;
      flock.birds.column(axis)[slot] = birds.positions[index];
      if (!birds.velocities.empty())
        flock.birds.column(birds.dimensions + axis)[slot] = birds.velocities[index];
    }
    if (birds.velocities.empty()) draw_velocity(world, species, slot);
  }
}

void add_drawn_birds(WorldState& world, std::size_t species, std::size_t count) {
  Flock& flock = world.flocks[species];
  const std::size_t first = flock.birds.size();
  flock.birds.resize(first + count);
  for (std::size_t slot = first; slot < first + count; ++slot) {
    flock.birds.ids()[slot] = static_cast<std::int32_t>(world.next_id++);
    draw_position(world, world.scene.species[species], flock.birds, slot);
    draw_velocity(world, species, slot);
  }
}

void trim_birds(Birds& birds, std::size_t count) {
  if (count >= birds.size()) return;
  std::vector<std::int32_t> ids(birds.ids(), birds.ids() + birds.size());
  std::ranges::nth_element(ids, ids.begin() + static_cast<std::ptrdiff_t>(count));
  birds.remove_if([&](std::int32_t id) { return id >= ids[count]; });
}

}  // namespace volery::core
