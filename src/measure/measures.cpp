#include "measure/measures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "math/functions.hpp"
#include "measure/bird_tree.hpp"
#include "measure/correlation.hpp"
#include "measure/extents.hpp"
#include "measure/groups.hpp"
#include "measure/principal_axes.hpp"
#include "measure/spacing.hpp"

namespace volery::core {
namespace {

Vector3d cross(const Vector3d& a, const Vector3d& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

std::optional<double> mean(double sum, std::size_t count) {
  if (count == 0) return std::nullopt;
  return sum / static_cast<double>(count);
}

std::size_t velocity_count(const BirdList& birds) {
  return birds.velocities.empty() ? 0 : birds.size();
}

// The length of a mean of vectors, each divided by its own scale. Those of scale 0 or NaN are left
// out.
class Resultant {
 public:
  void add(const Vector3d& vector, double scale) {
    if (!(scale > 0)) return;
    for (int axis = 0; axis < 3; ++axis) sum_[axis] += vector[axis] / scale;
    ++count_;
  }

  // Rounding must not lift a mean of unit vectors past 1.
  std::optional<double> mean_length() const {
    return mean(std::min(length(sum_), static_cast<double>(count_)), count_);
  }

 private:
  Vector3d sum_{};
  std::size_t count_ = 0;
};

// The shortest offsets from the centroid to the birds.
class Offsets {
 public:
  Offsets(const BirdList& birds, const MeasureSpace& space)
      : birds_(birds), period_(space.wrap_size.value_or(Point{})) {
    if (birds.size() == 0) return;
    for (int axis = 0; axis < birds.dimensions; ++axis) centroid_[axis] = centroid_along(axis);
  }

  Vector3d operator[](std::size_t bird) const {
    Vector3d offset = row_of(birds_.positions, birds_.dimensions, bird);
    for (int axis = 0; axis < birds_.dimensions; ++axis) {
      offset[axis] -= centroid_[axis];
      if (period_[axis] == 0) continue;
      offset[axis] -= std::floor(offset[axis] / period_[axis] + 0.5) * period_[axis];
    }
    return offset;
  }

 private:
  // Sums offsets from the first bird, so that the centroid of coincident birds is exact.
  double centroid_along(int axis) const {
    const double first = birds_.positions[axis];
    double sum = 0;
    CosSin circular{0, 0};
    for (std::size_t bird = 0; bird < birds_.size(); ++bird) {
      const double from_first = birds_.positions[bird * birds_.dimensions + axis] - first;
      sum += from_first;
      if (period_[axis] == 0) continue;
      const CosSin angle = cos_sin_of_turns(from_first / period_[axis]);
      circular = {circular.cos + angle.cos, circular.sin + angle.sin};
    }
    if (period_[axis] == 0) return first + sum / static_cast<double>(birds_.size());
    return first + turns_of(circular.cos, circular.sin) * period_[axis];
  }

  const BirdList& birds_;
  Point period_;  // 0 on an axis that does not wrap
  Vector3d centroid_{};
};

// A bird right on the centroid has no direction from it, and is left out like one at rest.
std::optional<double> milling(const BirdList& birds, const Offsets& offsets) {
  Resultant turning;
  for (std::size_t bird = 0; bird < velocity_count(birds); ++bird) {
    const Vector3d offset = offsets[bird];
    const Vector3d velocity = row_of(birds.velocities, birds.dimensions, bird);
    turning.add(cross(offset, velocity), length(offset) * length(velocity));
  }
  return turning.mean_length();
}

std::optional<double> spacing(const BirdTree& tree, StopFlag stop) {
  if (tree.size() < 2) return std::nullopt;
  const std::vector<double> distances = nearest_distances(tree, stop);
  return mean(std::accumulate(distances.begin(), distances.end(), 0.0), distances.size());
}

std::optional<double> radius(const BirdList& birds, const Offsets& offsets) {
  double sum = 0;
  for (std::size_t bird = 0; bird < birds.size(); ++bird) sum += length(offsets[bird]);
  return mean(sum, birds.size());
}

Matrix3d covariance(const Offsets& offsets, std::size_t count) {
  const double share = 1 / static_cast<double>(count);
  Vector3d center{};  // the mean offset from a circular mean is not 0
  for (std::size_t bird = 0; bird < count; ++bird) {
    const Vector3d offset = offsets[bird];
    for (int axis = 0; axis < 3; ++axis) center[axis] += offset[axis] * share;
  }
  Matrix3d matrix{};
  for (std::size_t bird = 0; bird < count; ++bird) {
    const Vector3d offset = offsets[bird];
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        matrix[i][j] += (offset[i] - center[i]) * (offset[j] - center[j]) * share;
      }
    }
  }
  return matrix;
}

std::optional<double> elongation(const BirdList& birds, const Offsets& offsets) {
  if (birds.size() == 0) return std::nullopt;
  const auto axes = principal_axes(covariance(offsets, birds.size()));
  const double largest = axes[0].variance;
  const double smallest = axes[birds.dimensions - 1].variance;
  // Undefined for a line, or in 3D a plane, whose only thickness is rounding error.
  const auto [low, high] = std::ranges::minmax(birds.positions);
  const double rounding = double{std::max(-low, high)} * std::numeric_limits<float>::epsilon();
  if (smallest <= std::max(rounding * rounding, largest * 1e-12)) return std::nullopt;
  return std::sqrt(largest / smallest);
}

void add_shape(Measures& measures, const Group& group, std::size_t bird_count,
               const MeasureSpace& space) {
  const Extents extents = extents_of(group);
  const std::optional<BirdTree> tree = BirdTree::of(group.birds, space.wrap_size);
  std::optional<double> share;
  if (!group.positions.empty())
    share = mean(static_cast<double>(group.positions.size()), bird_count);
  measures.insert(measures.end(),
                  {{"shape_thickness", extents.thickness},
                   {"shape_width", extents.width},
                   {"shape_length", extents.length},
                   {"shape_polarization", polarization(group.birds)},
                   {"shape_share", share},
                   {"shape_spacing", tree ? spacing(*tree, space.stop) : std::nullopt},
                   {"shape_speed", mean_speed(group.birds)},
                   {"shape_upright", extents.upright}});
}

void add_correlation(Measures& measures, const Group& group) {
  const Correlation correlation = correlation_of(group);
  measures.push_back({"correlation_length", correlation.length});
  measures.push_back({"correlation_flock_length", correlation.flock_length});
}

}  // namespace

std::optional<double> polarization(const BirdList& birds) {
  Resultant headings;
  for (std::size_t bird = 0; bird < velocity_count(birds); ++bird) {
    const Vector3d velocity = row_of(birds.velocities, birds.dimensions, bird);
    headings.add(velocity, length(velocity));
  }
  return headings.mean_length();
}

std::optional<double> mean_speed(const BirdList& birds) {
  double sum = 0;
  std::size_t count = 0;
  for (std::size_t bird = 0; bird < velocity_count(birds); ++bird) {
    const double speed = length(row_of(birds.velocities, birds.dimensions, bird));
    if (std::isnan(speed)) continue;
    sum += speed;
    ++count;
  }
  return mean(sum, count);
}

Measures measure_birds(const BirdList& birds, const MeasureSpace& space) {
  const Offsets offsets(birds, space);
  const std::optional<BirdTree> tree = BirdTree::of(birds, space.wrap_size);
  // Before the groups, so that the arrays of both are not in memory at once.
  const std::optional<double> nearest = tree ? spacing(*tree, space.stop) : std::nullopt;
  const Groups groups = tree ? find_groups(*tree, space.group_radius, space.stop) : Groups{};
  Measures measures{{"polarization", polarization(birds)},
                    {"milling", milling(birds, offsets)},
                    {"spacing", nearest},
                    {"radius", radius(birds, offsets)},
                    {"elongation", elongation(birds, offsets)},
                    {"groups", tree ? std::optional<double>(groups.count) : std::nullopt},
                    {"mean_speed", mean_speed(birds)}};
  if (!space.shape && !space.correlation) return measures;
  const Group group = largest_group(birds, groups, space.wrap_size);
  if (space.shape) add_shape(measures, group, birds.size(), space);
  if (space.correlation) add_correlation(measures, group);
  return measures;
}

}  // namespace volery::core
