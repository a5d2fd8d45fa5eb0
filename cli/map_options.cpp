#include "map_options.hpp"

#include "maps/map_report.hpp"
#include "terminal.hpp"

namespace volery::core {
MapOptions read_map_options(const Arguments& arguments, const Runtime& runtime) {
  MapOptions options{.reach = arguments.number("--reach"),
                     .cells = arguments.number<std::size_t>("--cells"),
                     .rest_speed = arguments.number("--rest-speed"),
                     .is_y_up = arguments.has("--y-up"),
                     .is_mirrored = arguments.has("--mirror"),
                     .parallel = runtime.parallel,
                     .stop = runtime.stop};
  options.min_samples =
      arguments.number<std::size_t>("--min-samples").value_or(options.min_samples);
  return options;
}

std::vector<Option> with_cell_options(std::vector<Option> own, const std::string& needs) {
  const auto add = [&](Option option) {
    option.needs = needs;
    own.push_back(std::move(option));
  };
  add(Option{"--reach", "R",
             "How far a map reaches (default: 4 median nearest distances; in 3D, 3)"}
          .within({1e-9, kMaxLength}));
  add(Option{"--cells", "N",
             "The cells along a map's side, up to 200 (default: 8 to 40, by the samples)"}
          .within(whole_from(2, kMostMapCells)));
  add(Option{"--min-samples", "N", "Leave a cell blank if it has fewer samples (default: 20)"}
          .within(whole_from(1)));
  add({"--mirror", "", "Pool the maps with their mirror images"});
  add({"--y-up", "", "Take y to point up in 2D tracks, not down as in an image"});
  return own;
}

std::vector<Option> with_map_options(std::vector<Option> own) {
  const auto add = [&](Option option, const char* needs) {
    option.needs = needs;
    own.push_back(std::move(option));
  };
  add({"--maps", "FILE",
       "Draw distributions and maps as .png, .svg or .pdf, or write them as .csv"},
      "");
  own = with_cell_options(std::move(own), "--maps");
  add({"--leaders", "FILE", "Write each pair's delay in turning to a .csv file"}, "");
  add(Option{"--max-delay", "S",
             "The longest delay to try, in seconds (default: 2, but 10 frames or more)"}
          .within({1e-9, 1e12}),
      "--leaders");
  add(Option{"--rest-speed", "V",
             "Count an animal this slow as having no heading (default: mean speed / 10)"}
          .within({0, 1e30}),
      "");
  return own;
}

bool draws_maps(const Arguments& arguments) {
  return plot_format_of(arguments.text("--maps").value_or("")).ok();
}

Result<std::vector<Maps>> map_tracks(const Arguments& arguments, std::span<const Tracks> recordings,
                                     const Runtime& runtime, Outputs& outputs) {
  if (!arguments.has("--maps") && !arguments.has("--leaders")) {
    if (arguments.has("--rest-speed")) return bad_input("--rest-speed needs --maps or --leaders");
    return std::vector<Maps>();
  }
  if (draws_maps(arguments)) VOLERY_TRY(check_map_count(recordings.size()));
  const std::vector<Motion> motions = motions_of(recordings, tell);
  if (OutputFile* const file = outputs.file("--leaders")) {
    const LeaderOptions options{arguments.number("--max-delay"), arguments.number("--rest-speed"),
                                runtime.parallel, runtime.stop};
    const Result<std::vector<Leaders>> leaders = find_all_leaders(motions, options, tell);
    VOLERY_TRY(leaders);
    VOLERY_TRY(write_leaders(*file, recordings, *leaders));
  }
  if (!arguments.has("--maps")) return std::vector<Maps>();
  Result<std::vector<Maps>> all = find_maps(motions, read_map_options(arguments, runtime));
  VOLERY_TRY(all);
  for (const Maps& maps : *all) {
    for (const std::string& note : maps.notes) tell(note);
  }
  if (!draws_maps(arguments)) VOLERY_TRY(write_maps(*outputs.file("--maps"), *all));
  return all;
}

}  // namespace volery::core
