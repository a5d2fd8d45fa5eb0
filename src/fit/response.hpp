// The algebra of a fit: how statistics respond to keys, and which keys give the real statistics.
#pragma once

#include <span>
#include <vector>

namespace volery::core {

using Numbers = std::vector<double>;
using SquareMatrix = std::vector<Numbers>;  // a matrix, row by row

// Of a positive definite matrix it reads the lower triangle.
Numbers solve_symmetric(const SquareMatrix& matrix, const Numbers& right);

// A normal distribution of points.
struct Cloud {
  Numbers center;
  SquareMatrix covariance;

  // Turns independent standard normal numbers into one of its points.
  Numbers point_from(const Numbers& normals) const;
};

// A free flight.
struct FlownPoint {
  Numbers point;
  Numbers statistics;
};

struct Match {
  Numbers point;            // within 0 and 1
  SquareMatrix covariance;  // of its error, if the model is right
  double move = 0;          // from the cloud's center, in the cloud's standard deviations
  // The distance of the real statistics from those expected at the point, and the greatest such of
  // any flight. The flights' root mean square is 1.
  double misfit = 0, greatest_misfit = 0;
  Numbers expected{}, spreads{};  // of each statistic, at the point
  Cloud next{};                   // where flights would tell more
};

// The flights' points come from the cloud, and are at least twice as many as their coordinates. A
// coordinate with a grain above 0 takes only its multiples.
Match match_statistics(const Cloud& cloud, std::span<const FlownPoint> flights, const Numbers& real,
                       const Numbers& grains);

}  // namespace volery::core
