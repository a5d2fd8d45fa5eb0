#include <gmock/gmock.h>

#include <algorithm>

#include "play/controls.hpp"
#include "play/tools.hpp"
#include "play/visit.hpp"
#include "support/keys.hpp"

namespace volery::test {
namespace {

using testing::ElementsAre;

constexpr Window kWindow{640, 360};

Visit visit_to(std::string_view scene, std::string_view keys = "") {
  return {built_in_script(scene, keys), kWindow};
}

const Field& pointer_of(const Visit& visit) {
  const auto& fields = visit.scene().fields;
  return fields.at(std::ranges::find(fields, "pointer", &Field::name) - fields.begin());
}

TEST(Pointer, ScaresWithin110InClassicAndLeavesNothingBehind) {
  Visit visit = visit_to("classic");
  visit.session.touch(Touch::scare, {300, 200});
  visit.step(1);
  EXPECT_EQ(name_of(Table::fields, pointer_of(visit).kind), "repel");
  EXPECT_EQ(pointer_of(visit).radius, 110);
  EXPECT_THAT(pointer_of(visit).position, ElementsAre(300, 200, 0));
  visit.session.touch(Touch::attract, {300, 200});
  visit.step(1);
  EXPECT_EQ(name_of(Table::fields, pointer_of(visit).kind), "attract");
  visit.session.touch(Touch::none, {});
  visit.step(1);
  EXPECT_TRUE(visit.scene().fields.empty());
}

TEST(Pointer, TheRingIsMeasuredOnTheScreenAndShrinksOnAPhone) {
  for (const auto& [window, pixels] : {std::pair{Window{960, 600}, 110}, {Window{390, 844}, 78}}) {
    Visit visit(built_in_script("ravens"), window);
    visit.session.touch(Touch::scare, {100, 100});
    visit.step(1);
    EXPECT_NEAR(pointer_of(visit).radius * window.width / visit.scene().size()[0], pixels, 0.01);
  }
}

TEST(Pointer, MakesAtMostOneEventInAStepAndNoneAtRest) {
  Visit visit = visit_to("classic");
  for (const float x : {10.0F, 20.0F, 30.0F}) visit.session.touch(Touch::scare, {x, 50});
  visit.step(20);
  EXPECT_EQ(take_of(visit.world).events.size(), 1);
}

TEST(Pointer, LeavesAScenesOwnFieldAloneWhileAway) {
  Visit visit = visit_to("classic", "fields.pointer.position=[9,9];");
  visit.step(3);
  EXPECT_EQ(visit.scene().fields.size(), 1);
}

TEST(Pointer, GustsReuseAFewNamesAndNoSetupKeepsThem) {
  Visit visit = visit_to("classic");
  const std::string before = visit.setup_text();
  visit.session.touch(Touch::scare, {50, 50});
  for (int gust = 0; gust < 9; ++gust) {
    visit.tap(Tap::gust, {100, 100});
    visit.step(1);
  }
  std::vector<std::int64_t> starts;
  for (const Field& field : visit.scene().fields) {
    if (name_of(Table::fields, field.kind) == "gust")
      starts.push_back(member_of<std::int64_t>(field, Table::fields, "start_step"));
  }
  EXPECT_THAT(starts, testing::UnorderedElementsAre(5, 6, 7, 8));
  EXPECT_EQ(visit.setup_text(), before);
}

TEST(Tools, ATapPlacesASphereAndAnotherRemovesIt) {
  for (const std::string& keys : {std::string(), kInSpace}) {
    Visit visit = visit_to("classic", keys);
    visit.tap(Tap::obstacle, {280, 170});
    visit.tap(Tap::obstacle, {380, 190});
    ASSERT_EQ(visit.scene().obstacles.size(), 2);
    visit.step(60);  // in 3D the birds, and so the depth under the pointer, move on
    visit.tap(Tap::obstacle, {290, 165});
    ASSERT_EQ(visit.scene().obstacles.size(), 1);
    EXPECT_EQ(visit.scene().obstacles[0].name, "ball_2");
  }
}

TEST(Tools, EveryShapeCanBeRemovedButNotATank) {
  Visit visit = visit_to(
      "classic",
      "world.size=[640,360]; view.fit=fixed; obstacles.tank.position=[320,180]; "
      "obstacles.tank.radius=400; obstacles.tank.inside=true;"
      "obstacles.a.shape=box; obstacles.a.position=[100,100]; obstacles.a.size=[100,20];"
      "obstacles.b.shape=capsule; obstacles.b.position=[300,50]; obstacles.b.end=[500,250];");
  visit.tap(Tap::obstacle, {145, 105});
  visit.tap(Tap::obstacle, {450, 205});
  ASSERT_EQ(visit.scene().obstacles.size(), 1);
  visit.tap(Tap::obstacle, {320, 180});
  EXPECT_EQ(visit.scene().obstacles.size(), 2);
  visit.change(clearing_event(visit.scene()));
  EXPECT_EQ(visit.scene().obstacles.at(0).name, "tank");
}

TEST(Tools, APolygonIsRemovedByItsAreaAndNotByItsNotch) {
  Visit visit =
      visit_to("classic", R"(world.size=[640,360]; view.fit=fixed; obstacles.u.shape=polygon;
      obstacles.u.position=[100,50]; obstacles.u.scale=2;
      obstacles.u.points=[[0,0],[30,0],[30,80],[120,80],[120,0],[150,0],[150,110],[0,110]];)");
  visit.tap(Tap::obstacle, {250, 100});
  ASSERT_EQ(visit.scene().obstacles.size(), 2);
  visit.tap(Tap::obstacle, {130, 240});
  ASSERT_EQ(visit.scene().obstacles.size(), 1);
  EXPECT_EQ(visit.scene().obstacles[0].name, "ball");
}

TEST(Tools, AMeshIsRemovedAfterWhatStandsBeforeItButNeverATerrain) {
  Scene scene =
      built_in_script("classic",
                      kInSpace + R"(obstacles.a.shape=mesh; obstacles.a.position=[400,600,100];
      obstacles.a.vertices=[[0,0,0],[0,-100,0],[0,0,100]]; obstacles.a.triangles=[[0,1,2]];
      obstacles.a.rotation=[0,0,90]; obstacles.a.scale=2; obstacles.ground.shape=terrain;
      obstacles.ground.heights=[[1,1],[1,1]]; obstacles.ground.size=[900,700,50];
      obstacles.b.position=[450,200,150]; obstacles.b.radius=10;)")
          .scene;
  const auto removed_by_tap = [&](const Point& eye, const Point& at) {
    return obstacle_event(scene, {at, 1, 500}, eye).remove;
  };
  using testing::ElementsAre;
  EXPECT_THAT(removed_by_tap({450, 0, 150}, {450, 300, 150}), ElementsAre("obstacles.b"));
  EXPECT_THAT(removed_by_tap({500, 0, 150}, {500, 300, 150}), ElementsAre("obstacles.a"));
  EXPECT_THAT(removed_by_tap({550, 0, 250}, {550, 300, 250}), ElementsAre())
      << "only within its bounds";
  EXPECT_THAT(removed_by_tap({100, 100, 400}, {100, 100, 200}), ElementsAre());
}

TEST(Sessions, TakeNoTableOfTheSceneForOneOfTheirOwn) {
  Visit visit =
      visit_to("classic", R"(obstacles.avoid_me.position=[50,50]; fields.gust_left.kind=gust;
      fields.gust_left.position=[9,9];)");
  const Rectangle headline[] = {{200, 100, 100, 40}};
  visit.session.avoid(visit.world, headline);
  EXPECT_EQ(visit.scene().obstacles.size(), 2);
  visit.session.avoid(visit.world, {});
  ASSERT_EQ(visit.scene().obstacles.size(), 1);
  EXPECT_EQ(visit.scene().obstacles[0].name, "avoid_me");

  visit.tap(Tap::gust, {300, 200});
  const core::Setup taken = core::Setup::taken_over(visit.world);
  ASSERT_EQ(taken.scene().fields.size(), 1);
  EXPECT_EQ(taken.scene().fields[0].name, "gust_left");
}

TEST(Tools, APredatorChasesAFlockThatFleesIt) {
  Visit visit = visit_to("classic");
  visit.tap(Tap::predator, {100, 120});
  const Species& predator = visit.scene().species.at(1);
  EXPECT_THAT(predator.chases, ElementsAre("flock"));
  EXPECT_THAT(visit.scene().species[0].flees, ElementsAre("predator"));
  EXPECT_FLOAT_EQ(predator.max_speed, 260 * 1.15F);
  EXPECT_EQ(birds_of(visit.world, "predator").at(0).position.x, 100);

  visit.tap(Tap::predator, {-50, 900});  // off the world
  EXPECT_EQ(visit.world.bird_count(), 152);
  EXPECT_EQ(visit.session.setup().script().scene.bird_count(), 152);
  visit.change(clearing_event(visit.scene()));
  EXPECT_EQ(visit.world.bird_count(), 150);
}

TEST(Tools, AScenesOwnHunterIsTheOneReleased) {
  Visit visit = visit_to("obstacles");
  visit.tap(Tap::predator, {20, 20});
  ASSERT_EQ(visit.scene().species.size(), 2);
  EXPECT_EQ(visit.scene().species[1].count, 2);
}

TEST(Sessions, InspectFollowsTheNearestBirdUntilItIsGone) {
  Visit visit = visit_to("classic");
  const Xyz at = birds_of(visit.world).at(140).position;
  visit.tap(Tap::inspect, {static_cast<float>(at.x), static_cast<float>(at.y)});
  visit.step(10);
  visit.session.paint(visit.world, 0);
  EXPECT_EQ(visit.session.inspection().value_or(Inspection{}).id, 140);
  visit.set_count(20);
  visit.session.paint(visit.world, 0);
  EXPECT_FALSE(visit.session.inspection());
}

TEST(Sessions, ATakeReplaysAllThatWasDone) {
  for (const auto& [scene, keys] : {std::pair{"ravens", std::string()}, {"classic", kInSpace}}) {
    Visit visit = visit_to(scene, keys);
    for (const Tap tap : {Tap::gust, Tap::obstacle, Tap::predator, Tap::inspect}) {
      const float x = 250 + 9.7F * static_cast<float>(visit.world.steps_taken());
      visit.session.touch(tap == Tap::obstacle ? Touch::attract : Touch::scare, {x, 170});
      visit.tap(tap, {x, 190});
      visit.step(4);
      visit.change(camera_event(visit.scene(), 7, 3, 1.1F));
      visit.resize({x + 300, 400});
    }
    visit.set_count(2500);
    must(visit.session.gust_amid_birds(visit.world));
    visit.step(4);
    const Script take = take_of(visit.world);
    EXPECT_EQ(hash_after(must(World::create(take)), 20), visit.world.hash()) << scene;
  }
}

}  // namespace
}  // namespace volery::test
