// Each experiment does what its text says, on a wide screen and on a phone.
#include "play/experiments.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "play/visit.hpp"

namespace volery::test {
namespace {

constexpr int kSeeds = 9;
constexpr std::string_view kAllRules = "All three rules";

class Experiments : public testing::TestWithParam<Window> {
 protected:
  static Script script(std::string_view title) {
    const auto found = std::ranges::find(experiments(), title, &Experiment::title);
    if (found == experiments().end()) throw std::runtime_error("no such experiment");
    return must(script_of(*found));
  }

  static double median(std::string_view title, int steps,
                       const std::function<double(World&)>& measure) {
    const core::Setup setup = must(core::Setup::of(script(title), GetParam()));
    std::vector<double> values;
    for (int seed = 1; seed <= kSeeds; ++seed) {
      World world = must(World::create(must(setup.reseeded(seed)).script()));
      fly(world, steps);
      values.push_back(measure(world));
    }
    std::ranges::sort(values);
    return values[kSeeds / 2];
  }

  static double median(std::string_view title, std::string_view measure, int steps = 600) {
    return median(title, steps, [&](World& world) { return measured(world, measure); });
  }
};

INSTANTIATE_TEST_SUITE_P(On, Experiments, testing::Values(Window{1920, 1080}, Window{390, 844}),
                         [](const auto& tried) { return tried.index == 0 ? "Desktop" : "Phone"; });

TEST_P(Experiments, AllThreeRulesMakeFlocks) {
  EXPECT_LE(median(kAllRules, "groups"), 8);
  EXPECT_GT(median(kAllRules, "polarization"), 0.4);
  EXPECT_NEAR(median(kAllRules, "spacing"), 26, 3);
}

TEST_P(Experiments, NoSeparationStacksBirds) { EXPECT_LT(median("No separation", "spacing"), 3); }

TEST_P(Experiments, NoAlignmentLeavesNoOrder) {
  EXPECT_LT(median("No alignment", "polarization"), 0.2);
}

TEST_P(Experiments, NoCohesionDriftsApart) {
  EXPECT_GT(median("No cohesion", "spacing"), 1.3 * median(kAllRules, "spacing"));
  EXPECT_GT(median("No cohesion", "groups"), 1.5 * median(kAllRules, "groups"));
}

TEST_P(Experiments, ShortSightMakesManyFlocks) { EXPECT_GE(median("Short sight", "groups"), 10); }

TEST_P(Experiments, LongSightMovesAsOne) {
  EXPECT_GT(median("Long sight", "polarization"), 0.9);
  EXPECT_EQ(median("Long sight", "groups", 1800), 1);
}

TEST_P(Experiments, TheBlackHoleIsOneTightBall) { EXPECT_LT(median("Black hole", "radius"), 30); }

TEST_P(Experiments, TheLureIsCircled) {
  const auto share_circling = [](World& world) {
    const Field& lure = world.scene().fields.at(0);
    const Birds birds = birds_of(world);
    const auto circles = [&](const auto& bird) {
      const double x = bird.position.x - lure.position[0];
      const double y = bird.position.y - lure.position[1];
      const double around = x * bird.velocity.y - y * bird.velocity.x;
      const double outward = x * bird.velocity.x + y * bird.velocity.y;
      return std::hypot(x, y) < lure.radius / 2 && std::abs(around) > 2 * std::abs(outward);
    };
    return static_cast<double>(std::ranges::count_if(birds, circles)) /
           static_cast<double>(birds.size());
  };
  EXPECT_GT(median("Attract and orbit", 600, share_circling), 0.8);
}

TEST_P(Experiments, TheScatteredFlockFormsAgain) {
  const std::string_view title = "Scatter and re-form";
  EXPECT_EQ(median(title, "groups", 30), 1);
  EXPECT_GT(median(title, "radius", 100), 2 * median(title, "radius", 30));
  EXPECT_LT(median(title, "polarization", 60), 0.3);
  EXPECT_EQ(median(title, "groups", 900), 1);
  EXPECT_GT(median(title, "polarization", 900), 0.9);
}

TEST_P(Experiments, LongTrailsLingerForSeconds) {
  const auto lit_after = [](int steps) {
    Visit visit(script("Long trails"), {GetParam().width / 2, GetParam().height / 2});
    visit.step(steps);
    const Image image = visit.session.paint(visit.world, 0).specks;
    return std::ranges::count_if(image.pixels, [](Rgba pixel) { return pixel >> 24 > 4; });
  };
  EXPECT_GT(lit_after(120), 2 * lit_after(30));
}

TEST_P(Experiments, TwentyBirdsFlyInSmallParties) {
  EXPECT_GE(median("20 birds", "groups"), 4);
  EXPECT_LT(median("20 birds", "mean_neighbors"), median(kAllRules, "mean_neighbors"));
}

TEST_P(Experiments, FourHundredBirdsJoinUp) {
  EXPECT_LE(median("400 birds", "groups"), 5);
  EXPECT_GT(median("400 birds", "mean_neighbors"), 10);
}

}  // namespace
}  // namespace volery::test
