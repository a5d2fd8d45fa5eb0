// The host's forces, rollback, and a host's floating-point mode.
#include <cmath>
#include <limits>
#include <string>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "api/hosting.hpp"

namespace volery::test {
namespace {

using testing::ElementsAre;

// Three birds out of each other's sight.
World three_birds() {
  return *World::create(R"(
    dt = 0.5
    flock = { max_force = 100, view_radius = 1, separation_radius = 1 }
    birds = [{ x = 0, y = 0, vx = 100, vy = 0, id = 2 }, { x = 0, y = 300, vx = 100, vy = 0, id = 5 },
             { x = 0, y = 600, vx = 100, vy = 0, id = 6 }])");
}

TEST(Steering, ForcesAddUpWithinABirdsPowersForOneStep) {
  World world = three_birds();
  ok(world.steer(Ids{6, 2, 6}, Floats{10, 0, 4096, 0, 20, 0}));
  ok(world.steer(Ids{6}, Floats{2, 0}));
  for (int step = 0; step < 2; ++step) {
    ok(world.step());
    EXPECT_THAT(copy_of(world.velocities()), ElementsAre(150, 0, 100, 0, 116, 0));
  }
  const Floats all{0, 0, 8, 0, 32, 0};
  ok(volery_steer(world.handle(), 3, nullptr, all.data()));
  ok(world.remove_birds(Ids{2}));
  ok(world.step());
  EXPECT_THAT(copy_of(world.velocities()), ElementsAre(104, 0, 132, 0));
}

TEST(Steering, NewBirdsDoNotInheritForces) {
  World world = three_birds();
  ok(world.steer(Ids{2}, Floats{50, 0}));
  ok(world.set_birds(Floats{0, 0, 0, 300, 0, 600}, Floats{100, 0, 100, 0, 100, 0}));
  ok(world.step());
  EXPECT_THAT(copy_of(world.velocities()), ElementsAre(100, 0, 100, 0, 100, 0));
}

TEST(Steering, BadForcesAreRefusedAndChangeNothing) {
  World world = three_birds();
  ok(world.steer(Ids{5}, Floats{1e12F, 0}));
  const auto before = world.save();
  refused(world.steer(Ids{2, 3}, Floats{1, 1, 1, 1}), "no bird has the id 3");
  refused(world.steer(Ids{2}, Floats{1, std::numeric_limits<float>::quiet_NaN()}), "finite");
  refused(world.steer(Ids{5}, Floats{1e12F, 0}), "at most");
  refused(world.steer(Floats{1, 1}), "forces holds 2 numbers");
  refused(volery_steer(world.handle(), 1, nullptr, Floats{1, 1}.data()), "that of the birds, 3");
  refused(world.apply("steer = [{ x = 1, y = 1 }]"), "id = 7");
  refused(world.apply("steer = [{ id = 2, x = 1, y = 1, z = 1 }]"), "2 dimensions");
  refused(world.apply("steer = [{ id = 2, x = 1, y = 1 }]\nremove_birds = [9]"), "id 9");
  refused(world.restore(std::span(before).first(before.size() - 1)), "damaged");
  EXPECT_EQ(world.save(), before);
}

// What the player does before a step. It follows from the step and the state alone.
void play(World& world, const char* field) {
  const float turn = static_cast<float>(world.steps_taken()) / 40;
  const Point size = world.world_size();
  const Point at{size[0] * (0.5F + 0.2F * std::cos(turn)), size[1] * (0.5F + 0.2F * std::sin(turn)),
                 size[2] / 2};
  ok(world.move(field, at));
  const Ids near = *world.birds_near(at, size[0] / 5);
  ASSERT_FALSE(near.empty());
  ok(world.steer(near, Floats(near.size() * world.dimensions(), 7.1F * std::sin(turn * 9))));
  if (world.steps_taken() % 7 != 0) return;
  ok(world.remove_birds(std::span(near).first(1)));
  ok(world.add_birds(std::span(at).first(world.dimensions())));
}

TEST(Steering, TakesSnapshotsAndVectorWidthsAgreeOnItInEveryModel) {
  for (const char* model : {"reynolds", "starling", "vicsek", "couzin"}) {
    const auto fly = [&](const Options& options) {
      World world = *World::create("",
                                   {{"model", model},
                                    {"world.size", {300, 300, 100}},
                                    {"species.hawk.count", 50},
                                    {"fields.player.position", {0, 0, 0}}},
                                   options);
      for (play(world, "fields.player"); world.steps_taken() < 20; play(world, "fields.player")) {
        ok(world.step());
      }
      return world;
    };
    World world = fly({.max_take_bytes = 1 << 20});
    World scalar = fly({.simd = "scalar"});
    World replay = *World::create(*world.take_text());
    World resumed = *World::create_from_snapshot(world.save());
    World pushed = *World::create_from_snapshot(world.save());
    World untouched = *World::create_from_snapshot(world.save());
    ok(pushed.steer(Floats(pushed.positions().size(), 1)));
    ok(untouched.steer(Floats(pushed.positions().size(), 0)));

    const std::uint64_t hash = hash_after(world, 3);
    EXPECT_EQ(hash_after(scalar, 3), hash) << model;
    EXPECT_EQ(hash_after(replay, 23), hash) << model;
    EXPECT_EQ(hash_after(resumed, 3), hash) << model;
    EXPECT_EQ(hash_after(untouched, 3), hash) << model;
    EXPECT_NE(hash_after(pushed, 3), hash) << model;
  }
}

TEST(Rollback, ATakeGoesBackWithItAndEndsAtAnotherFlight) {
  const Options recording{.max_take_bytes = 1 << 20};
  World world = *World::create("fields.player.position = [0, 0]", {}, recording);
  const auto play_until = [&](std::int64_t step) {
    for (; world.steps_taken() < step; ok(world.step())) play(world, "fields.player");
  };
  const auto replayed = [&](int steps) {
    World replay = *World::create(*world.take_text());
    return hash_after(replay, steps);
  };
  play_until(10);
  const auto confirmed = world.save();
  ok(world.set({{"flock.cohesion", 3}}));
  play_until(20);
  const auto guessed = world.save();
  ok(world.restore(confirmed));
  play_until(30);
  const std::uint64_t hash = world.hash();
  EXPECT_EQ(replayed(30), hash);

  ok(world.restore(guessed));
  play_until(40);
  EXPECT_THAT(*world.take_text(), testing::StartsWith("# This take ends at step 30, where a snap"));
  EXPECT_EQ(replayed(30), hash);

  ok(world.restore(confirmed));
  play_until(50);
  EXPECT_EQ(replayed(50), world.hash());
  refused(World::create_from_snapshot(confirmed, recording)->take_text(), "began as a snapshot");
}

TEST(Lockstep, AWorldThatRollsBackEverySecondStaysOnTheOthersHash) {
  constexpr int kSecond = 60, kRolledBack = 10;
  const std::vector<Setting> fish{
      {"world.size", {4000, 3000}}, {"flock.count", 5000}, {"fields.shark.position", {0, 0}}};
  std::size_t tasks = 0;
  const auto backward = [&](std::size_t count, Task task) {
    for (tasks += count; count > 0;) task(--count);
  };
  World steady = *World::create("", fish);
  World guessing = *World::create("", fish, {.threads = 3, .parallel_for = backward});
  const auto advance = [](World& world) {
    play(world, "fields.shark");
    return hash_after(world, 1);
  };

  for (int step = 0; step < 10 * kSecond; ++step) {
    if (step % kSecond == kSecond - kRolledBack) {
      const auto confirmed = guessing.save();
      const std::uint64_t hash = guessing.hash();
      ok(guessing.move("fields.shark", {2000, 1500}));  // a wrong guess at the other's input
      ok(guessing.remove_birds(guessing.ids().first(3)));
      EXPECT_NE(hash_after(guessing, kRolledBack), hash);
      ok(guessing.steer(Floats(guessing.positions().size(), 50)));
      ok(guessing.restore(confirmed));
      tasks = 0;
    }
    ASSERT_EQ(advance(guessing), advance(steady)) << "at step " << step;
  }
  EXPECT_EQ(guessing.save(), steady.save());
  EXPECT_GT(tasks, 0U) << "a restored world keeps its host's parallel-for";
}

#if defined(__x86_64__)
TEST(FloatMode, AHostThatFlushesDenormalsGetsTheSameBits) {
  constexpr unsigned kFlush = 0x8040;  // flush to zero, and denormals are zero
  const auto fly = [] {
    const auto in_hosts_mode = [mode = _mm_getcsr()](std::size_t count, Task task) {
      const unsigned before = _mm_getcsr();
      _mm_setcsr(mode);
      while (count > 0) task(--count);
      _mm_setcsr(before);
    };
    World world = *World::create("flock = { view_radius = 0, separation_radius = 0 }", {},
                                 {.parallel_for = in_hosts_mode});
    Floats velocities;
    for (int bird = 0; bird < 2000; ++bird) velocities.insert(velocities.end(), {100, 1e-39F});
    ok(world.set_birds(Floats(velocities.size(), 0), velocities));
    ok(world.step(3));
    return copy_of(world.positions());
  };
  const Floats plain = fly();
  ASSERT_EQ(std::fpclassify(plain[1]), FP_SUBNORMAL);
  const unsigned before = _mm_getcsr();
  _mm_setcsr(before | kFlush);
  const Floats flushed = fly();
  const unsigned after = _mm_getcsr();
  _mm_setcsr(before);
  EXPECT_EQ(flushed, plain);
  EXPECT_EQ(after & kFlush, kFlush);
}
#endif

}  // namespace
}  // namespace volery::test
