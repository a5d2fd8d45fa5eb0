#include <gmock/gmock.h>

#include <limits>

#include "film/films.hpp"
#include "film/render.hpp"
#include "scene/built_in.hpp"
#include "scene/text.hpp"

namespace volery::core {
namespace {

Script classic_script() { return *read_script(find_built_in_scene("classic")->toml, "classic"); }

TEST_F(Render, TheLibraryWritesWhatTheCommandDoes) {
  render("classic --size 120x80 --fps 10 --skip 0.25 --seconds 0.3 -o 'command_##.png'");
  std::vector<double> started;
  const RenderOptions options{.output = "library_##.png",
                              .size = PictureSize{120, 80},
                              .fps = 10,
                              .seconds = 0.3,
                              .skip = 0.25,
                              .progress = [&](const RenderProgress& progress) {
                                if (progress.phase == RenderProgress::Phase::rendering)
                                  started.push_back(progress.share);
                              }};
  const Result<RenderResult> result = core::render(classic_script(), options, {});
  ASSERT_TRUE(result.ok()) << result.error().message;
  EXPECT_EQ(result->frames, 3);
  EXPECT_THAT(started, testing::ElementsAre(0, 1.0 / 3, 2.0 / 3));
  EXPECT_THAT(contents("library_02.png"), testing::StartsWith("\x89PNG"));
  EXPECT_EQ(contents("library_02.png"), contents("command_02.png"));
}

TEST_F(Render, TheLibraryStopsWhenAskedAndLeavesNothing) {
  int asked = 0;
  const RenderOptions options{
      .output = "flock.pc2", .seconds = 1000, .should_stop = [&] { return ++asked > 20; }};
  const Result<RenderResult> result = core::render(classic_script(), options, {});
  ASSERT_FALSE(result.ok());
  EXPECT_THAT(result.error().message, testing::HasSubstr("flock.pc2 is as it was"));
  EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(Render, TheLibraryRefusesNumbersOutOfRange) {
  const auto refusal = [](const RenderOptions& options) {
    const Result<RenderResult> result = core::render(classic_script(), options, {});
    return result.ok() ? "" : result.error().message;
  };
  using testing::StartsWith;
  EXPECT_THAT(refusal({.output = "a.gif", .fps = std::numeric_limits<double>::quiet_NaN()}),
              StartsWith("--fps is nan"));
  EXPECT_THAT(refusal({.output = "a.gif", .seconds = 0}), StartsWith("--seconds is 0"));
  EXPECT_THAT(refusal({.output = "a.png", .skip = -1}), StartsWith("--skip is -1"));
  EXPECT_THAT(refusal({.output = "a.png", .size = PictureSize{0, 9}}), StartsWith("--size is 0x9"));
}

}  // namespace
}  // namespace volery::core
