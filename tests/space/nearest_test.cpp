// The search for the k nearest where it could meet every bird, or be misled by its guesses.
#include <gmock/gmock.h>

#include <algorithm>

#include "space/heeded.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

const std::string kSeven = "flock.neighbors=7; flock.view_radius=2000;";

double pairs_for_each_bird(World&& world) {
  world.count_heeded();  // builds the index
  const Flock& flock = world.flocks()[0];
  const SimdTarget& simd = world.runtime().simd;
  // A whole vector of birds meets each candidate of any one of them.
  return static_cast<double>(count_compared(simd, flock.index, flock.traits.sight)) /
         static_cast<double>(world.bird_count()) / simd.lanes;
}

// They take the spots in turn.
Birds on_spots(int count, int spots) {
  Rng rng(1);
  Birds birds;
  for (int bird = 0; bird < count; ++bird)
    birds.push_back({{100 + 3.0 * (bird % spots), 100}, rng.direction(2) * 100});
  return birds;
}

TEST(Nearest, OnOneSpotAreThoseWithTheLowestIds) {
  for (const char* view : {"", "flock.field_of_view=20;"}) {
    World world = classic(kSeven + view, on_spots(5000, 2));
    EXPECT_THAT(world.inspect(4)->neighbors, testing::ElementsAre(0, 2, 6, 8, 10, 12, 14));
    EXPECT_THAT(world.inspect(4999)->neighbors, testing::ElementsAre(1, 3, 5, 7, 9, 11, 13));
  }
  Birds birds = on_spots(5000, 1);
  birds[2].position.x += 9;
  EXPECT_THAT(classic(kSeven, birds).inspect(2)->neighbors,
              testing::ElementsAre(0, 1, 3, 4, 5, 6, 7));
}

TEST(Nearest, OnFewSpotsAreFoundAmongFewBirds) {
  for (const int spots : {1, 3}) {
    for (const char* keys : {"", "flock.field_of_view=20;", "world.size=[900,700,500];"})
      EXPECT_LT(pairs_for_each_bird(classic(kSeven + keys, on_spots(30'000, spots))), 300) << keys;
    EXPECT_LT(pairs_for_each_bird(built_in("murmuration", "", on_spots(30'000, spots))), 300);
  }
}

TEST(Nearest, InANarrowViewAreFoundAlongIt) {
  const std::string narrow = kSeven + "flock.field_of_view=0.001; flock.count=16000;";
  for (const char* keys : {"", "world.edges=bounce;", "world.size=[900,700,500];"})
    EXPECT_LT(pairs_for_each_bird(classic(narrow + keys)), 600) << keys;
}

const std::vector<std::string> kIndexes = {"flock.view_radius=70; world.size=[1500,1500];",
                                           "flock.view_radius=70; world.size=[500,500,500];",
                                           "world.size=[1500,1500]; flock.field_of_view=200;",
                                           "world.size=[500,500,500]; world.edges=open;"};

// The birds trade places at random, and those of one half of the world crowd together.
void scramble(World& world) {
  Birds birds = birds_of(world);
  std::ranges::shuffle(birds, std::mt19937(1));
  for (Bird& bird : birds) {
    if (bird.position.x < 250) bird.position = bird.position * 0.1;
  }
  must(world.apply({.birds = list_of(birds, world.scene().dimensions())}));
}

TEST(Nearest, DoNotDependOnWhatEarlierStepsHaveLeftInTheIndex) {
  for (const std::string& keys : kIndexes) {
    World world = classic(kSeven + "flock.count=3000; dt=0.001;" + keys);
    for (const char* change : {"flock.neighbors=20", "flock.neighbors=2", "flock.neighbors=7"}) {
      fly(world, 2);
      scramble(world);
      must(set(world, change));
      World fresh = must(World::restore(world.save()));
      fly(world, 1);
      EXPECT_EQ(world.hash(), hash_after(std::move(fresh), 1)) << keys << change;
    }
  }
}

TEST(Nearest, AreFoundAmongFewerBirdsWithTheLastHorizons) {
  World world = classic("flock.neighbors=7; flock.count=4000; world.size=[900,900];");
  fly(world, 1);
  const Flock& flock = world.flocks()[0];
  const auto& layout = flock.birds.layout();
  Index index;
  core::Birds next;
  ASSERT_TRUE(index.reserve(4000, layout) && next.reserve(4000, layout));
  const auto search = [&](const core::Birds& birds) {
    index.build(birds, {Arena::of(world.scene()), flock.traits.sight}, world.runtime().simd, {});
    return static_cast<double>(count_compared(world.runtime().simd, index, flock.traits.sight));
  };
  const double without = search(flock.birds);

  // Mirrored, the birds keep their distances, and their horizons must follow them to other slots.
  next.shape_like(index.birds());
  next.copy_from(index.birds());
  std::swap_ranges(next.column(0), next.column(0) + next.size(), next.column(1));
  next.pad();
  index.follow_step();
  EXPECT_LT(search(next), 0.7 * without);
}

TEST(Nearest, AreFoundAmongFewBirdsAfterTheFlockIsScrambled) {
  World world = classic(kSeven + "flock.count=16000; dt=0.0001;" + kIndexes.back());
  fly(world, 2);
  scramble(world);
  EXPECT_LT(pairs_for_each_bird(std::move(world)), 300);
}

// The quick search keeps 14 bits of a squared distance, so to it these are all as far away.
TEST(Nearest, AreToldApartByTheLastBitsOfTheirDistances) {
  for (const std::string& keys : kIndexes) {
    Birds birds{{{40, 40, 0}, {100, 0, 0}}};
    for (int bird = 1; bird <= 12; ++bird)
      birds.push_back({{50 + (13 - bird) * 0x1p-17, 40, 0}, {100, 0, 0}});
    EXPECT_THAT(classic(kSeven + keys, birds).inspect(0)->neighbors,
                testing::ElementsAre(6, 7, 8, 9, 10, 11, 12))
        << keys;
  }
}

TEST(Nearest, InANarrowViewAreThoseOfTheFirstRelease) {
  for (const auto& [keys, hash] : std::vector<std::pair<std::string, std::uint64_t>>{
           {"flock.field_of_view=0.001;", 0xe7c68a68189e8562},
           {"flock.field_of_view=5;", 0x97a1ae7bb175f407},
           {"flock.field_of_view=170;", 0x177eb76b74237149},
           {"flock.field_of_view=0.001; world.edges=bounce;", 0xef160989570cad00},
           {"flock.field_of_view=5; world.size=[900,700,500];", 0xe78f469f5d56de65}}) {
    EXPECT_EQ(hash_after(classic(kSeven + "flock.count=2000;" + keys), 20), hash) << keys;
  }
}

}  // namespace
}  // namespace volery::test
