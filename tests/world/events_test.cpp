// Changes to a running world, and takes that replay them.
#include <gmock/gmock.h>

#include <limits>

#include "scene/text.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

using testing::HasSubstr;

const Runtime kRecording{.max_take_bytes = 1 << 20};

World with_timeline(std::vector<Event> events, const Runtime& runtime = {}) {
  return must(World::create({built_in_script("classic").scene, {}, std::move(events)}, runtime));
}

void expect_to_replay(const World& world) {
  Script take = take_of(world);
  EXPECT_EQ(take.scene.steps, world.steps_taken());
  const int steps = static_cast<int>(take.scene.steps);
  EXPECT_EQ(hash_after(must(World::create(std::move(take))), steps), world.hash())
      << "after " << steps << " steps";
}

TEST(Events, AParamNamedCountIsNoNumberOfBirds) {
  for (const double count : {-1.0, 1e9}) {
    World world = with_timeline({{.step = 1, .set = {{"flock.params.count", {count}}}}});
    fly(world, 2);
    EXPECT_THAT(world.scene().species[0].params.at("params.count"), testing::ElementsAre(count));
  }
}

TEST(Cases, Ghosts) {
  const Bird stays{{100, 100}, {100, 0}};
  for (const char* search : {"flock.neighbors=0;", "flock.neighbors=7;"}) {
    World world = classic(search, {stays, {{110, 105}, {0, 100}}});
    fly(world, 1);
    must(world.apply({.remove_birds = {1}}));
    const Birds alone = birds_after(classic(search, birds_of(world)), 30);
    EXPECT_EQ(birds_after(std::move(world), 30), alone);
  }
}

TEST(Cases, TheCountSlider) {
  World world = classic("flock.count=100;");
  for (const std::size_t count : {200, 50}) {
    fly(world, 20);
    const Birds before = birds_of(world);
    must(set(world, key("flock.count", static_cast<double>(count))));
    const Birds after = birds_of(world);
    ASSERT_EQ(after.size(), count);
    const bool grew = count > before.size();
    for (const Bird& bird : grew ? before : after) {
      ASSERT_THAT(grew ? after : before, testing::Contains(bird));
    }
  }
}

TEST(Events, IdsAreNeverReusedUntilAllBirdsAreReplaced) {
  World world = classic("flock.count=3;");
  const BirdList one = list_of({{{5, 5}, {60, 0}}}, 2);
  must(world.apply({.remove_birds = {2}, .add_birds = one}));
  EXPECT_EQ(birds_of(world).back().id, 3U);
  must(set(world, "flock.count=0;"));
  must(set(world, "flock.count=1;"));
  EXPECT_EQ(birds_of(world).at(0).id, 4U);
  must(world.apply({.birds = one}));
  EXPECT_EQ(birds_of(world).at(0).id, 0U);
  EXPECT_EQ(world.scene().bird_count(), 1);
}

TEST(Events, ApplyWholeOrNotAtAll) {
  const auto list = [](const Bird& bad) { return list_of({{{5, 5}, {60, 0}}, bad}, 2); };
  BirdList twins = list({{6, 6}});
  twins.ids = {4, 4};
  const std::vector<Event> flaws{
      {.remove = {"fields.absent"}},
      {.set = settings_in("flock.view_radius=-1;")},
      {.set = settings_in("flock.min_speed=1000;")},
      {.set = settings_in("flock.count=5000;")},
      {.birds = list({{1e4, 5}})},
      {.birds = twins},
      {.remove_birds = {3, 999}},
      {.add_birds = list({{std::numeric_limits<double>::quiet_NaN(), 5}})},
      {.add_birds = list({{5, 5}, {1e30, 0}})},
      {.add_birds = list({{5, 5}, {60, 0}, "dodo"})},
      {.add_birds = list_of({{{5, 5, 5}}}, 3)},
  };
  World world = classic(busy_keys(2), Runtime{.max_birds = 1000, .max_take_bytes = 1 << 20});
  for (Event event : flaws) {
    event.remove.insert(event.remove.begin(), "obstacles.ball");
    const std::vector<Setting> sound = settings_in("flock.cohesion=3; species.hawk.count=9;");
    event.set.insert(event.set.begin(), sound.begin(), sound.end());
    const std::vector<std::byte> before = world.save();
    const Status status = world.apply(event);
    ASSERT_FALSE(status.ok()) << "after step " << world.steps_taken();
    EXPECT_EQ(status.error().fault, Fault::bad_input) << status.error().message;
    EXPECT_TRUE(world.save() == before) << status.error().message;
    fly(world, 1);
  }
  EXPECT_EQ(world.hash(), hash_after(classic(busy_keys(2)), static_cast<int>(flaws.size())));
  expect_to_replay(world);
}

TEST(Events, OfTheTimelineApplyInOrderAsTheNextStepBegins) {
  World world = with_timeline({{.step = 5, .set = settings_in("flock.cohesion=2; flock.count=9;")},
                               {.step = 5, .set = settings_in("flock.cohesion=3;")}});
  World by_hand = classic("");
  fly(world, 5);
  fly(by_hand, 5);
  EXPECT_EQ(world.hash(), by_hand.hash());
  must(set(by_hand, "flock.cohesion=3; flock.count=9;"));
  EXPECT_EQ(hash_after(std::move(world), 5), hash_after(std::move(by_hand), 5));
}

TEST(Events, OneThatFailsOnTheTimelineIsReportedAndDropped) {
  World world = with_timeline({{.step = 2, .remove_birds = {999}, .origin = "my.toml:7"}});
  fly(world, 2);
  const Status status = world.step();
  ASSERT_FALSE(status.ok());
  EXPECT_THAT(status.error().message, testing::AllOf(HasSubstr("my.toml:7"), HasSubstr("999")));
  EXPECT_EQ(hash_after(std::move(world), 3), hash_after(classic(""), 5));
}

TEST(Birds, OutsideABoundedWorldAreRefusedWithTheSizeNeeded) {
  const auto create = [](const char* edges, double x) {
    return World::create({built_in_script("classic", edges).scene, list_of({{{x, 5}}}, 2)});
  };
  EXPECT_TRUE(create("world.edges=open;", -5000).ok());
  EXPECT_TRUE(create("world.edges=bounce;", 1200).ok());
  EXPECT_EQ(birds_of(must(create("world.edges=wrap;", 1200))).at(0).position.x, 0);
  EXPECT_FALSE(create("world.edges=wrap;", 1200.001).ok());
  EXPECT_FALSE(create("world.edges=steer;", -1).ok());
  const Result<World> refused = create("world.edges=bounce;", 1234);
  ASSERT_FALSE(refused.ok());
  EXPECT_THAT(refused.error().message, HasSubstr("123"));
}

std::vector<Event> every_kind_of_event(int dimensions) {
  Rng rng(1);
  const Xyz size = roomy_size(dimensions);
  const auto some = [&](int count) {
    return list_of(scatter(rng, Layout::even, count, size * 0.5, 200), dimensions);
  };
  BirdList bare = some(3);
  bare.velocities.clear();
  BirdList numbered = some(4);
  numbered.ids = {40, 7, 9, 2};
  const auto setting = [](const std::string& keys) { return Event{.set = settings_in(keys)}; };
  return {setting("flock.cohesion=2.123456789; flock.neighbors=5;"),
          setting("flock.count=200;"),
          setting("seed=9007199254740991; flock.count=210;"),
          setting("fields.new.kind=gust;" + key("fields.new.position", size * 0.3, dimensions)),
          setting("fields.scare.kind=attract;"),
          setting(key("obstacles.new.position", size * 0.6, dimensions)),
          setting(R"(species.owl.count=2; species.owl.chases=["hawk"];)"),
          setting("world.edges=steer; dt=0.02;" + key("world.size", size * 0.7, dimensions)),
          setting("view.bird_size=20; measure.group_radius=9;"),
          {.remove = {"fields.lure", "obstacles.ball", "flock.cohesion", "species.owl"}},
          {.remove_birds = {0, 17}, .add_birds = some(5)},
          {.add_birds = bare},
          setting("flock.count=30;"),
          {.birds = numbered},
          {.birds = some(40)},
          {.birds = some(0)}};
}

TEST(Takes, ReplayEveryKindOfEvent) {
  for (const int dimensions : {2, 3}) {
    World world = classic(busy_keys(dimensions), kRecording);
    for (const Event& event : every_kind_of_event(dimensions)) {
      must(world.apply(event));
      expect_to_replay(world);
      fly(world, 3);
      expect_to_replay(world);
    }
  }
}

TEST(Takes, HoldGivenBirds) {
  World world = classic("", {{{0.1, 1e-9}, {70.7, -3}}, {{9, 9}, {0, 0}}}, kRecording);
  fly(world, 9);
  expect_to_replay(world);
}

TEST(Takes, MixTheTimelineWithLiveEventsAndKeepWhatIsLeftOfIt) {
  World world = with_timeline({{.step = 5, .set = settings_in("flock.count=100;")},
                               {.step = 20, .set = settings_in("flock.count=50;")}},
                              kRecording);
  fly(world, 5);
  must(set(world, "flock.count=120;"));
  expect_to_replay(world);
  fly(world, 5);
  World replay = must(World::create(take_of(world)));
  EXPECT_EQ(hash_after(std::move(replay), 30), hash_after(std::move(world), 20));
}

TEST(Takes, AreOptInAndCapped) {
  EXPECT_FALSE(classic("").take().ok());
  World world = classic("", Runtime{.max_take_bytes = 2000});
  std::vector<std::uint64_t> hashes;
  for (int step = 0; step < 200; ++step) {
    hashes.push_back(world.hash());
    must(set(world, key("flock.cohesion", step / 100.0)));
    fly(world, 1);
  }
  const Script take = take_of(world);
  const auto steps = static_cast<int>(take.scene.steps);
  ASSERT_TRUE(steps > 20 && steps < 50) << steps;
  EXPECT_TRUE(must(world.take()).starts_with("# This take ends at step " + std::to_string(steps)));
  EXPECT_EQ(hash_after(must(World::create(take)), steps), hashes[steps]);
}

// Long names fill the text with little work for the parser.
TEST(Takes, AndSnapshotsOfAnyLengthOpenAgain) {
  const std::string name(64, 'n');
  const std::string species = "species." + name + ".count=0;";
  const auto replace_birds = [&](std::size_t count) {
    return Event{.birds = list_of(Birds(count, Bird{{1, 1}, {60, 0}, name}), 2)};
  };
  World world = classic(species, Runtime{.max_take_bytes = 500 << 20});
  for (int event = 0; event < 70; ++event) must(world.apply(replace_birds(10'000)));
  must(world.apply(replace_birds(9)));
  fly(world, 1);
  must(world.apply(replace_birds(700'000)));
  const std::string take = must(world.take());
  EXPECT_GT(take.size(), kMaxSceneBytes);
  EXPECT_TRUE(take.starts_with("# This take ends at step 1, where one event was too large"));

  const std::vector<std::byte> snapshot =
      must(World::create(must(read_script(take, "take")))).save();
  EXPECT_GT(snapshot.size(), kMaxSceneBytes);
  World replay = must(World::restore(snapshot));
  fly(replay, 1);
  EXPECT_EQ(replay.hash(), hash_after(classic(species, Birds(9, Bird{{1, 1}, {60, 0}, name})), 1));
}

}  // namespace
}  // namespace volery::test
