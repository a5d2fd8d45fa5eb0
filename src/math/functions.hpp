// Elementary functions from + - * / and sqrt alone. The C library's differ between platforms in
// their last bits; these do not, and are good to a few units in the last place of a double.
#pragma once

#include <numbers>

namespace volery::core {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTau = 2 * kPi;

struct CosSin {
  double cos, sin;
};

// Of an angle in whole turns, so that quarter turns are exact.
CosSin cos_sin_of_turns(double turns);

// The angle of (x, y) in turns, from -1/2 to 1/2; 0 for the origin.
double turns_of(double x, double y);

double cube_root(double x);  // of x >= 0

}  // namespace volery::core
