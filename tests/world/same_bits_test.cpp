// One scene and seed give one hash: on any threads and vector target, and across a save.
#include <gtest/gtest.h>

#include <cfenv>

#include "scene/built_in.hpp"
#include "support/hosts.hpp"
#include "support/scenes.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

void expect_one_hash(const Scene& scene, int steps) {
  const auto hash_on = [&](const Runtime& runtime) {
    return hash_after(must(World::create({scene}, runtime)), steps);
  };
  const std::uint64_t hash = hash_on({});
  for (const SimdTarget& simd : simd_targets())
    EXPECT_EQ(hash_on({.simd = simd}), hash) << simd.name;
  for (const ParallelFor& host : {on_threads<2>(), on_threads<7>(), in_reverse(64)}) {
    EXPECT_EQ(hash_on({.parallel = host}), hash) << host.threads << " threads";
  }
}

void expect_one_hash(const std::string& keys, int steps) {
  SCOPED_TRACE(keys);
  expect_one_hash(built_in_script("classic", keys).scene, steps);
}

TEST(SameBits, AfterAThousandSteps) { expect_one_hash("", 1000); }

TEST(SameBits, WithEverythingInTheWorld) {
  for (const int dimensions : {2, 3}) {
    for (const char* keys : {"world.edges=wrap;", "world.edges=bounce; flock.neighbors=7;",
                             "world.edges=steer;", "world.edges=open; flock.neighbors=20;"}) {
      expect_one_hash(busy_keys(dimensions) + keys, 150);
    }
  }
}

// Enough birds that every stage is cut into tasks.
TEST(SameBits, InALargeFlock) {
  for (const std::string& keys : {busy_keys(2) + "world.density=0.001;",
                                  busy_keys(3) + "world.density=1e-5; flock.neighbors=7;"}) {
    expect_one_hash(keys + "flock.count=20011;", 4);
  }
}

TEST(SameBits, InTheModelsOfOneSpeed) {
  const std::string fast = R"(dt=0.1; flock.count=2011; flock.start_radius=0; flock.speed=90;
      flock.look_ahead=1; flock.flee_radius=90; species.hawk.start_radius=0; species.hawk.speed=99;
      species.hawk.chase_radius=300;)";
  for (const auto& [model, keys] :
       {std::pair{"vicsek", "flock.view_radius=60;"},
        {"vicsek", "flock.view_radius=60; flock.noise_kind=vectorial; flock.move_with=new;"},
        {"couzin", "flock.separation_radius=9; flock.orientation_width=30;"}}) {
    for (const int dimensions : {2, 3}) {
      for (const char* edges : {"world.edges=wrap;", "world.edges=steer;", "world.edges=open;"}) {
        SCOPED_TRACE(testing::Message() << dimensions << "D " << edges << keys);
        expect_one_hash(busy_scene(model, dimensions, fast + keys + edges), 10);
      }
    }
  }
}

TEST(SameBits, WhateverRoundingTheHostHasSet) {
  World world = classic(busy_keys(2));
  std::fesetround(FE_UPWARD);
  fly(world, 50);
  const int rounding = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(rounding, FE_UPWARD);
  EXPECT_EQ(world.hash(), hash_after(classic(busy_keys(2)), 50));
}

TEST(SameBits, WhenTheWorldIsMeasuredBetweenSteps) {
  const std::string keys = busy_keys(2) + "flock.neighbors=7;";
  World world = classic(keys);
  for (int step = 0; step < 50; ++step) {
    measured(world, "mean_neighbors");
    fly(world, 1);
  }
  EXPECT_EQ(world.hash(), hash_after(classic(keys), 50));
}

TEST(Hash, CoversIdsPositionsAndVelocities) {
  const BirdList birds = list_of({{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}}, 2);
  const auto hash_of = [](const BirdList& list) {
    return must(World::create({built_in_script("classic").scene, list})).hash();
  };
  std::vector<BirdList> others(3, birds);
  others[0].ids = {0, 2};
  others[1].positions[3] = std::nextafter(6.0F, 7.0F);
  others[2].velocities[3] = std::nextafter(8.0F, 9.0F);
  for (const BirdList& other : others) EXPECT_NE(hash_of(other), hash_of(birds));
}

TEST(Cases, LeakingWorlds) {
  const std::vector<std::string> scenes{"", "flock.count=0;", busy_keys(3) + "flock.neighbors=7;"};
  std::vector<World> worlds;
  for (const std::string& keys : scenes) worlds.push_back(classic(keys));
  for (int step = 0; step < 100; ++step) {
    for (World& world : worlds) fly(world, 1);
  }
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    EXPECT_EQ(worlds[i].hash(), hash_after(classic(scenes[i]), 100));
  }
}

void expect_to_resume(const Script& script, const Runtime& resumed_on = {}) {
  World world = must(World::create(script));
  fly(world, 300);
  const std::vector<std::byte> snapshot = world.save();
  World resumed = must(World::restore(snapshot, resumed_on));
  EXPECT_EQ(resumed.steps_taken(), 300);
  EXPECT_TRUE(resumed.save() == snapshot);
  EXPECT_EQ(hash_after(std::move(resumed), 300), hash_after(std::move(world), 300));
}

TEST(Snapshots, ResumeEveryBuiltInScene) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    SCOPED_TRACE(scene.name);
    expect_to_resume(small_built_in_script(scene.name));
  }
}

TEST(Snapshots, KeepChasesTheTimelineAndTheNextId) {
  for (const int dimensions : {2, 3}) {
    Script script = built_in_script("classic", busy_keys(dimensions));
    script.events = {{.step = 100, .set = settings_in("flock.count=170;")},
                     {.step = 200, .remove_birds = {174}},
                     {.step = 300, .set = settings_in("flock.cohesion=2;")},
                     {.step = 400, .set = settings_in("flock.count=190;")}};
    expect_to_resume(script, Runtime{.parallel = in_reverse(3), .simd = simd_targets().back()});
  }
}

TEST(Snapshots, CutOrAlteredOnesAreRefused) {
  World world = classic("flock.count=3;");
  fly(world, 3);
  std::vector<std::byte> snapshot = world.save();
  const auto refused = [](std::span<const std::byte> bytes) {
    const Result<World> restored = World::restore(bytes);
    return !restored.ok() && restored.error().fault == Fault::bad_input;
  };
  ASSERT_FALSE(refused(snapshot));
  for (std::size_t at = 0; at < snapshot.size(); ++at) {
    ASSERT_TRUE(refused(std::span(snapshot).first(at))) << "cut at " << at;
    for (const std::byte bit : {std::byte{1}, std::byte{128}}) {
      snapshot[at] ^= bit;
      ASSERT_TRUE(refused(snapshot)) << "altered at " << at;
      snapshot[at] ^= bit;
    }
  }
  snapshot.emplace_back();
  EXPECT_TRUE(refused(snapshot));
}

}  // namespace
}  // namespace volery::test
