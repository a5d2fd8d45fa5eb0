#include "render_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "scene_options.hpp"
#include "tables/cells.hpp"
#include "track_options.hpp"

namespace volery::core {
namespace {

// All but --fps, which is the film's.
std::vector<Option> track_reading_options() {
  std::vector<Option> options = with_track_options({}, /*needs=*/"--tracks");
  std::erase_if(options, [](const Option& option) { return option.names == "--fps"; });
  return options;
}

Result<PictureSize> read_size(const std::string& text) {
  const auto side = [](std::string_view digits) {
    int pixels = 0;
    const char* const end = digits.data() + digits.size();
    return std::from_chars(digits.data(), end, pixels).ptr == end ? pixels : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  const int width = side(text.substr(0, cross));
  const int height = cross == std::string::npos ? 0 : side(text.substr(cross + 1));
  if (width > 0 && height > 0) return PictureSize{width, height};
  return bad_input(fmt::format("--size is {}; it must be like 1920x1080, with sides from 1 to {}",
                               in_quotes(text), kLargestPictureSide));
}

}  // namespace

std::vector<Option> render_options() {
  std::vector<Option> options{
      {"-o,--output", "FILE",
       "Write .mp4, .webm, .gif, .mov, .png, .svg, .glb, .pc2 or .ply; f_####.png numbers frames"},
      {"--size", "WxH",
       "Pixels, up to 16384 a side (default: 1920x1080, or what a flat world fills of it)"},
      Option{"--fps", "N", "Frames a second, from 0.01 to 1000 (default: 30; for a GIF, 25)"}
          .within({kLeastFps, kMostFps}),
      Option{"--seconds", "S",
             "The film's length in seconds (default: the rest of the scene, take or tracks)"}
          .within({kLeastFilmSeconds, kMostFilmSeconds}),
      Option{"--skip", "S", "Seconds before the first frame; the moment of a still (default: 0)"}
          .within({0, kMostFilmSeconds}),
      Option{"--exposure", "S",
             "Draw one .png or .svg of the birds' paths over S seconds from --skip"}
          .within({kShortestExposure, kLongestExposure}),
      Option{"--stamps", "N",
             "With --exposure, draw N sharp copies of each bird in place of its path"}
          .within(whole_from(1, kMostStamps)),
      {"--transparent", "", "Leave out sky and land"},
      {"--resume", "FILE", "Film on from a snapshot, in place of a scene"},
      device_option(),
      {"--json", "", "Print the frames and CPU times as one JSON object"},
      {"--tracks", "FILE", "Show recorded tracks; repeat it if each animal has a file of its own",
       /*repeats=*/true}};
  std::ranges::copy(track_reading_options(), std::back_inserter(options));
  return with_scene_options(std::move(options));
}

Result<RenderOptions> read_render_options(const Arguments& arguments, const Runtime& runtime) {
  if (!arguments.has("--output"))
    return bad_input("volery render needs a file to write: -o film.mp4");
  RenderOptions options{.output = *arguments.text("--output"),
                        .transparent = arguments.has("--transparent")};
  if (const auto text = arguments.text("--size")) {
    const Result<PictureSize> size = read_size(*text);
    VOLERY_TRY(size);
    options.size = *size;
  }
  options.fps = arguments.number("--fps");
  options.seconds = arguments.number("--seconds");
  options.skip = arguments.number("--skip").value_or(0);
  options.exposure = arguments.number("--exposure");
  options.stamps = arguments.number<int>("--stamps");
  if (arguments.has("--threads")) options.encoder_threads = runtime.parallel.threads;
  if (const auto path = scene_file(arguments)) options.inputs.emplace_back(*path);
  if (const auto path = arguments.text("--resume")) options.inputs.emplace_back(*path);
  for (const std::string& path : arguments.all("--tracks")) options.inputs.emplace_back(path);

  VOLERY_TRY(check_render_options(options));
  return options;
}

}  // namespace volery::core
