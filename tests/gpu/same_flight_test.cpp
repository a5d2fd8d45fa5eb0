// The GPU flies the same bits as the CPU.
#include <fstream>
#include <sstream>
#include <thread>

#include "gpu/gpu_testing.hpp"
#include "scene/built_in.hpp"
#include "scene/text.hpp"
#include "support/random_scenes.hpp"
#include "support/scenes.hpp"

namespace volery::test {
namespace {

// scripts/test-gpu may run a program that was built in another place.
std::string project_file(const std::string& path) {
  std::ostringstream text;
  text
      << std::ifstream(has_real_gpu() ? path : VOLERY_PROJECT "/" + path, std::ios::binary).rdbuf();
  return text.str();
}

World open_on_gpu(const std::string& scene, const std::string& keys) {
  if (scene.find('.') == std::string::npos) return built_in(scene, keys, on_gpu());
  const std::string text = project_file(scene);
  if (scene.ends_with(".toml"))
    return must(World::create(must(read_script(text, scene)), on_gpu()));
  return must(World::restore(std::as_bytes(std::span(text)), on_gpu()));
}

void expect_pinned_hashes(std::initializer_list<std::string> files) {
  std::stringstream lines;
  for (const std::string& file : files) lines << project_file("tests/platforms/" + file);
  int flights = 0;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::uint64_t hash = 0;
    int steps = 0;
    std::string scene;
    if (!(words >> std::hex >> hash >> std::dec >> steps >> scene)) continue;
    std::string keys;
    for (std::string setting; words >> setting;) keys += setting + ";";
    EXPECT_EQ(hash_after(open_on_gpu(scene, keys), steps), hash) << line;
    ++flights;
  }
  EXPECT_GT(flights, 10);
}

TEST(SameFlight, ThePinnedHashes) { expect_pinned_hashes({"hashes.txt"}); }
TEST(SameFlight, TheReleasedHashes) {
  expect_pinned_hashes({"released.txt", "released_format2.txt"});
}

TEST(SameFlight, EveryBuiltInScene) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    Twins twins(has_real_gpu() ? built_in_script(scene.name) : small_built_in_script(scene.name));
    EXPECT_TRUE(twins.fly_alike(has_real_gpu() ? 300 : 10)) << scene.name;
  }
}

TEST(SameFlight, EveryModelOnAPerch) {
  for (const Variant model : variants_of(Table::top)) {
    for (const int dimensions : {2, 3}) {
      const std::string_view name = name_of(Table::top, model);
      const std::string keys = R"(flock.count=40; fields.wire.kind=perch; fields.wire.strength=900;
          fields.wire.spacing=9; fields.wire.rest_time=2; dt=0.1; fields.wire.points=)";
      const char* const points =
          dimensions == 2 ? "[[0,99],[900,99]];" : "[[0,99,99],[900,99,99]];";
      Twins twins({busy_scene(name, dimensions, keys + points)});
      EXPECT_TRUE(twins.fly_alike(60)) << name << " in " << dimensions << "D";
      twins.apply({.remove = {"fields.wire"}});
      EXPECT_TRUE(twins.fly_alike(2)) << name << " in " << dimensions << "D";
    }
  }
}

TEST(SameFlight, EveryModelWithEverythingInItsWorld) {
  for (const Variant model : variants_of(Table::top)) {
    for (const int dimensions : {2, 3}) {
      for (const std::string edges : {"wrap", "bounce", "steer", "open"}) {
        const std::string_view name = name_of(Table::top, model);
        Twins twins({busy_scene(name, dimensions, "flock.count=150; world.edges=" + edges + ";")});
        EXPECT_TRUE(twins.fly_alike(20)) << name << " in " << dimensions << "D, " << edges;
      }
    }
  }
}

// The birds are compared only now and then, so that most events meet them on the GPU alone.
TEST(SameFlight, RandomScenesUnderRandomEvents) {
  for (std::uint64_t seed = 1; seed <= (has_real_gpu() ? 1000 : 300); ++seed) {
    RandomScenes chance(seed);
    Twins twins({chance.scene()});
    for (int round = 0; round < 4; ++round) {
      for (int step = 0; step < 6; ++step) {
        while (chance.below(4) == 0) twins.apply(chance.event(twins.cpu));
        fly(twins.cpu, 1);
        fly(twins.gpu, 1);
      }
      ASSERT_TRUE(twins.fly_alike(2)) << "seed " << seed;
    }
  }
}

// On a lattice many birds tie for the last place, and some share a spot.
Birds on_a_lattice(Birds birds, double spacing) {
  for (Bird& bird : birds) {
    for (const auto axis : kAxes)
      bird.position.*axis = std::floor(bird.position.*axis / spacing) * spacing;
  }
  return birds;
}

TEST(SameFlight, EverySearch) {
  Rng rng(1);
  for (const int dimensions : {2, 3}) {
    const Xyz size{500, 300, dimensions == 3 ? 250.0 : 0};
    for (const Birds& birds :
         {scatter(rng, Layout::even, 600, size, 100), scatter(rng, Layout::clump, 600, size, 100),
          on_a_lattice(scatter(rng, Layout::even, 600, size, 100), 25),
          on_a_lattice(scatter(rng, Layout::islands, 200, size, 100), 100)}) {
      for (const std::string edges : {"wrap", "bounce", "open"}) {
        for (const int neighbors : {0, 1, 8, 9, 20, 64}) {
          for (const int field_of_view : {360, 200, 20}) {
            const std::string keys = key("world.size", size, dimensions) + "world.edges=" + edges +
                                     ";" + key("flock.neighbors", neighbors) +
                                     key("flock.field_of_view", field_of_view);
            Script script = built_in_script("classic", keys);
            script.birds = list_of(birds, dimensions);
            ASSERT_TRUE(Twins(script).fly_alike(2)) << keys;
          }
        }
      }
    }
  }
}

// It goes from the tree back to the grid as the birds spread.
TEST(SameFlight, AClumpThatBursts) {
  Twins twins(built_in_script(
      "classic", "flock.count=500; flock.neighbors=7; flock.start_radius=5; flock.cohesion=0;"));
  EXPECT_TRUE(twins.fly_alike(100));
}

// Far from the origin, rounding is coarse beside the size of a cell.
TEST(SameFlight, ALongNarrowWorld) {
  for (const std::string size : {"[40000,220]", "[220,40000]"}) {
    for (const int neighbors : {0, 7}) {
      Twins twins(built_in_script("classic", "flock.count=8000; world.size=" + size + ";" +
                                                 key("flock.neighbors", neighbors)));
      EXPECT_TRUE(twins.fly_alike(3)) << size;
    }
  }
}

TEST(SameFlight, ASnapshotMovesBothWays) {
  const Script script{busy_scene("starling", 3, "flock.count=100;")};
  World world = must(World::create(script));
  for (int leg = 0; leg < 4; ++leg) {
    fly(world, 10);
    world = must(World::restore(world.save(), leg % 2 == 0 ? on_gpu() : Runtime{}));
  }
  EXPECT_EQ(world.hash(), hash_after(must(World::create(script)), 40));
}

TEST(SameFlight, MeasuresAndInspection) {
  Twins twins({busy_scene("reynolds", 2)});
  fly(twins.cpu, 5);
  fly(twins.gpu, 5);
  EXPECT_EQ(twins.gpu.inspect(7)->urges, twins.cpu.inspect(7)->urges);
  fly(twins.cpu, 1);
  fly(twins.gpu, 1);
  EXPECT_EQ(twins.gpu.count_heeded(), twins.cpu.count_heeded());
  EXPECT_TRUE(twins.fly_alike(5));
}

TEST(SameFlight, ARuleThatFailsLeavesTheWorldAsItWas) {
  Twins twins(built_in_script("classic", "flock.count=200;"));
  EXPECT_TRUE(twins.fly_alike(3));
  const auto set_rule = [&](const std::string& rule) {
    for (World* const world : {&twins.cpu, &twins.gpu})
      must(set(*world, "flock.rule=" + rule + ";"));
  };
  set_rule("force = sum(other.offset) / if(time > 4.5 * dt, id - 7, 1)");
  fly(twins.cpu, 2);
  fly(twins.gpu, 2);
  const Error error = twins.gpu.step().error();
  EXPECT_EQ(error.bird_id, 7U);
  EXPECT_EQ(error.message, twins.cpu.step().error().message);
  EXPECT_TRUE(twins.fly_alike(0));
  set_rule("force = sum(other.offset)");
  EXPECT_TRUE(twins.fly_alike(3));
}

TEST(RealGpu, LargeFlocks) {
  if (!has_real_gpu()) GTEST_SKIP() << "needs a GPU";
  for (const auto& [scene, keys] :
       {std::pair{"classic", "flock.count=1000000; world.size=[27745,27745];"},
        {"classic", "flock.count=500000; world.size=[3300,3300,3300];"},
        {"classic", "flock.count=500000; world.size=[19600,19600]; flock.neighbors=7;"},
        {"classic", "flock.count=200000; world.size=[2400,2400,2400]; flock.neighbors=7;"},
        {"murmuration", "flock.count=1000000; flock.start_radius=99; fields.roost.radius=165;"},
        {"falcon", "flock.count=200000; flock.start_radius=60;"},
        {"vicsek", "flock.count=500000; world.size=[350,350];"}}) {
    EXPECT_TRUE(Twins(built_in_script(scene, keys)).fly_alike(10)) << scene << " " << keys;
  }
}

TEST(RealGpu, SeveralWorldsAtOnce) {
  if (!has_real_gpu()) GTEST_SKIP() << "needs a GPU";
  std::vector<std::thread> threads;
  for (int seed = 0; seed < 8; ++seed) {
    threads.emplace_back([seed] {
      EXPECT_TRUE(Twins({busy_scene("reynolds", 2, key("seed", seed))}).fly_alike(300));
    });
  }
  for (std::thread& thread : threads) thread.join();
}

}  // namespace
}  // namespace volery::test
