#include "fit/response.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>

namespace volery::core {
namespace {

// Vectors too are matrices of one column, which halves the time to compile.
using Matrix = Eigen::MatrixXd;
using Eigen::Index;

Matrix column_of(const Numbers& numbers) {
  return Eigen::Map<const Matrix>(numbers.data(), std::ssize(numbers), 1);
}

Matrix matrix_of(const SquareMatrix& rows) {
  Matrix matrix(rows.size(), rows.size());
  for (Index row = 0; row < matrix.rows(); ++row) {
    for (Index column = 0; column < matrix.cols(); ++column)
      matrix(row, column) = rows[row][column];
  }
  return matrix;
}

Numbers numbers_of(const Matrix& column) { return {column.data(), column.data() + column.size()}; }

SquareMatrix rows_of_symmetric(const Matrix& symmetric) {
  SquareMatrix rows;
  for (Index row = 0; row < symmetric.rows(); ++row) rows.push_back(numbers_of(symmetric.col(row)));
  return rows;
}

Matrix transposed(const Matrix& matrix) { return matrix.transpose(); }
Matrix times(const Matrix& a, const Matrix& b) { return a.lazyProduct(b); }
Matrix solve(const Matrix& symmetric, const Matrix& right) { return symmetric.llt().solve(right); }
Matrix inverse_of(const Matrix& symmetric) {
  return solve(symmetric, Matrix::Identity(symmetric.rows(), symmetric.rows()));
}
// Its squared length in standard deviations.
double squared_distance(const Matrix& offset, const Matrix& covariance) {
  return times(transposed(offset), solve(covariance, offset))(0, 0);
}

// statistics = at_center + slopes · (point − center) + noise
struct Response {
  Matrix at_center, slopes;
  Matrix noise;  // its covariance

  Matrix at(const Matrix& offset) const { return at_center + times(slopes, offset); }
};

// A column for each flight.
struct Samples {
  Matrix inputs;  // 1, then the offsets from the center, then perhaps their squares
  Matrix outputs;

  Samples(const Cloud& cloud, std::span<const FlownPoint> flights, const FlownPoint* left_out,
          bool with_squares) {
    const Index coordinates = std::ssize(cloud.center);
    const Index count = std::ssize(flights) - (left_out != nullptr ? 1 : 0);
    inputs = Matrix::Ones(1 + coordinates * (with_squares ? 2 : 1), count);
    outputs.resize(std::ssize(flights.front().statistics), count);
    Index column = 0;
    for (const FlownPoint& flight : flights) {
      if (&flight == left_out) continue;
      for (Index row = 0; row < coordinates; ++row) {
        const double offset = flight.point[row] - cloud.center[row];
        inputs(1 + row, column) = offset;
        if (with_squares) inputs(1 + coordinates + row, column) = offset * offset;
      }
      outputs.col(column++) = column_of(flight.statistics);
    }
  }

  // By least squares, with a column for each input.
  Matrix coefficients() const {
    Matrix products = times(inputs, transposed(inputs));
    // A whole number may have had only one or two values.
    for (Index row = 1; row < products.rows(); ++row)
      products(row, row) += 1e-9 * products(row, row) + 1e-24;
    return transposed(solve(products, times(inputs, transposed(outputs))));
  }
};

// From all flights but one.
Response regress(const Cloud& cloud, std::span<const FlownPoint> flights,
                 const FlownPoint* left_out) {
  const Samples samples(cloud, flights, left_out, /*with_squares=*/false);
  const auto& [inputs, outputs] = samples;
  const Index coordinates = inputs.rows() - 1;
  const Index count = inputs.cols();
  const Matrix fitted = samples.coefficients();
  const Matrix errors = outputs - times(fitted, inputs);
  const auto freedom = static_cast<double>(count - coordinates - 1);
  Response response{fitted.leftCols(1), fitted.rightCols(coordinates),
                    times(errors, transposed(errors)) / freedom};
  // Few flights give poor correlations, so these are shrunk. No statistic is trusted past the
  // precision of the floats that it comes from.
  const double kept = freedom / (freedom + 0.5 * static_cast<double>(outputs.rows()));
  for (Index row = 0; row < outputs.rows(); ++row) {
    const double variance = response.noise(row, row);
    for (Index other = 0; other < outputs.rows(); ++other) response.noise(row, other) *= kept;
    response.noise(row, row) = variance + std::pow(1e-4 * fitted(row, 0), 2) + 1e-30;
  }
  return response;
}

// Generalized least squares. A slight pull toward the center decides what the statistics leave
// open.
struct Equations {
  Matrix left, right;

  Equations(const Response& response, const Matrix& noise, const Matrix& pull,
            const Matrix& target) {
    const Matrix weighted = transposed(solve(noise, response.slopes));
    left = times(weighted, response.slopes) + pull;
    right = times(weighted, target - response.at_center);
  }

  void fix(Index coordinate, double value) {
    for (Index other = 0; other < left.rows(); ++other) {
      right(other, 0) -= left(other, coordinate) * value;
      left(other, coordinate) = left(coordinate, other) = 0;
    }
    left(coordinate, coordinate) = 1;
    right(coordinate, 0) = value;
  }
};

// Holds at its bound each coordinate that would pass one, the farthest first.
Matrix solve_within_bounds(Equations equations, const Numbers& center, const Numbers& grains) {
  Matrix offset = solve(equations.left, equations.right);
  for (std::size_t round = 0; round < 2 * center.size(); ++round) {
    Index worst = -1;
    double farthest = 1e-12;
    double allowed = 0;
    for (Index index = 0; index < offset.rows(); ++index) {
      const double wanted = center[index] + offset(index, 0);
      double nearest = std::clamp(wanted, 0.0, 1.0);
      if (grains[index] > 0) nearest = grains[index] * std::round(nearest / grains[index]);
      if (std::abs(nearest - wanted) <= farthest) continue;
      worst = index;
      farthest = std::abs(nearest - wanted);
      allowed = nearest;
    }
    if (worst < 0) break;
    equations.fix(worst, allowed - center[worst]);
    offset = solve(equations.left, equations.right);
  }
  return offset;
}

// A statistic that the model cannot reach loses weight, as in Huber's estimator. Returns the noise
// that stands for those weights.
Matrix noise_with_misfit(const Response& response, const Matrix& misses) {
  constexpr double kChance = 2.5;  // standard deviations
  Matrix noise = response.noise;
  for (Index row = 0; row < noise.rows(); ++row)
    noise(row, row) *=
        std::max(1.0, std::abs(misses(row, 0)) / (kChance * std::sqrt(noise(row, row))));
  return noise;
}

// Twice as wide as the error, so that slopes stand out from noise, and wide enough to go on as far
// as it has just moved.
Matrix next_covariance(const Matrix& last, const Matrix& error, const Matrix& move,
                       const Numbers& grains) {
  constexpr double kWidest = 0.3;
  constexpr double kNarrowest = 2e-4;
  Matrix wanted = 4 * error + last / 36;
  wanted += times(move, transposed(move)) / 2;
  for (Index row = 0; row < wanted.rows(); ++row) wanted(row, row) += kNarrowest * kNarrowest;
  Matrix precision = inverse_of(wanted);
  for (Index row = 0; row < wanted.rows(); ++row) precision(row, row) += 1 / (kWidest * kWidest);
  Matrix next = inverse_of(precision);
  for (Index row = 0; row < next.rows(); ++row)
    next(row, row) = std::max(next(row, row), 0.25 * grains[row] * grains[row]);
  return next;
}

}  // namespace

Numbers solve_symmetric(const SquareMatrix& matrix, const Numbers& right) {
  return numbers_of(solve(matrix_of(matrix), column_of(right)));
}

Numbers Cloud::point_from(const Numbers& normals) const {
  const Matrix root = matrix_of(covariance).llt().matrixL();
  return numbers_of(column_of(center) + times(root, column_of(normals)));
}

Match match_statistics(const Cloud& cloud, std::span<const FlownPoint> flights, const Numbers& real,
                       const Numbers& grains) {
  constexpr double kFarthestMove = 4;  // beyond the flights, the response is a guess
  const Matrix center = column_of(cloud.center);
  const Matrix spread = matrix_of(cloud.covariance);
  const Matrix pull = 0.1 * inverse_of(spread);
  const Matrix target = column_of(real);
  Response response = regress(cloud, flights, nullptr);
  // A plane through a curved response misses it at the center, which would bias the match.
  if (flights.size() >= 8 * cloud.center.size())
    response.at_center = Samples(cloud, flights, nullptr, true).coefficients().leftCols(1);
  Matrix noise = response.noise;
  Matrix move;
  Matrix misses;
  for (int round = 0; round < 6; ++round) {
    if (round > 0) noise = noise_with_misfit(response, misses);
    move = solve_within_bounds({response, noise, pull, target}, cloud.center, grains);
    misses = target - response.at(move);
  }

  // Each flight stands in for the real tracks in turn, and its known point shows the error.
  Matrix error = Matrix::Zero(spread.rows(), spread.rows());
  double mean_square = std::numeric_limits<double>::min();
  double greatest_square = 0;
  const auto count = static_cast<double>(flights.size());
  for (const FlownPoint& flight : flights) {
    const Response others = regress(cloud, flights, &flight);
    const Matrix statistics = column_of(flight.statistics);
    const Equations equations(others, others.noise + (noise - response.noise), pull, statistics);
    const Matrix found = solve(equations.left, equations.right);
    const Matrix miss = center + found - column_of(flight.point);
    error += times(miss, transposed(miss)) / count;
    const double square = squared_distance(statistics - others.at(found), others.noise);
    mean_square += square / count;
    greatest_square = std::max(greatest_square, square);
  }

  const double distance = std::sqrt(squared_distance(move, spread));
  if (distance > kFarthestMove) move *= kFarthestMove / distance;
  Match match{.point = numbers_of(center + move),
              .covariance = rows_of_symmetric(error),
              .move = distance,
              .misfit = std::sqrt(squared_distance(misses, response.noise) / mean_square),
              .greatest_misfit = std::sqrt(greatest_square / mean_square),
              .expected = numbers_of(response.at(move))};
  for (double& coordinate : match.point) coordinate = std::clamp(coordinate, 0.0, 1.0);
  for (Index row = 0; row < noise.rows(); ++row)
    match.spreads.push_back(std::sqrt(response.noise(row, row)));
  match.next = {match.point, rows_of_symmetric(next_covariance(spread, error, move, grains))};
  return match;
}

}  // namespace volery::core
