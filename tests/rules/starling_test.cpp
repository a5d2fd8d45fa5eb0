// The starling model, and the floor that the scene `ravens` must clear. Only eyes can say more.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "support/worlds.hpp"

namespace volery::test {
namespace {

World flying(std::string_view scene, const std::string& keys) {
  return must(World::create(built_in_script(scene, keys)));
}

World starlings(const std::string& keys, const Birds& birds) {
  Script script = built_in_script(
      "ravens", "flock.noise=0; flock.turbulence=0; fields.roost.strength=0;" + keys);
  script.birds = list_of(birds, 2);
  return must(World::create(script));
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double median_at_step_600(const std::string& keys, std::string_view measure) {
  std::vector<double> values;
  for (int seed = 1; seed <= 20; ++seed) {
    World world = flying("ravens", keys + key("seed", seed));
    fly(world, 600);
    values.push_back(measured(world, measure));
  }
  return median(values);
}

// Counts how often an angle turns back by a right angle from its last extreme.
class SwingCounter {
 public:
  void add(double heading) {
    if (started_) turned_ += std::remainder(heading - last_, 2 * std::numbers::pi);
    started_ = true;
    last_ = heading;
    const double since = turned_ - extreme_;
    if (since * way_ > 0) {
      extreme_ = turned_;
    } else if (std::abs(since) >= std::numbers::pi / 2) {
      swings_ += way_ != 0 ? 1 : 0;
      way_ = since > 0 ? 1 : -1;
      extreme_ = turned_;
    }
  }
  int swings() const { return swings_; }

 private:
  bool started_ = false;
  double last_ = 0, turned_ = 0, extreme_ = 0;
  int way_ = 0, swings_ = 0;
};

TEST(Ravens, AlignmentMakesTheOrder) {
  EXPECT_GT(median_at_step_600("flock.alignment=3;", "polarization"), 0.75);
  EXPECT_LT(median_at_step_600("flock.alignment=0;", "polarization"), 0.4);
}

TEST(Ravens, CohesionHalvesTheSpacing) {
  EXPECT_LT(median_at_step_600("flock.cohesion=3;", "spacing"),
            median_at_step_600("flock.cohesion=0;", "spacing") / 2);
}

TEST(Ravens, StayOrderedStretchedAndWheelingForFiveMinutes) {
  std::vector<double> order;
  std::vector<double> elongation;
  for (int seed = 1; seed <= 5; ++seed) {
    World world = flying("ravens", key("seed", seed));
    SwingCounter counter;
    for (int second = 0; second < 300; ++second) {
      fly(world, 60);
      order.push_back(measured(world, "polarization"));
      elongation.push_back(measured(world, "elongation"));
      Xyz heading;
      for (const Bird& bird : birds_of(world)) heading += bird.velocity.unit();
      counter.add(std::atan2(heading.y, heading.x));
    }
    EXPECT_GE(counter.swings(), 6) << "seed " << seed;
  }
  EXPECT_GT(median(order), 0.7);
  EXPECT_LT(median(order), 0.97);
  EXPECT_GT(median(elongation), 1.8);
}

TEST(Starling, AloneItFliesStraightAndSettlesOnItsCruise) {
  for (const double start : {0.0, 6.0, 100.0}) {
    const Bird bird = birds_after(starlings("", {{{10, 10}, {start, 0}}}), 600).at(0);
    EXPECT_NEAR(bird.velocity.length(), 10, 1e-3);
    if (start > 0) {
      EXPECT_EQ(bird.velocity.y, 0);
    }
  }
}

TEST(Starling, ItsTurnBuildsUpAndStaysWithinMaxForce) {
  World world = starlings(
      "flock.max_force=15; fields.scare.position=[50,31]; fields.scare.radius=40; "
      "fields.scare.strength=100;",
      {{{50, 30}, {10, 0}}});
  std::vector<double> turns;
  for (int step = 0; step < 30; ++step) {
    const Xyz before = birds_of(world).at(0).velocity;
    fly(world, 1);
    const Xyz change = (birds_of(world).at(0).velocity - before) * 60;
    turns.push_back((change - before.unit() * change.dot(before.unit())).length());
  }
  EXPECT_LT(turns.front(), 4);
  EXPECT_GT(std::ranges::max(turns), 13);
  EXPECT_LE(std::ranges::max(turns), 15.01);
}

TEST(Starling, NoticesANeighborWithinItsReactionTime) {
  // With a look every six steps, the bird with id 0 has its first at once and id 5 its last.
  Birds birds;
  for (int id = 0; id < 6; ++id) birds.push_back({{10.0 + 15 * id, 30}, {10, 0}});
  for (int id = 0; id < 6; ++id) birds.push_back({{13.0 + 15 * id, 30}, {8, 6}});
  World world = starlings("flock.reaction_time=0.1;", birds);
  for (int step = 0; step < 6; ++step) {
    fly(world, 1);
    const Birds now = birds_of(world);
    for (int id = 0; id < 6; ++id)
      EXPECT_EQ(now[id].velocity.y > 0, id <= step) << id << " at " << step;
  }
}

TEST(Starling, BirdsOnOneSpotPart) {
  World world = starlings("", Birds(30, {{50, 30}, {10, 0}}));
  fly(world, 90);
  EXPECT_GT(measured(world, "spacing"), 0.5);
}

// The bank that the painter shows, of each bird by id.
std::vector<double> banks_of(const World& world) {
  const core::Birds& birds = world.flocks()[0].birds;
  std::vector<double> banks(birds.size());
  for (std::size_t slot = 0; slot < birds.size(); ++slot)
    banks[birds.ids()[slot]] = birds.column(birds.layout().memory())[slot];
  return banks;
}

TEST(Starling, AnEscapeRollRunsThroughTheFlockFarBeyondTheHunter) {
  constexpr int kColumns = 20;
  constexpr double kApart = 2;
  Birds birds;
  for (int column = 0; column < kColumns; ++column) {
    for (int row = 0; row < 3; ++row)
      birds.push_back({{20 + kApart * column, 20 + kApart * row}, {0, 10}});
  }
  birds.push_back({{18, 22}, {0, 10}, "falcon"});
  World world = starlings(
      R"(world.edges=open; species.falcon.turbulence=0; flock.separation=0; flock.cohesion=0; flock.field_of_view=270;
                             flock.flees=["falcon"]; flock.flee_radius=3; flock.flee=0.01; species.falcon.noise=0;)",
      birds);
  std::vector<int> rolled_at(kColumns, -1);
  for (int step = 0; step < 240; ++step) {
    fly(world, 1);
    const std::vector<double> banks = banks_of(world);
    for (int column = 0; column < kColumns; ++column) {
      if (rolled_at[column] < 0 && std::abs(banks[3 * column + 1]) > 0.4) rolled_at[column] = step;
    }
  }
  ASSERT_GT(rolled_at.back(), 0);
  EXPECT_TRUE(std::ranges::is_sorted(rolled_at));
  const double speed = kApart * (kColumns - 1) / ((rolled_at.back() - rolled_at.front()) / 60.0);
  EXPECT_GT(speed, 10);  // faster than the birds fly
  EXPECT_LT(speed, 40);
}

}  // namespace
}  // namespace volery::test
