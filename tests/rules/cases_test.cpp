// Faults that users of other flocking programs ran into, each on a few birds.
#include <gtest/gtest.h>

#include <numbers>

#include "support/worlds.hpp"

namespace volery::test {
namespace {

const std::string kSmall = "world.size=[100,100];";
const std::string kOnlySeparation = "flock.alignment=0; flock.cohesion=0;";
const std::string kOnlyAlignment = "flock.separation=0; flock.cohesion=0;";

Bird after_one_second(const std::string& keys, const Bird& bird) {
  return birds_after(classic(kAnySpeed + "dt=1;" + keys, {bird}), 1).at(0);
}

// Whether a bird in the middle of the world is turned by one at this offset.
bool sees(const std::string& keys, const Xyz& heading, const Xyz& offset) {
  const Xyz middle{50, 50, heading.z == 0 ? 0.0 : 50};
  const Birds pair{{middle, heading}, {middle + offset, {0, 1}}};
  World world = classic(kAnySpeed + kOnlyAlignment + "flock.field_of_view=90;" + keys, pair);
  return birds_after(std::move(world), 1)[0].velocity != heading;
}

bool finite(const Bird& bird) {
  return std::isfinite(bird.position.length()) && std::isfinite(bird.velocity.length());
}

TEST(Cases, Seam) {
  const std::string keys = kSmall + "flock.view_radius=5; flock.separation=0; flock.alignment=0;";
  World across = classic(keys, {{{99, 50}, {0, 60}}, {{1, 50}, {0, 60}}});
  World inside = classic(keys, {{{49, 50}, {0, 60}}, {{51, 50}, {0, 60}}});
  for (int step = 1; step <= 60; ++step) {
    fly(across, 1);
    fly(inside, 1);
    ASSERT_TRUE(step > 1 || birds_of(across)[0].velocity.x > 0);
    for (const int bird : {0, 1}) {
      const Xyz shifted = birds_of(inside)[bird].position + Xyz{50, 0};
      ASSERT_LT(offset_between(birds_of(across)[bird].position, shifted, {100, 100}).length(), 1e-3)
          << "step " << step;
    }
  }
}

TEST(Cases, LandingOnTheEdge) {
  EXPECT_EQ(after_one_second("world.size=[12,10];", {{11, 9}, {3, 1}}).position, (Xyz{2, 0}));
}

TEST(Cases, AHairBelowZero) {
  const double y = after_one_second(kSmall, {{5, 0}, {1, -1e-9}}).position.y;
  EXPECT_GE(y, 0);
  EXPECT_LT(y, 100);
}

TEST(Cases, CellsNarrowerThanTheRadius) {
  World world = classic("world.size=[105,105]; flock.view_radius=10;",
                        {{{99, 5}, {0, 60}}, {{3, 5}, {0, 60}}});
  EXPECT_EQ(measured(world, "mean_neighbors"), 1);
}

TEST(Cases, CountedTwice) {
  World world = classic(kSmall + "flock.count=3; flock.view_radius=100;");
  EXPECT_EQ(measured(world, "mean_neighbors"), 2);
}

TEST(Cases, SeparationCutShort) {
  const Birds after = birds_after(classic("flock.view_radius=2; flock.separation_radius=5;",
                                          {{{50, 50}, {0, 60}}, {{54, 50}, {0, 60}}}),
                                  1);
  EXPECT_LT(after[0].velocity.x, 0);
  EXPECT_GT(after[1].velocity.x, 0);
}

TEST(Cases, ViewTurnedRound) {
  EXPECT_TRUE(sees(kSmall + "flock.view_radius=5;", {1, 0}, {3, 0}));
  EXPECT_FALSE(sees(kSmall + "flock.view_radius=5;", {1, 0}, {-3, 0}));
}

TEST(Cases, ConeShrinksWithPitch) {
  const std::string keys = "world.size=[100,100,100]; flock.view_radius=10;";
  for (const Xyz& aside : {Xyz{1, 0}, Xyz{-1, 0}, Xyz{0, 1}, Xyz{0, -1}}) {
    EXPECT_TRUE(sees(keys, {0, 0, 1}, aside + Xyz{0, 0, 5})) << aside;
    EXPECT_FALSE(sees(keys, {0, 0, 1}, aside * 6 + Xyz{0, 0, 5})) << aside;
  }
}

TEST(Cases, OneSpot) {
  for (const char* more :
       {"", "flock.neighbors=7;", "flock.field_of_view=90;", "world.size=[1200,800,400];"}) {
    World world = classic(kAnySpeed + more, Birds(2, {{5, 5}, {1, 0}}));
    EXPECT_EQ(measured(world, "mean_neighbors"), 1) << more;
    fly(world, 60);
    for (const Bird& bird : birds_of(world)) EXPECT_TRUE(finite(bird)) << more;
    EXPECT_GT(measured(world, "spacing"), 1) << more;
  }
}

TEST(Cases, ASliderAtZero) {
  for (const char* name : {"separation", "alignment", "cohesion", "avoidance", "view_radius",
                           "separation_radius", "min_speed", "max_force", "look_ahead"}) {
    for (const char* search : {"flock.neighbors=0;", "flock.neighbors=7;"}) {
      World world = classic(std::string("world.edges=steer;") + search);
      const std::string slider = std::string("flock.") + name;
      must(set(world, key(slider, 0)));
      fly(world, 10);
      must(world.apply({.remove = {slider}}));
      fly(world, 10);
      ASSERT_EQ(world.bird_count(), 150U);
      for (const Bird& bird : birds_of(world)) ASSERT_TRUE(finite(bird)) << name << ": " << bird;
    }
  }
}

TEST(Cases, AnEmptyMean) {
  for (const char* search : {"flock.neighbors=0;", "flock.neighbors=7;"}) {
    EXPECT_EQ(after_one_second(search, {{5, 5}, {3, -7}}).velocity, (Xyz{3, -7}));
  }
}

TEST(Cases, AnInertRule) {
  const Bird east{{0, 0}, {1, 0}};
  const Bird south{{5, 0}, {0, 1}};
  const Birds after = birds_after(classic(kAnySpeed + kOnlyAlignment, {east, south}), 1);
  const Birds swapped = birds_after(classic(kAnySpeed + kOnlyAlignment, {south, east}), 1);
  EXPECT_GT(after[0].velocity.y, 0);
  EXPECT_EQ(after[0].velocity, (Xyz{after[1].velocity.y, after[1].velocity.x}));
  EXPECT_EQ(after[0].velocity, swapped[1].velocity);
  EXPECT_EQ(after[1].velocity, swapped[0].velocity);
}

TEST(Cases, NoseToNose) {
  for (const double off : {0, 1}) {
    const Birds pair{{{550, 400}, {160, 0}}, {{650, 400 + off}, {-160, 0}}};
    const Birds after = birds_after(classic(kOnlySeparation, pair), 90);
    EXPECT_GT(after[0].position.x, after[1].position.x) << off;
    EXPECT_GT(std::abs(after[0].position.y - after[1].position.y), 10) << off;
    const Birds blind = birds_after(classic(kNoRules, pair), 90);
    EXPECT_EQ(blind[1].position.y - blind[0].position.y, off);
  }
}

TEST(Cases, Wiggle) {
  const double angle = std::numbers::pi / 180;
  const Xyz up{160 * std::cos(angle), -160 * std::sin(angle)};
  World world = classic(kOnlyAlignment, {{{100, 400}, up}, {{100, 430}, {up.x, -up.y}}});
  double before = 2 * std::sin(angle);
  for (int step = 1; step <= 60; ++step) {
    fly(world, 1);
    const Birds birds = birds_of(world);
    const double difference = birds[1].velocity.unit().y - birds[0].velocity.unit().y;
    ASSERT_GT(difference, 0) << "step " << step;
    ASSERT_LT(difference, before) << "step " << step;
    before = difference;
  }
}

TEST(Cases, ACorner) {
  const Bird after = after_one_second(kSmall + "world.edges=bounce;", {{99, 99}, {5, 5}});
  EXPECT_EQ(after.position, (Xyz{96, 96}));
  EXPECT_EQ(after.velocity, (Xyz{-5, -5}));
}

TEST(Ties, BirdsAtRestGetHeadingsOfTheirOwn) {
  for (const char* size : {"world.size=[1200,800];", "world.size=[1200,800,400];"}) {
    const Birds after = birds_after(classic(size, {{{100, 100}}, {{500, 500}}}), 1);
    for (const Bird& bird : after) EXPECT_NEAR(bird.velocity.length(), 60, 1e-3);
    EXPECT_NE(after[0].velocity, after[1].velocity);
  }
}

TEST(Ties, ABirdPushedExactlyBackwardSidestepsToItsRight) {
  const Birds pair{{{100, 400}, {160, 0}}, {{120, 400}, {-160, 0}}};
  const Birds flat = birds_after(classic(kOnlySeparation, pair), 1);
  EXPECT_GT(flat[0].velocity.y, 0);  // y points down
  EXPECT_LT(flat[1].velocity.y, 0);
  const Birds deep = birds_after(classic(kOnlySeparation + "world.size=[900,900,900];", pair), 1);
  EXPECT_LT(deep[0].velocity.y, 0);  // z points up
  EXPECT_GT(deep[1].velocity.y, 0);
}

TEST(Ties, AHeapOnOneSpotComesApart) {
  for (const char* search : {"flock.neighbors=0;", "flock.neighbors=7;"}) {
    World world = classic(search, Birds(100, {{600, 400}, {100, 0}}));
    fly(world, 300);
    EXPECT_GT(measured(world, "spacing"), 10) << search;
  }
}

}  // namespace
}  // namespace volery::test
