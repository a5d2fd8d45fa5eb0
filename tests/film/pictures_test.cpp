#include "film/films.hpp"

namespace volery::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST_F(Render, AnyFrameRateShowsTheSameFlight) {
  for (const std::string scene : {"classic --set view.trail_fade=0.05",
                                  "falcon --set flock.count=99 --set view.camera=orbit"}) {
    const std::string common = scene + " --size 120x80 ";
    render(common + "--fps 8 --seconds 0.5 -o slow_##.png");
    render(common + "--fps 80 --skip 0.25 --seconds 0.15 -o fast_##.png");
    render(common + "--skip 0.375 -o still.png");  // between two steps
    EXPECT_EQ(contents("slow_03.png"), contents("still.png"));
    EXPECT_EQ(contents("fast_10.png"), contents("still.png"));
    EXPECT_NE(contents("fast_10.png"), contents("fast_11.png"));
  }
}

TEST_F(Render, ATakeHasItsOwnLengthThroughChangesOfPace) {
  put("take.toml",
      "steps = 150\n[flock]\ncount = 3\n"
      "[[events]]\nstep = 60\nset = { dt = 0.05 }\n"
      "[[events]]\nstep = 70\nset = { 'view.playback_speed' = 2 }\n"
      "[[events]]\nstep = 900\nset = { dt = 0.1 }\n");
  EXPECT_EQ(render("take.toml --fps 10 --json -o a.pc2")["frames"], "35");  // 1 + 0.5 + 2 seconds
  EXPECT_EQ(render("take.toml --fps 10 --json -o a.pc2 --skip 3")["frames"], "5");
  EXPECT_THAT(attempt("render take.toml -o a.pc2 --skip 3.5").err, HasSubstr("give --seconds"));
  EXPECT_EQ(render("take.toml --fps 10 --json -o a.pc2 --skip 4 --seconds 1")["frames"], "10");
}

TEST_F(Render, DarkBirdsHaveALightGroundFromAnyHeight) {
  for (const std::string elevation : {"10", "20", "40", "85"}) {
    render(
        "falcon --set flock.count=0 --set species.falcon.count=0 --size 320x180 -o a.png --set "
        "view.elevation=" +
        elevation);
    const std::string pixels = decoded("a.png");
    int darkest = 255;
    for (std::size_t red = 0; red < pixels.size(); red += 4)
      darkest = std::min(darkest, level(pixels[red]));
    EXPECT_GT(darkest, 100) << elevation;
  }
}

TEST_F(Render, WithoutASizeAFlatWorldFillsThePicture) {
  render("classic -o flat.png");
  EXPECT_EQ(probe("flat.png", "width,height"), "1620,1080");
  EXPECT_THAT(render("falcon --set flock.count=1 -o deep.svg").out, HasSubstr("1920x1080"));
}

TEST_F(Render, At4kThereIsAsMuchInkInTheSamePlaces) {
  for (const std::string scene : {"murmuration", "obstacles --set view.trail_fade=0.1 --skip 0.3",
                                  "crowd --set view.bird_size=3 --set flock.count=9000"}) {
    render(scene + " --transparent --size 1920x1080 -o hd.png");
    render(scene + " --transparent --size 3840x2160 -o 4k.png");
    const std::string filter = "alphaextract,scale=240:135";
    const std::string hd = decoded("hd.png", filter);
    const std::string uhd = decoded("4k.png", filter);
    EXPECT_NEAR(mean_of(uhd, 0) / mean_of(hd, 0), 1, 0.15) << scene;
    EXPECT_LT(mean_difference(uhd, hd), 0.2 * mean_of(hd, 0)) << scene;
  }
}

TEST_F(Render, TransparencyLeavesOutTheMarginsToo) {
  render("classic --transparent --size 400x100 -o wide.png");
  EXPECT_EQ(mean_of(decoded("wide.png", "crop=125:100:0:0"), 3), 0);
  EXPECT_GT(mean_of(decoded("wide.png", "crop=150:100:125:0"), 3), 0);
}

TEST_F(Render, AnSvgHasAPathForEachBirdAndNoneOfTheUsersText) {
  const std::string name = "'<script>&.toml'";
  put("<script>&.toml",
      "[world]\nedges = 'bounce'\n[flock]\ncount = 40\n[species.marker]\ncount = 2\n");
  render(name + " --transparent --size 120x80 -o birds.svg");
  const std::string svg = contents("birds.svg");
  std::size_t fills = 0;
  for (std::size_t at = 0; (at = svg.find("fill-opacity", at)) != std::string::npos; ++at) ++fills;
  EXPECT_EQ(fills, 42U);
  EXPECT_THAT(svg, HasSubstr("viewBox=\"0 0 120 80\""));
  for (const char* absent : {"<image", "script", "marker"})
    EXPECT_THAT(svg, Not(HasSubstr(absent)));
}

TEST_F(Render, NumberedFramesTellOfThoseLeftFromALongerFilm) {
  render("classic --size 8x8 --fps 10 --seconds 0.3 -o '#1 f_##.png'");
  const Outcome shorter = render("classic --size 8x8 --fps 10 --seconds 0.1 -o '#1 f_##.png'");
  EXPECT_THAT(files(), ElementsAre("#1 f_00.png", "#1 f_01.png", "#1 f_02.png"));
  EXPECT_THAT(shorter.err, HasSubstr("2 later frames"));
}

}  // namespace
}  // namespace volery::core
