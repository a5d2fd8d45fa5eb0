// The order of `vicsek`, against figures from a separate all-pairs program with other random
// numbers.
#include <gtest/gtest.h>

#include <numbers>

#include "measure/measures.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

constexpr int kVicsekSeeds = 4;
constexpr double kTurn = 2 * std::numbers::pi;

// The mean of this power of the polarization, over the seeds and 2,000 steps after the first.
double mean_order(const std::string& keys, int power = 1, int first_steps = 1500) {
  constexpr int kSteps = 2000;
  double sum = 0;
  BirdList birds;
  for (int seed = 1; seed <= kVicsekSeeds; ++seed) {
    World world = built_in("vicsek", keys + key("seed", seed));
    fly(world, first_steps);
    for (int step = 0; step < kSteps; ++step) {
      fly(world, 1);
      world.read_birds(birds);
      sum += std::pow(polarization(birds).value(), power);
    }
  }
  return sum / (kVicsekSeeds * kSteps);
}

TEST(Vicsek, OrderFallsWithNoiseAsInTheTable) {
  struct Row {
    double noise, order, tolerance;
  };
  for (const Row& row : {Row{0.5, 0.9865, 0.003},
                         {1, 0.945, 0.005},
                         {2, 0.787, 0.02},
                         {3, 0.554, 0.045},
                         {4, 0.263, 0.04},
                         {5, 0.067, 0.01}}) {
    EXPECT_NEAR(mean_order(key("flock.noise", row.noise)), row.order, row.tolerance) << row.noise;
  }
}

// Each step is then a fresh sample, and the mean of 8,000 has a standard error of 1.1%.
TEST(Vicsek, AtFullNoiseTheSquaredOrderIsOneOverTheCount) {
  for (const char* size : {"world.size=[10,10];", "world.size=[5,5,5];"}) {
    for (const int count : {10, 100, 400}) {
      const std::string keys = size + key("flock.count", count) + key("flock.noise", kTurn);
      EXPECT_NEAR(mean_order(keys, 2, 0) * count, 1, 0.045) << keys;
    }
  }
}

TEST(Vicsek, VectorialNoiseEndsTheOrderAbruptly) {
  const std::string keys = R"(flock.count=512; world.size=[16,16]; flock.speed=0.5;
      flock.noise_kind=vectorial; flock.move_with=new;)";
  EXPECT_GT(mean_order(keys + "flock.noise=0.55;"), 0.75);
  EXPECT_LT(mean_order(keys + "flock.noise=0.7;"), 0.12);
}

TEST(Vicsek, NoiseFillsAnArcOrACapEvenly) {
  const Birds alike(20'000, Bird{{1, 1}, {0.03, 0}});
  for (const bool flat : {true, false}) {
    const std::string keys = flat ? "" : "world.size=[5,5,5];";
    Xyz mean;
    double widest = 0;
    for (const Bird& bird :
         birds_after(built_in("vicsek", keys + "flock.noise=2; flock.view_radius=0;", alike), 1)) {
      mean += bird.velocity.unit() * (1.0 / 20'000);
      widest = std::max(widest, std::acos(bird.velocity.unit().x));
    }
    EXPECT_NEAR(widest, 1, 1e-3);
    EXPECT_NEAR(mean.x, flat ? std::sin(1) : (1 + std::cos(1)) / 2, 0.004);
    EXPECT_LT(std::hypot(mean.y, mean.z), 0.015);
  }
}

}  // namespace
}  // namespace volery::test
