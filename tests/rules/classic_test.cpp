// What `classic` does, against figures from a separate all-pairs program with other random numbers.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/worlds.hpp"

namespace volery::test {
namespace {

// The median of this many falls outside the true quartiles about once in 2,000 tries.
constexpr int kSeeds = 41;

// The reference's quartiles; where it gives only a median, a band around that.
struct Band {
  const char* measure;
  double low, high;
  int rank = kSeeds / 2;
};

void expect_medians(const std::string& keys, const std::vector<Band>& bands, int steps = 600) {
  std::vector<std::vector<double>> values(bands.size());
  for (int seed = 1; seed <= kSeeds; ++seed) {
    World world = classic(keys + key("seed", seed));
    fly(world, steps);
    for (std::size_t i = 0; i < bands.size(); ++i) {
      values[i].push_back(measured(world, bands[i].measure));
    }
  }
  for (std::size_t i = 0; i < bands.size(); ++i) {
    std::ranges::sort(values[i]);
    EXPECT_GE(values[i][bands[i].rank], bands[i].low) << bands[i].measure;
    EXPECT_LE(values[i][bands[i].rank], bands[i].high) << bands[i].measure;
  }
}

TEST(Classic, StartsInDisorder) { expect_medians("", {{"polarization", 0.05, 0.11}}, 0); }

TEST(Classic, OrderEmerges) {
  expect_medians("", {{"polarization", 0.46, 0.79}, {"spacing", 25.2, 25.6}, {"groups", 4, 6}});
}

TEST(Classic, OrderKeepsGrowing) { expect_medians("", {{"polarization", 0.83, 0.99}}, 3600); }

TEST(Classic, WithMoreAlignmentTheyLineUp) {
  expect_medians("flock.alignment=3; flock.view_radius=120;", {{"polarization", 0.87, 0.99}});
}

TEST(Classic, WithoutAlignmentEachKeepsItsOwnCourse) {
  expect_medians("flock.alignment=0;", {{"polarization", 0.06, 0.14}});
}

TEST(Classic, WithoutSeparationTheyStackIntoPoints) {
  expect_medians("flock.separation=0;", {{"spacing", 0.10, 1.31}});
}

TEST(Classic, WithoutCohesionTheyDriftApart) {
  expect_medians("flock.cohesion=0;", {{"spacing", 36, 40}, {"groups", 9, 14}});
}

TEST(Classic, CohesionPullsThemIn) {
  expect_medians("flock.cohesion=3; flock.view_radius=400;", {{"radius", 0, 1}});
  expect_medians("flock.cohesion=0; flock.view_radius=400;", {{"radius", 310, 370}});
}

TEST(Classic, WeakSeparationMakesABlackHole) {
  expect_medians("flock.cohesion=3; flock.separation=0.2; flock.view_radius=400;",
                 {{"radius", 16.1, 18.7}});
}

TEST(Classic, AShortViewMakesManySmallFlocks) {
  expect_medians("flock.view_radius=35;", {{"groups", 12, 15}});
}

// Only a little over half of all seeds end in one group, too few for this many to settle the
// median. So it is the lower quartile that must be 1.
TEST(Classic, WithALongViewAllMoveAsOne) {
  expect_medians("flock.view_radius=200;",
                 {{"polarization", 0.95, 1}, {"groups", 1, 2}, {"groups", 1, 1, kSeeds / 4}});
}

// Neither the start nor the search may favor a direction, or the grid's four.
TEST(Cases, Drift) {
  constexpr int kRuns = 200;
  Xyz mean_heading;
  double fourfold = 0;
  for (int seed = 1; seed <= kRuns; ++seed) {
    Xyz sum;
    const std::string keys = "world.size=[500,500]; flock.count=50;" + key("seed", seed);
    for (const Bird& bird : birds_after(classic(keys), 500)) sum += bird.velocity.unit();
    mean_heading += sum.unit() * (1.0 / kRuns);
    fourfold += std::cos(4 * std::atan2(sum.y, sum.x)) / kRuns;
  }
  EXPECT_LT(mean_heading.length(), 0.2);
  EXPECT_LT(std::abs(fourfold), 0.2);
}

// The largest gap between the values' distribution and an even one on [low, high]. For 4,000 even
// draws it passes 0.04 about once in 200,000 tries.
template <class Value>
double unevenness(const Birds& birds, double low, double high, Value value_of) {
  std::vector<double> shares;
  for (const Bird& bird : birds) shares.push_back((value_of(bird) - low) / (high - low));
  std::ranges::sort(shares);
  double gap = 0;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const double even = static_cast<double>(i) / static_cast<double>(shares.size());
    gap = std::max(gap, std::abs(shares[i] - even));
  }
  return gap;
}

TEST(Start, PositionsHeadingsAndSpeedsAreUniform) {
  const auto heading = [](const Bird& b) { return std::atan2(b.velocity.y, b.velocity.x); };
  for (const char* size : {"world.size=[1200,800];", "world.size=[1200,800,400];"}) {
    const Birds birds = birds_of(classic(std::string("flock.count=4000;") + size));
    EXPECT_LT(unevenness(birds, 0, 1200, [](const Bird& b) { return b.position.x; }), 0.04);
    EXPECT_LT(unevenness(birds, 0, 800, [](const Bird& b) { return b.position.y; }), 0.04);
    EXPECT_LT(unevenness(birds, 60, 260, [](const Bird& b) { return b.velocity.length(); }), 0.04);
    EXPECT_LT(unevenness(birds, -3.1416, 3.1416, heading), 0.04);
  }
  const Birds birds = birds_of(classic("flock.count=4000; world.size=[1200,800,400];"));
  EXPECT_LT(unevenness(birds, 0, 400, [](const Bird& b) { return b.position.z; }), 0.04);
  EXPECT_LT(unevenness(birds, -1, 1, [](const Bird& b) { return b.velocity.unit().z; }), 0.04);
}

TEST(Start, ABallIsFilledEvenly) {
  for (const int dimensions : {2, 3}) {
    const Xyz center{100, 200, dimensions == 3 ? 300.0 : 0};
    const Birds birds = birds_of(classic("flock.count=4000; flock.start_radius=50;" +
                                         key("world.size", {900, 900, 900}, dimensions) +
                                         key("flock.start_position", center, dimensions)));
    const auto share_nearer = [&](const Bird& bird) {
      return std::pow((bird.position - center).length() / 50, dimensions);
    };
    EXPECT_LT(unevenness(birds, 0, 1, share_nearer), 0.04);
  }
}

}  // namespace
}  // namespace volery::test
