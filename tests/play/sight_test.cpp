// The camera and the framing keep birds in the picture, and what a visitor adds stays with them.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "frame/theme.hpp"
#include "play/controls.hpp"
#include "play/visit.hpp"
#include "scene/built_in.hpp"

namespace volery::test {
namespace {

constexpr Window kDesk{640, 400};

// Outlines of birds that reach into so much of the picture. Dust is translucent.
int birds_painted(Visit& visit, Pixel free = {640, 400}) {
  const Figures& birds = visit.session.paint(visit.world, 0).birds;
  int count = 0;
  auto start = birds.points.begin();
  for (const Figure& figure : birds.figures) {
    const auto end = birds.points.begin() + birds.contour_ends[figure.contours_end - 1];
    const bool shows = std::any_of(std::exchange(start, end), end, [&](const Pixel& at) {
      return at.x > 0 && at.y > 0 && at.x < free.x && at.y < free.y;
    });
    if (shows && figure.color >> 24 == 255) ++count;
  }
  return count;
}

int fewest_painted(Visit& visit, int steps, Pixel free = {640, 400}) {
  int fewest = birds_painted(visit, free);
  for (int step = 0; step < steps; ++step) {
    visit.step(1);
    fewest = std::min(fewest, birds_painted(visit, free));
  }
  return fewest;
}

TEST(Sight, NewBirdsJoinAFlockThatHasTraveled) {
  Visit visit(built_in_script("school"), kDesk);
  visit.step(300);
  const std::string before = visit.setup_text();
  visit.set_count(400);
  EXPECT_GT(fewest_painted(visit, 100), 300);
  EXPECT_FALSE(visit.scene().species[0].start_position);
  EXPECT_EQ(hash_after(must(World::create(take_of(visit.world))), 400), visit.world.hash());
  visit.set_count(100);
  EXPECT_EQ(visit.setup_text(), before);
}

TEST(Sight, IsTheSameWhereverTheOriginIs) {
  for (const int axes : {2, 3}) {
    const std::string keys = axes == 3 ? kInSpace : "";
    Visit plain(built_in_script("classic", keys), kDesk);
    Visit moved(built_in_script("classic", keys + key("world.origin", {-900, 500, -70}, axes)),
                kDesk);
    for (Visit* const visit : {&plain, &moved}) visit->tap(Tap::predator, {100, 90});
    const Picture& expected = plain.session.paint(plain.world, 0);
    EXPECT_TRUE(std::ranges::equal(moved.session.paint(moved.world, 0).birds.points,
                                   expected.birds.points,
                                   [](Pixel a, Pixel b) { return length(a - b) < 0.05F; }))
        << axes;
  }
}

TEST(Sight, CaughtBirdsAreBackAtTheNextStart) {
  Visit visit(
      built_in_script("classic", "species.hawk.chases=flock; species.hawk.catch_radius=300;"),
      kDesk);
  visit.step(1);
  visit.tap(Tap::predator, {100, 90});
  EXPECT_EQ(visit.scene().species[0].count, 149);
  EXPECT_EQ(visit.session.setup().script().scene.bird_count(), 152);
  visit.set_count(150);
  EXPECT_EQ(visit.scene().species[0].count, 150);
}

TEST(Sight, NewBirdsOfAnySpeciesJoinTheOthers) {
  Visit visit(built_in_script("school", "species.guests.count=0; species.guests.speed=3;"), kDesk);
  visit.step(600);
  for (const std::int64_t count : {10, 30}) {
    visit.set_count(count, "guests");
    EXPECT_FALSE(visit.scene().species[1].start_position);
    const auto fish = birds_of(visit.world, "flock").at(0).position;
    for (const auto& guest : birds_of(visit.world, "guests")) {
      const auto at = guest.position;
      EXPECT_LT(std::hypot(at.x - fish.x, at.y - fish.y, at.z - fish.z), visit.scene().size()[0]);
    }
  }
}

TEST(Sight, ALargeFlockIsShownByASteadySampleThatKeepsSmallSpeciesAndGroups) {
  // Two balls of birds, far apart.
  World world = built_in("classic",
                         "world.size=[4000,1000]; flock.count=12000; flock.start_radius=400;"
                         "flock.start_position=[500,500]; view.color_by=group; species.few.count=9;"
                         "species.few.start_position=[500,500]; species.few.start_radius=100;");
  must(set(world, "flock.start_position=[3000,500]; flock.count=20000;"));
  FrameBuilder frames(2000);
  const auto shown_ids = [&] {
    const Frame& frame = frames.build(WorldSource(world));
    EXPECT_EQ(frame.flocks[1].birds.size(), 9U);
    EXPECT_NEAR(frame.flocks[0].birds_for_each, 10, 0.01);
    std::set<std::uint32_t> ids;
    for (const FrameBird& bird : frame.flocks[0].birds) ids.insert(bird.id);
    return ids;
  };
  const std::set<std::uint32_t> ids = shown_ids();
  EXPECT_NEAR(static_cast<double>(ids.size()), 2000, 150);
  const std::vector<LegendEntry> groups = frames.legend(world.scene());
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_THAT(groups[0].label, testing::MatchesRegex("about 1[12][0-9]{3} birds"));
  fly(world, 1);
  EXPECT_EQ(shown_ids(), ids);
}

TEST(Sight, TheCameraStaysOnBirdsThatScatter) {
  Visit visit(built_in_script("mill"), kDesk);
  for (const float speed : {10.0F, 100.0F, 3.0F}) {
    visit.change(speed_event(visit.scene(), speed));
    EXPECT_GT(fewest_painted(visit, 500), 0) << speed;
  }
}

TEST(Sight, TheCameraStaysOnBirdsAtAnyZoom) {
  for (const auto& [scene, keys] : {std::pair{"falcon", std::string("flock.count=600;")},
                                    {"mill", ""},
                                    {"classic", ""},
                                    {"classic", kInSpace}}) {
    Visit visit(built_in_script(scene, keys), kDesk);
    visit.step(200);
    for (const float zoom : {8.0F, 20.0F}) {
      visit.change(camera_event(visit.scene(), 0, 0, zoom));
      EXPECT_GT(fewest_painted(visit, 400), 0) << scene << " at " << visit.scene().view.zoom;
    }
  }
}

TEST(Sight, ACameraPicksOneOfTwoFlocksAndReturnsOnceThereIsOne) {
  Visit visit(
      built_in_script("classic", "world.edges=open; flock.count=40; flock.start_radius=50;"),
      kDesk);
  visit.change(
      {.set = {{"flock.start_position", {Value::List{{9000.0}, {0.0}}}}, {"flock.count", {80.0}}}});
  EXPECT_GT(fewest_painted(visit, 100), 0);
  visit.step(200);
  EXPECT_GE(birds_painted(visit), 20);
  visit.change({.set = {{"flock.count", {1.0}}}});
  EXPECT_EQ(fewest_painted(visit, 900), 1);
  // The usual camera trails a lone bird by two time constants.
  const auto bird = birds_of(visit.world).at(0);
  EXPECT_NEAR(visit.session.middle()[0], bird.position.x - 1.1 * bird.velocity.x, 1);
}

TEST(Sight, NoBuiltInSceneNeedsTheLookout) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    World world = must(World::create(built_in_script(scene.name)));
    if (!Lookout::is_needed(world.scene())) continue;
    const WorldSource source(world);
    FrameBuilder frames;
    SmoothedPoint usual(source.centroid().value_or(Point{}));
    frames.build(source);
    for (int step = 0; step < (world.bird_count() > 1000 ? 200 : 1500); ++step) {
      must(world.step());
      frames.follow(source);
      usual.approach(source.centroid().value_or(Point{}), world.scene().dt);
      ASSERT_EQ(frames.build(source).camera.target, usual.at(0)) << scene.name << ", " << step;
    }
  }
}

TEST(Sight, ATightFlockNeverHidesUnderThePanel) {
  for (const Pixel covered : {Pixel{250, 0}, Pixel{0, 200}}) {
    Visit visit(built_in_script("classic",
                                "flock.cohesion=3; flock.separation=0.2; flock.view_radius=400;"),
                kDesk);
    visit.session.cover(covered, false);
    EXPECT_GT(fewest_painted(visit, 1500, Pixel{640, 400} - covered), 0);
  }
}

TEST(Sight, AHunterKeepsUpInAnOpenWorld) {
  Visit visit(built_in_script("school"), kDesk);
  visit.step(300);
  visit.session.paint(visit.world, 0);
  visit.tap(Tap::predator, {100, 100});
  visit.step(3000);
  int strikes = 0;
  for (int step = 0; step < 2000; ++step) {
    visit.step(1);
    strikes += static_cast<int>(
        std::ranges::count(visit.world.outcomes(), OutcomeKind::strike, &Outcome::kind));
  }
  EXPECT_GT(strikes, 0);
}

TEST(Sight, AHunterKeepsItsSpeedInProportionAndItsOwnColor) {
  Visit visit(built_in_script("classic", "view.color_by=heading;"), kDesk);
  visit.tap(Tap::predator, {100, 100});
  visit.change(speed_event(visit.scene(), 10));
  EXPECT_FLOAT_EQ(visit.scene().species[1].max_speed, 11.5F);
  FrameBuilder frames;
  const Frame& frame = frames.build(WorldSource(visit.world));
  EXPECT_EQ(rgba(frame.flocks[1].birds.at(0).color), rgba(theme_of(Sky::night).mark));
}

TEST(Sight, ALoneBirdOfACrowdKeepsRoomToFly) {
  Visit visit(built_in_script("crowd"), kDesk);
  const std::string before = visit.setup_text();
  visit.set_count(kRoomyCount);
  const float width = visit.scene().size()[0];
  visit.set_count(1);
  EXPECT_NEAR(visit.scene().size()[0], width, 0.01);
  visit.set_count(30000);
  EXPECT_EQ(visit.setup_text(), before);
}

TEST(Sight, AWorldThatGrowsStaysEvenlyFilled) {
  Visit visit(built_in_script("classic"), kDesk);
  for (const std::int64_t count : {2000, 3000, 5000, 7500, 10000, 20000}) visit.set_count(count);
  const Point half = visit.scene().size() * 0.5F;
  const auto top_left = std::ranges::count_if(birds_of(visit.world), [&](const auto& bird) {
    return bird.position.x < half[0] && bird.position.y < half[1];
  });
  EXPECT_NEAR(static_cast<double>(top_left), 5000, 300);
}

}  // namespace
}  // namespace volery::test
