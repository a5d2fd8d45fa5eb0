#include <array>
#include <sstream>

#include "film/films.hpp"

namespace volery::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The last columns of each row of a table of tracks.
std::vector<std::vector<float>> motions_in(const std::string& csv) {
  std::vector<std::vector<float>> rows;
  std::istringstream lines(csv.substr(csv.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    int column = 0;
    for (std::string cell; std::getline(cells, cell, ',');) {
      if (++column > 4) rows.back().push_back(std::stof(cell));
    }
  }
  return rows;
}

TEST_F(Render, BothPointFormatsHaveTheBitsOfTheTracks) {
  const std::string scene = "falcon --set flock.count=9 ";
  const auto rows = motions_in(volery("run " + scene + "--steps 12 --every 3 -o -").out);
  render(scene + "--fps 20 --skip 0.1 --seconds 0.15 -o flock.pc2");
  render(scene + "--fps 20 --skip 0.1 --seconds 0.15 -o f_##.ply");
  EXPECT_THAT(files(),
              ElementsAre("f_00.ply", "f_01.ply", "f_02.ply", "flock.base.ply", "flock.pc2"));
  EXPECT_EQ(contents("flock.base.ply"), contents("f_00.ply"));
  EXPECT_THAT(
      contents("f_00.ply"),
      StartsWith("ply\nformat binary_little_endian 1.0\ncomment fps 20\nelement vertex 10\n"));

  const std::string cache = contents("flock.pc2");
  EXPECT_EQ(cache.substr(0, 12), std::string("POINTCACHE2\0", 12));
  EXPECT_THAT(records_of<std::uint32_t>(cache.substr(12, 20)),
              ElementsAre(1, 10, 0, 0x3F800000, 3));
  const auto places = records_of<std::array<float, 3>>(cache.substr(32));
  ASSERT_EQ(places.size(), 30U);
  for (std::size_t at = 0; at < places.size(); ++at) {
    const PlyBird bird = birds_in("f_0" + std::to_string(at / 10) + ".ply").at(at % 10);
    EXPECT_THAT(rows.at(20 + at), ElementsAre(bird.x, bird.y, bird.z, bird.vx, bird.vy, bird.vz));
    EXPECT_THAT(places[at], ElementsAre(bird.x, bird.y, bird.z));
    EXPECT_EQ(bird.id, static_cast<int>(at % 10));
    EXPECT_EQ(bird.species, bird.id == 9 ? 1 : 0);
    EXPECT_FLOAT_EQ(bird.size, bird.id == 9 ? 1.08F : 0.36F);
  }
}

TEST_F(Render, BirdsBankIntoTheirTurnsAndBeatTheirWings) {
  for (const auto& [scene, beats] : {std::pair{"ravens", 2.7}, {"murmuration", 6.5}}) {
    render(std::string(scene) +
           " --set flock.count=100 --skip 3 --fps 60 --seconds 0.03 -o '##.ply'");
    const std::vector<PlyBird> before = birds_in("00.ply");
    const std::vector<PlyBird> after = birds_in("01.ply");
    int banked = 0;
    for (std::size_t at = 0; at < after.size(); ++at) {
      const float advance = std::fmod(after[at].wing_phase - before[at].wing_phase + 1, 1.0F);
      EXPECT_NEAR(advance * 60, beats, 0.13 * beats);
      if (std::abs(after[at].bank) < 0.2F) continue;
      const float leftward = before[at].vx * after[at].vy - before[at].vy * after[at].vx;
      EXPECT_LT(leftward * after[at].bank, 0) << scene;
      ++banked;
    }
    EXPECT_GT(banked, 10);
  }
}

TEST_F(Render, ACacheIsRefusedIfTheCountChangesWherePlyFilesFollowIt) {
  put("grow.toml",
      "steps = 60\n[flock]\ncount = 4\n[[events]]\nstep = 29\nset = { 'flock.count' = 6 }\n");
  put("flock.pc2", "old");
  const Outcome cache = attempt("render grow.toml --fps 2 -o flock.pc2");
  EXPECT_EQ(cache.status, 2);
  EXPECT_THAT(cache.err, HasSubstr("from 4 to 6"));
  EXPECT_EQ(contents("flock.pc2"), "old");
  EXPECT_THAT(files(), ElementsAre("flock.pc2", "grow.toml"));
  render("grow.toml --fps 2 -o f##.ply");
  EXPECT_EQ(birds_in("f01.ply").size(), 6U);
}

}  // namespace
}  // namespace volery::core
