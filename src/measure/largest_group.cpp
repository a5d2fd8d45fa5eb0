#include "measure/largest_group.hpp"
#include "base/sort.hpp"

#include <algorithm>

namespace volery::core {
namespace {

// Moves the seam to the widest stretch with no birds. Unlike shortest offsets from a centroid,
// this keeps whole a group that reaches more than half way around the world.
void unwrap(std::vector<Vector3d>& positions, int axis, double period) {
  std::vector<double> sorted;
  sorted.reserve(positions.size());
  for (Vector3d& position : positions) {
    position[axis] -= std::floor(position[axis] / period) * period;
    sorted.push_back(position[axis]);
  }
  sort_by(sorted);
  double start = sorted.front();
  double widest = sorted.front() + period - sorted.back();
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i] - sorted[i - 1] <= widest) continue;
    widest = sorted[i] - sorted[i - 1];
    start = sorted[i];
  }
  for (Vector3d& position : positions) {
    if (position[axis] < start) position[axis] += period;
  }
}

}  // namespace

Group largest_group(const BirdList& birds, const Groups& groups,
                    const std::optional<Point>& wrap_size) {
  Group group;
  group.birds.dimensions = birds.dimensions;
  if (groups.count == 0) return group;
  std::vector<std::uint32_t> sizes(groups.count);
  for (const std::uint32_t label : groups.labels) ++sizes[label];
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());

  for (std::size_t bird = 0; bird < birds.size(); ++bird) {
    if (groups.labels[bird] != largest) continue;
    group.positions.push_back(row_of(birds.positions, birds.dimensions, bird));
    for (int axis = 0; axis < birds.dimensions; ++axis) {
      const std::size_t at = bird * birds.dimensions + axis;
      group.birds.positions.push_back(birds.positions[at]);
      if (!birds.velocities.empty()) group.birds.velocities.push_back(birds.velocities[at]);
    }
  }
  for (int axis = 0; wrap_size && axis < birds.dimensions; ++axis) {
    if ((*wrap_size)[axis] > 0) unwrap(group.positions, axis, (*wrap_size)[axis]);
  }
  subtract_mean(group.positions);
  return group;
}

}  // namespace volery::core
