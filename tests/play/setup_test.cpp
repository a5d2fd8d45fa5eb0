#include <gmock/gmock.h>

#include <cmath>

#include "play/controls.hpp"
#include "play/visit.hpp"
#include "support/keys.hpp"

namespace volery::test {
namespace {

using testing::ElementsAre;

constexpr Window kWide{640, 360};
constexpr Window kTall{195, 422};
const std::string kRoost =
    "view.fit=area; flock.count=400; flock.start_position=[300,200]; fields.home.kind=roost;"
    "fields.home.position=[600,200]; fields.home.radius=100; fields.home.strength=2;"
    "fields.home.drift=60; obstacles.rock.position=[900,600];";

Visit roost(Window window) { return {built_in_script("classic", kRoost), window}; }

TEST(Fitting, PixelsMakesAUnitAPixel) {
  Visit visit(built_in_script("classic"), kWide);
  EXPECT_THAT(visit.scene().size(), ElementsAre(640, 360, 0));
  EXPECT_TRUE(take_of(visit.world).events.empty()) << "birds start in the fitted world";
  visit.resize(kTall);
  EXPECT_THAT(visit.scene().size(), ElementsAre(195, 422, 0));
  EXPECT_EQ(visit.world.bird_count(), 150);
}

TEST(Fitting, AreaKeepsTheAreaAndMovesThingsInProportion) {
  const Visit visit = roost({100, 600});
  EXPECT_THAT(visit.scene().size(), ElementsAre(400, 2400, 0));
  EXPECT_THAT(visit.scene().fields[0].position, ElementsAre(200, 600, 0));
  EXPECT_THAT(visit.scene().obstacles[0].position, ElementsAre(300, 1800, 0));
  EXPECT_THAT(*visit.scene().species[0].start_position, ElementsAre(100, 600, 0));
  EXPECT_EQ(visit.scene().fields[0].radius, 100);
  EXPECT_EQ(member_of<float>(visit.scene().fields[0], Table::fields, "drift"), 20);
}

TEST(Fitting, LeavesAloneWhatIsFixedInSpaceTimedOrNotAskedFor) {
  Script timed = built_in_script("classic");
  timed.events.push_back({.step = 9, .set = settings_in("flock.cohesion=2;")});
  for (const auto& [script, fit] : {std::pair{built_in_script("classic", "view.fit=fixed;"), true},
                                    {built_in_script("classic", "world.size=[90,70,50];"), true},
                                    {timed, true},
                                    {built_in_script("classic"), false}}) {
    Visit visit(script, kWide, fit);
    visit.resize(kTall);
    EXPECT_EQ(visit.setup_text(), write_script(script));
  }
}

TEST(Fitting, AMovingObstacleFliesOnThroughAResize) {
  Visit visit(built_in_script("classic", kRoost + "obstacles.rock.velocity=[-600,0];"), {600, 400});
  visit.step(60);
  const Point reached = visit.scene().obstacles[0].position;
  visit.resize({100, 600});
  EXPECT_EQ(visit.scene().obstacles[0].position, reached);
  EXPECT_THAT(visit.setup_text(), testing::HasSubstr("position = [300, 1800]"));
}

TEST(Fitting, AMovingObstacleGrowsWithTheCountAndStaysWhereItIs) {
  Visit visit(built_in_script("classic", kRoost + "obstacles.rock.velocity=[-600,0];"), {600, 400});
  visit.step(60);
  const Point reached = visit.scene().obstacles[0].position;
  const core::Setup before = visit.session.setup();
  visit.set_count(4 * kRoomyCount);
  EXPECT_EQ(visit.scene().obstacles[0].position, reached);
  EXPECT_EQ(visit.scene().obstacles[0].radius, 100);
  EXPECT_THAT(visit.setup_text(), testing::HasSubstr("position = [1800, 1200]"));

  must(visit.session.setup().return_to(visit.world, before));
  EXPECT_EQ(visit.scene().obstacles[0].position, reached);
  EXPECT_EQ(visit.scene().obstacles[0].radius, 50);
}

TEST(Fitting, NothingDriftsOverManyResizesAndCounts) {
  Visit visit = roost(kWide);
  visit.tap(Tap::obstacle, {101, 77});
  const std::string before = visit.setup_text();
  for (int round = 1; round <= 40; ++round) {
    visit.resize({97.0 + 7 * round, 401.0 - 3 * round});
    visit.set_count(131 * round);
  }
  visit.resize(kWide);
  visit.set_count(400);
  EXPECT_EQ(visit.setup_text(), before);
}

TEST(Fitting, ASizeThatWasSetOutlastsResizes) {
  Visit visit = roost(kWide);
  visit.change({.set = settings_in("world.size=[1000,900];")});
  visit.resize(kTall);
  EXPECT_THAT(visit.scene().size(), ElementsAre(1000, 900, 0));
}

TEST(Fitting, TheWorldGrowsAboveTwoThousandBirdsAndTheRoostBefore) {
  Visit visit(built_in_script("classic", kRoost), kWide, false);
  const auto home = [&] { return visit.scene().fields[0]; };
  visit.set_count(1600);
  EXPECT_THAT(visit.scene().size(), ElementsAre(1200, 800, 0));
  EXPECT_EQ(home().radius, 200);
  EXPECT_EQ(home().strength, 1);
  visit.set_count(8000);
  EXPECT_THAT(visit.scene().size(), ElementsAre(2400, 1600, 0));
  EXPECT_THAT(home().position, ElementsAre(1200, 400, 0));
  EXPECT_EQ(member_of<float>(home(), Table::fields, "drift"), 120);
  EXPECT_FLOAT_EQ(home().radius, 100 * std::sqrt(20.0F));
  visit.set_count(20);
  EXPECT_THAT(visit.scene().size(), ElementsAre(1200, 800, 0));
  EXPECT_EQ(home().radius, 100);
}

TEST(Fitting, ADensityHoldsAndThingsKeepTheirPlaceInIt) {
  Visit visit(built_in_script("classic",
                              "world.density=0.01; flock.count=96; "
                              "obstacles.rock.position=[30,20]; obstacles.rock.radius=2;"),
              {400, 100});
  visit.set_count(400);
  EXPECT_NEAR(visit.scene().size()[0], 400, 1e-3);
  EXPECT_NEAR(visit.scene().size()[1], 100, 1e-3);
  EXPECT_NEAR(visit.scene().obstacles[0].position[0], 100, 1e-3);
  EXPECT_NEAR(visit.scene().obstacles[0].position[1], 25, 1e-3);
}

TEST(Setups, ARefusedCountChangesNothing) {
  Visit visit = roost(kWide);
  const std::string before = visit.setup_text();
  EXPECT_FALSE(visit.session.setup().set_count(visit.world, "flock", kMaxBirds + 1).ok());
  visit.resize(kWide);
  EXPECT_EQ(visit.setup_text(), before);
}

TEST(Setups, KeepTheVisitorsChangesAndNotTheTimelines) {
  Script script = built_in_script("classic");
  script.events.push_back({.step = 2, .set = settings_in("flock.cohesion=2;")});
  Visit visit(script, kWide);
  visit.step(5);
  visit.change({.set = settings_in("flock.alignment=3;")});
  const Script again = must(visit.session.setup().reseeded(7)).script();
  EXPECT_EQ(again.scene.seed, 7);
  EXPECT_EQ(again.scene.species[0].alignment, 3);
  EXPECT_EQ(again.scene.species[0].cohesion, 0.9F);
  EXPECT_EQ(again.events.size(), 1);
}

TEST(Controls, SpeedSuitsTheModel) {
  Visit boids(built_in_script("classic"), kWide);
  boids.change({.set = speed_settings(boids.scene(), "flock", 26)});
  EXPECT_EQ(boids.scene().species[0].max_speed, 26);
  EXPECT_EQ(boids.scene().species[0].min_speed, 6);
  Visit ravens(built_in_script("ravens"), kWide);
  ravens.change({.set = speed_settings(ravens.scene(), "flock", 14)});
  EXPECT_EQ(ravens.scene().species[0].speed, 14);
}

TEST(Controls, TheCameraGoesRoundForeverAndStopsAtItsOtherEnds) {
  Visit visit(built_in_script("classic", kInSpace), kWide);
  const std::uint64_t hash = visit.world.hash();
  for (int turn = 0; turn < 10; ++turn) visit.change(camera_event(visit.scene(), 100, 30, 2));
  EXPECT_EQ(visit.scene().view.azimuth, -80);
  EXPECT_EQ(visit.scene().view.elevation, 85);
  EXPECT_EQ(visit.scene().view.zoom, 20);
  EXPECT_EQ(visit.world.hash(), hash);
}

}  // namespace
}  // namespace volery::test
