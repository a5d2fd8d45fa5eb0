#include "world/placing.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/sort.hpp"
#include "world/bird_checks.hpp"
#include "world/catches.hpp"
#include "world/columns.hpp"

namespace volery::core {
namespace {

// Calls visit(species, slot, row) for each bird of the list that the flocks have.
template <class Visit>
void for_each_placed(std::span<const Flock> flocks, const BirdList& placed, const Visit& visit) {
  std::vector<std::uint32_t> rows(placed.ids.size());
  std::iota(rows.begin(), rows.end(), 0U);
  const auto id_in = [&](std::uint32_t row) { return placed.ids[row]; };
  sort_by(rows, id_in);
  for (std::size_t species = 0; species < flocks.size(); ++species) {
    const Birds& birds = flocks[species].birds;
    for (std::size_t slot = 0; slot < birds.size(); ++slot) {
      const auto id = static_cast<std::uint32_t>(birds.ids()[slot]);
      const auto row = std::ranges::lower_bound(rows, id, {}, id_in);
      if (row != rows.end() && id_in(*row) == id) visit(species, slot, std::size_t{*row});
    }
  }
}

}  // namespace

Status check_placing(const WorldState& world, const Scene& next, const Event& event) {
  const BirdList& placed = event.place_birds;
  if (placed.ids.empty()) return {};
  if (event.birds) return bad_input("one event cannot both replace the birds and place some");
  if (const Status checked = check_birds(placed, next); !checked.ok())
    return bad_input("place_birds: " + checked.error().message);
  std::vector<bool> found(placed.ids.size());
  for_each_placed(
      world.flocks, placed,
      [&](std::size_t /*species*/, std::size_t /*slot*/, std::size_t row) { found[row] = true; });
  const auto missing = std::find(found.begin(), found.end(), false);
  if (missing == found.end()) return {};
  return bad_input("place_birds: " + no_such_bird(world, placed.ids[missing - found.begin()]));
}

void place_birds(WorldState& world, const BirdList& placed) {
  for_each_placed(world.flocks, placed,
                  [&](std::size_t species, std::size_t slot, std::size_t row) {
                    unseat_bird(world.flocks[species], slot, world.unseated);
                    Birds& birds = world.flocks[species].birds;
                    const Layout& layout = birds.layout();
                    for (int axis = 0; axis < layout.dimensions; ++axis) {
                      const std::size_t index = row * layout.dimensions + axis;
                      birds.column(Layout::position() + axis)[slot] = placed.positions[index];
                      if (!placed.velocities.empty())
                        birds.column(layout.velocity() + axis)[slot] = placed.velocities[index];
                    }
                    // To a path, a figure or a perch, it is a newcomer.
                    for (int column = layout.first_place(); column < layout.rule_memory(); ++column)
                      birds.column(column)[slot] = 0;
                  });
}

}  // namespace volery::core
