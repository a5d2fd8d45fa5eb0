// Fields, obstacles and hunters turn the birds of `vicsek` and `couzin`, and leave their speed
// alone.
#include <gtest/gtest.h>

#include <algorithm>

#include "support/worlds.hpp"

namespace volery::test {
namespace {

struct Case {
  const char* scene;
  int dimensions;
  double step;  // the length of one
};

void PrintTo(const Case& value, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << value.scene << value.dimensions << "D";
}

// A bird starts 60 steps short of the origin, and flies toward it a little off center.
class Turning : public testing::TestWithParam<Case> {
 protected:
  static std::string at(std::string_view name, double x, double y = 0) {
    return key(name, Xyz{x, y} * GetParam().step, GetParam().dimensions);
  }
  static std::string length(std::string_view name, double steps) {
    return key(name, steps * GetParam().step);
  }

  // The first bird's positions, in lengths of a step.
  static std::vector<Xyz> track(const std::string& keys, int steps, Birds birds = {}) {
    const Case& model = GetParam();
    birds.insert(birds.begin(), Bird{{-60, 1}, {1, 0}});
    for (Bird& bird : birds) bird.position = bird.position * model.step;
    World world = built_in(model.scene,
                           "world.edges=open; flock.noise=0;" +
                               key("world.size", {50, 50, 50}, model.dimensions) + keys,
                           birds);
    const double speed = world.scene().species[0].speed;
    std::vector<Xyz> positions;
    for (int step = 0; step < steps; ++step) {
      fly(world, 1);
      const Bird bird = birds_of(world).front();
      EXPECT_NEAR(bird.velocity.length(), speed, 1e-5 * speed);
      positions.push_back(bird.position * (1 / model.step));
    }
    return positions;
  }

  static double nearest(const std::vector<Xyz>& positions) {
    return std::ranges::min(positions, {}, &Xyz::length).length();
  }
};

TEST_P(Turning, ARepelFieldTurnsABirdAway) {
  EXPECT_LT(nearest(track("", 120)), 1.5);
  EXPECT_GT(nearest(track(at("fields.f.position", 0) + length("fields.f.radius", 40), 120)), 20);
}

TEST_P(Turning, AnAttractFieldKeepsABirdCircling) {
  const std::vector<Xyz> positions = track(
      "fields.f.kind=attract;" + at("fields.f.position", 0) + length("fields.f.radius", 150), 900);
  EXPECT_GT(nearest(positions), 15);
  EXPECT_LT(std::ranges::max(positions, {}, &Xyz::length).length(), 75);
}

TEST_P(Turning, WindTurnsABirdDownwind) {
  const std::vector<Xyz> positions =
      track("fields.f.kind=wind;" + at("fields.f.direction", 0, 1), 300);
  EXPECT_GT((positions[299] - positions[298]).y, 0.99);
}

TEST_P(Turning, ABirdGoesAroundAnObstacleWithoutTouchingIt) {
  const std::vector<Xyz> positions =
      track(at("obstacles.o.position", 0) + length("obstacles.o.radius", 12), 200);
  EXPECT_GT(nearest(positions), 13);
  EXPECT_GT(positions.back().x, 0);
}

TEST_P(Turning, AHunterClosesInAndItsPreyFlees) {
  const Birds other{{{0, 30}, {0, 1}, "other"}};
  const std::string keys = "species.other.noise=0;";
  EXPECT_GT(track(keys + "flock.chases=[other];", 60, other).back().y, 25);
  const Birds head_on{{{0, 0}, {-1, 0}, "other"}};
  EXPECT_NEAR(track(keys, 50, head_on).back().y, 1, 1e-3);
  EXPECT_GT(track(keys + "flock.flees=[other];", 50, head_on).back().y, 10);
}

INSTANTIATE_TEST_SUITE_P(Models, Turning,
                         testing::Values(Case{"vicsek", 2, 0.03}, Case{"vicsek", 3, 0.03},
                                         Case{"mill", 2, 0.3}, Case{"mill", 3, 0.3}));

}  // namespace
}  // namespace volery::test
