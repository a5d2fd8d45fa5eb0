#include "math/functions.hpp"

#include <algorithm>
#include <cmath>

namespace volery::core {

CosSin cos_sin_of_turns(double turns) {
  const double within = turns - std::floor(turns);
  const double quarters = std::floor(within * 4 + 0.5);
  const double angle = (within - quarters / 4) * kTau;  // at most an eighth of a turn
  double cos = 1;
  double sin = 1;
  for (int order = 16; order > 0; order -= 2) {  // Taylor series, from the inside out
    cos = 1 - cos * angle * angle / (order * (order - 1));
    sin = 1 - sin * angle * angle / (order * (order + 1));
  }
  sin *= angle;
  switch (static_cast<int>(quarters) % 4) {
    case 0: return {cos, sin};
    case 1: return {-sin, cos};
    case 2: return {-cos, -sin};
    default: return {sin, -cos};
  }
}

double turns_of(double x, double y) {
  const double longer = std::max(std::abs(x), std::abs(y));
  if (longer == 0) return 0;
  double slope = std::min(std::abs(x), std::abs(y)) / longer;
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  double series = 0;
  for (int order = 23; order > 0; order -= 2) series = 1.0 / order - series * slope * slope;
  double turns = 4 * slope * series / kTau;
  if (std::abs(y) > std::abs(x)) turns = 0.25 - turns;
  if (x < 0) turns = 0.5 - turns;
  return y < 0 ? -turns : turns;
}

double cube_root(double x) {
  if (x == 0) return 0;
  int exponent = 0;
  std::frexp(x, &exponent);
  double root = std::ldexp(1.0, exponent / 3);
  for (int round = 0; round < 9; ++round) root -= (root - x / (root * root)) / 3;  // Newton
  return root;
}

}  // namespace volery::core
