#include "math/functions.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace volery::core {
namespace {

constexpr double kFewUnits = 4 * std::numeric_limits<double>::epsilon();
constexpr long double kLongTau = 2 * std::numbers::pi_v<long double>;

TEST(Functions, CosineAndSineMatchTheCLibrary) {
  for (int i = -30'000; i <= 30'000; ++i) {
    const double turns = i / 9973.0;
    const CosSin ours = cos_sin_of_turns(turns);
    ASSERT_NEAR(ours.cos, std::cos(turns * kLongTau), kFewUnits) << turns;
    ASSERT_NEAR(ours.sin, std::sin(turns * kLongTau), kFewUnits) << turns;
  }
}

TEST(Functions, QuarterTurnsAreExact) {
  constexpr CosSin kQuarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (const double whole : {-1e9, -1.0, 0.0, 7.0}) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      const CosSin ours = cos_sin_of_turns(whole + quarter / 4.0);
      EXPECT_EQ(ours.cos, kQuarters[quarter].cos);
      EXPECT_EQ(ours.sin, kQuarters[quarter].sin);
    }
  }
}

TEST(Functions, AnglesMatchTheCLibraryAtAnyScale) {
  for (const double scale : {1e-200, 1.0, 1e200}) {
    for (int x = -60; x <= 60; ++x) {
      for (int y = -60; y <= 60; ++y) {
        const auto exact = static_cast<double>(std::atan2(y * 1.0L, x * 1.0L) / kLongTau);
        ASSERT_NEAR(turns_of(x * scale, y * scale), exact, kFewUnits * std::abs(exact))
            << x << ", " << y;
      }
    }
  }
}

TEST(Functions, CubeRootMatchesTheCLibrary) {
  for (int i = -6000; i <= 6000; ++i) {
    const double x = std::pow(10, i * 0.0499);
    ASSERT_NEAR(cube_root(x) / std::cbrt(x), 1, kFewUnits) << x;
  }
  EXPECT_EQ(cube_root(0), 0);
  EXPECT_EQ(cube_root(27), 3);
}

}  // namespace
}  // namespace volery::core
