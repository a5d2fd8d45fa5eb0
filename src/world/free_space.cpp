#include "world/free_space.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"
#include "rules/percher.hpp"
#include "scene/value_text.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

// The first try nearly always finds room, and is made whenever an obstacle moves.
constexpr std::size_t kFewSpots = 16;
constexpr std::size_t kManySpots = 4096;
constexpr std::size_t kSpotsOnPerch = 32;  // along each straight piece

std::vector<Point> random_spots(const Arena& arena, std::size_t count) {
  std::vector<Point> spots(count);
  Draws draws(0, 0);
  for (Point& spot : spots) {
    for (int axis = 0; axis < arena.dimensions; ++axis)
      spot[axis] = static_cast<float>(draws.between(arena.origin[axis], arena.end(axis)));
  }
  return spots;
}

std::vector<Point> likely_spots(const WorldState& world, const Scene& next, const Event& event) {
  std::vector<Point> spots = random_spots(Arena::of(next), kManySpots);
  for (const Species& species : next.species) {
    if (species.start_position) spots.push_back(*species.start_position);
  }
  for (const auto* given : {&event.birds, &event.add_birds}) {
    if (!*given) continue;
    const BirdList& birds = **given;
    for (std::size_t row = 0; row < birds.size(); row += 1 + birds.size() / kManySpots) {
      std::copy_n(&birds.positions[row * birds.dimensions], birds.dimensions,
                  spots.emplace_back().begin());
    }
  }
  for (const Flock& flock : world.flocks) {
    const Birds& birds = flock.birds;
    for (std::size_t slot = 0; slot < birds.size(); slot += 1 + birds.size() / kManySpots)
      spots.push_back(birds.point(Layout::position(), slot));
  }
  return spots;
}

// A bird on each spot, after it has been moved into the world and out of the solids. There are none
// if memory runs out.
Birds settled_birds(const SimdTarget& simd, const Settling& settling,
                    std::span<const Point> spots) {
  const Layout layout{settling.arena.dimensions};
  Birds birds;
  if (!birds.reserve(spots.size(), layout)) return birds;
  birds.set_layout(layout);
  birds.resize(spots.size());
  for (std::size_t slot = 0; slot < spots.size(); ++slot) {
    birds.ids()[slot] = static_cast<std::int32_t>(slot);
    for (int axis = 0; axis < layout.dimensions; ++axis)
      birds.column(axis)[slot] = spots[slot][axis];
  }
  birds.pad();
  settle_birds(simd, settling, birds.view());
  return birds;
}

// Whether a bird that is put on any of the spots would be moved to a free one.
bool finds_room(const SimdTarget& simd, const Arena& arena, const SolidsView& solids,
                std::span<const Point> spots) {
  Birds birds = settled_birds(simd, {arena, solids}, spots);
  return count_trapped(simd, solids, birds.view()) < spots.size();
}

// One obstacle that is enough to leave no room, or else all.
std::string culprit_in(const SimdTarget& simd, const Scene& scene, std::size_t species) {
  const Arena arena = Arena::of(scene);
  const std::vector<Point> spots = random_spots(arena, kFewSpots);
  for (const Obstacle& obstacle : scene.obstacles) {
    Solids alone;
    alone.build({&obstacle, 1}, SolidsContext::of(scene));
    if (!finds_room(simd, arena, alone.view().heeded_by(species), spots))
      return "obstacles." + obstacle.name + " leaves";
  }
  return "the obstacles leave";
}

}  // namespace

Status check_free_space(const WorldState& world, const Scene& next, const Event& event,
                        const SolidsView& solids) {
  if (solids.empty() || next.bird_count() == 0) return {};
  const SimdTarget& simd = world.runtime.simd;
  const Arena arena = Arena::of(next);
  const auto has_room = [&](std::size_t number) {
    const SolidsView heeded = solids.heeded_by(number);
    return next.species[number].count == 0 ||
           finds_room(simd, arena, heeded, random_spots(arena, kFewSpots)) ||
           finds_room(simd, arena, heeded, likely_spots(world, next, event));
  };
  std::size_t species = 0;
  while (species < next.species.size() && has_room(species)) ++species;
  if (species == next.species.size()) return {};
  return bad_input(culprit_in(simd, next, species) + " no room for birds in the world of size " +
                   write_value(point_value(arena.size, arena.dimensions)) +
                   "; check each obstacle's position, radius or size, and `inside`");
}

bool can_reach_perch(const WorldState& world, std::size_t species, const Field& perch) {
  const Settling settling{world.arena, world.solids.view().heeded_by(species), 0, INT32_MAX};
  const Traits& traits = world.flocks[species].traits;
  // As Percher::choose_seat(), for a seat on the branch's thickest part.
  const double reach =
      perching::kTouchdown * (traits.slowest + traits.fastest) / 2 * world.scene.dt +
      radius_of_perch(perch, 0);
  for (std::size_t index = 1; index < perch.points.size(); ++index) {
    const Point& from = perch.points[index - 1];
    const Point& to = perch.points[index];
    std::array<Point, kSpotsOnPerch> spots{};
    for (std::size_t spot = 0; spot < spots.size(); ++spot) {
      const float share = static_cast<float>(spot) / (kSpotsOnPerch - 1);
      for (int axis = 0; axis < 3; ++axis)
        spots[spot][axis] = from[axis] + (to[axis] - from[axis]) * share;
      spots[spot] = world.arena.home_of(spots[spot]);
    }
    const Birds birds = settled_birds(world.runtime.simd, settling, spots);
    for (std::size_t slot = 0; slot < birds.size(); ++slot) {
      if (length_between(spots[slot], birds.point(Layout::position(), slot)) <= reach) return true;
    }
  }
  return false;
}

}  // namespace volery::core
