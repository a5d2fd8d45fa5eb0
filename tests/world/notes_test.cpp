// A flight that cannot be right is refused, or has a note that names the cause.
#include <gmock/gmock.h>

#include <atomic>

#include "scene/built_in.hpp"
#include "scene/text.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

std::string notes_of(const World& world) {
  std::string text;
  for (const Note& note : world.notes()) text += note.text + '\n';
  return text;
}

void expect_note(const World& world, const std::string& part) {
  EXPECT_THAT(notes_of(world), testing::HasSubstr(part));
}

World world_of(const std::string& toml) {
  return must(World::create(must(read_script(toml, "s"))));
}

TEST(Notes, NoBuiltInSceneHasAny) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    World world = must(World::create(small_built_in_script(scene.name)));
    fly(world, 20);
    EXPECT_EQ(notes_of(world), "") << scene.name;
  }
  for (const int dimensions : {2, 3}) {
    World world = classic(busy_keys(dimensions));
    fly(world, 200);
    EXPECT_EQ(notes_of(world), "");
  }
}

TEST(Notes, NameATerrainThatIsMisplaced) {
  const std::string ground = R"(world.size=[600,600,400]; obstacles.ground.shape=terrain;
      obstacles.ground.heights=[[0,1],[0,0]]; obstacles.ground.size=[600,600,100];)";
  const std::string centered = ground + "world.edges=steer; world.origin=[-300,-300,0];";
  EXPECT_EQ(notes_of(classic(ground)), "");
  expect_note(classic(centered), "obstacles.ground is as large as the world's floor");
  EXPECT_EQ(notes_of(classic(centered + "obstacles.ground.position=[-300,-300,0];")), "");
  expect_note(classic(ground + "obstacles.ground.heights=[[0,255],[0,0]];"), "twice as high");
}

TEST(Notes, NameAPerchThatNoBirdCanReach) {
  const std::string wire = R"(obstacles.wall.shape=box; obstacles.wall.position=[600,400];
      obstacles.wall.size=[400,200]; fields.wire.kind=perch; fields.wire.points=[[450,400],[750,400]];)";
  const std::string outside = wire + "fields.wire.points=[[100,-50],[300,-50]];";
  expect_note(classic(wire), "fields.wire lies inside obstacles or beyond the walls");
  expect_note(classic(outside + "world.edges=steer;"), "fields.wire lies inside");
  EXPECT_EQ(notes_of(classic(outside)), "") << "the world wraps";
  for (const std::string cure :
       {"fields.wire.points=[[450,300],[750,300]];",
        "fields.wire.points=[[450,400],[750,400],[850,400]];", "fields.wire.strength=0;",
        "species.b.count=1; obstacles.wall.species=b;"})
    EXPECT_EQ(notes_of(classic(wire + cure)), "") << cure;
}

TEST(Notes, NameAFigureThatIsTooSteepForItsBirds) {
  const std::string word = R"(world.size=[600,600,400]; fields.word.kind=shape;
      fields.word.text=Hi; flock.max_pitch=20; species.free.count=1;)";
  expect_note(classic(word), "smeared since flock.max_pitch");
  for (const std::string cure : {"flock.max_pitch=60;", "fields.word.rotation=[90,0,0];",
                                 "fields.word.species=free;", "fields.word.strength=0;"})
    EXPECT_EQ(notes_of(classic(word + cure)), "") << cure;
}

TEST(Notes, NameMotionThatIsLostToRounding) {
  expect_note(built_in("vicsek", "world.size=[4e6,4e6];"), "400 of 400 birds of flock lose motion");
  expect_note(built_in("vicsek", "dt=1e-4;"), "raise dt");
  World world = classic("world.edges=open;", {{{2097100, 0}, {160, 0}}});
  EXPECT_EQ(notes_of(world), "");
  fly(world, 30);
  expect_note(world, "beyond 2097000");
  expect_note(classic("world.edges=open; dt=100;", {{{1e9, 0}, {160, 0}}}),
              "end of the open world");
}

TEST(Notes, NameASpeciesOfAnotherScale) {
  const std::string small = "world.size=[100,100]; species.fish.count=5;";
  expect_note(classic(small), "species.fish has the model's default speed");
  expect_note(classic("flock.min_speed=1; flock.max_speed=3; species.fish.count=5;"),
              "species.fish");
  EXPECT_EQ(notes_of(classic(small + "species.fish.min_speed=1; species.fish.max_speed=9;")), "");
}

TEST(Notes, NameKeysThatHaveNoEffect) {
  expect_note(classic("flock.start_position=[5,5];"), "flock.start_position has no effect");
  EXPECT_EQ(notes_of(classic("flock.start_position=[5,5]; flock.start_radius=1;")), "");
  expect_note(classic("view.elevation=20;"), "view.elevation has no effect");
}

TEST(Notes, NameAnObstacleThatRoundingBlurs) {
  expect_note(classic("world.edges=open; obstacles.a.position=[0,1e8]; obstacles.a.radius=1e8;"),
              "obstacles.a is so large");
}

TEST(NoRoom, IsRefusedAtTheStartAndInAChange) {
  const Result<World> full =
      World::create(built_in_script("vicsek", "obstacles.a.position=[5,5];"));
  ASSERT_FALSE(full.ok());
  EXPECT_THAT(full.error().message, testing::HasSubstr("obstacles.a leaves no room"));

  World world = classic("obstacles.a.position=[600,400];");
  const std::vector<std::byte> before = world.save();
  for (const char* keys :
       {"obstacles.a.radius=900;", "world.size=[20,20];",
        "obstacles.a.inside=true; obstacles.b.position=[600,400]; obstacles.b.radius=60;"}) {
    EXPECT_THAT(set(world, keys).error().message, testing::HasSubstr("no room")) << keys;
    EXPECT_TRUE(world.save() == before) << keys;
  }
  World empty = built_in("vicsek", "obstacles.a.position=[5,5]; flock.count=0;");
  EXPECT_FALSE(set(empty, "flock.count=1;").ok());
}

TEST(NoRoom, IsNotClaimedOfBirdsInATinyPocket) {
  const World world = classic(R"(world.edges=bounce; obstacles.a.position=[0,0];
      obstacles.a.radius=1442.1;)",
                              {{{1199.99, 799.99}, {60, 0}}});
  EXPECT_EQ(notes_of(world), "");
}

TEST(NoRoom, OnATimelineStillReplaysAndHasANote) {
  World world =
      world_of("model = 'vicsek'\n[[events]]\nstep = 1\nset.obstacles.a.position = [5, 5]");
  fly(world, 2);
  expect_note(world, "are stuck inside obstacles");
  EXPECT_EQ(must(World::restore(world.save())).hash(), world.hash());
}

TEST(Rehearsal, GivesTheErrorThatTheFlightWouldMeetAndOnlyThat) {
  const std::string start = "[[events]]\nstep = 2\nset.flock.count = 160\n[[events]]\nstep = 3\n";
  const std::string late = "\n[[events]]\nstep = 9\n";
  for (const std::string& events :
       {"remove_birds = [159]" + late + "remove_birds = [159]",
        "set.flock.count = 10" + late + "steer = [{id = 10, x = 1, y = 1}]",
        "set.world.size = [90, 90]" + late + "add_birds = [{x = 100, y = 1}]",
        "set.seed = 4" + late + "birds = [{x = 1, y = 1, species = 'owl'}]"}) {
    World world = world_of(start + events);
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(world.rehearse(9).ok()) << events;
    const Status rehearsed = world.rehearse(10);
    ASSERT_FALSE(rehearsed.ok()) << events;
    EXPECT_EQ(world.hash(), hash);
    fly(world, 5);
    EXPECT_FALSE(must(World::restore(world.save())).rehearse(5).ok()) << events;
    fly(world, 4);
    EXPECT_EQ(world.step().error().message, rehearsed.error().message);
  }
}

TEST(Rehearsal, RefusesMoreStepsThanAFlightCounts) {
  World world = classic("");
  EXPECT_TRUE(world.rehearse(kMaxWholeNumber).ok());
  fly(world, 1);
  EXPECT_FALSE(world.rehearse(kMaxWholeNumber).ok());
}

// Stops a step after its first task, when some birds have moved and others have not.
TEST(Stopping, WithinAStepLeavesTheStateBeforeIt) {
  struct Host {
    std::atomic<bool> stop = false;
    int calls_left = -1;
  };
  const auto run = [](void* context, std::size_t count, ParallelFor::Task task, void* of_task) {
    Host& host = *static_cast<Host*>(context);
    for (std::size_t index = 0; index < count; ++index) {
      task(of_task, index);
      if (host.calls_left-- == 0) host.stop = true;
    }
  };
  for (const char* scene : {"classic", "falcon"}) {
    Host host;
    World world =
        built_in(scene, "flock.count=2000;", Runtime{.parallel = {run, &host}, .stop = &host.stop});
    fly(world, 3);
    const std::vector<std::byte> before = world.save();
    host.calls_left = 2;
    EXPECT_FALSE(world.step().ok());
    EXPECT_TRUE(world.save() == before) << scene;
  }
}

}  // namespace
}  // namespace volery::test
