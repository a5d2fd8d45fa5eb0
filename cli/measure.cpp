#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "command.hpp"
#include "interruption.hpp"
#include "map_options.hpp"
#include "maps/map_report.hpp"
#include "plot_options.hpp"
#include "plots/quantities.hpp"
#include "progress_bar.hpp"
#include "scene_options.hpp"
#include "summary.hpp"
#include "terminal.hpp"
#include "track_options.hpp"
#include "tracks/track_report.hpp"

namespace volery::core {
namespace {

Result<Script> script_of(const Arguments& arguments, std::vector<std::filesystem::path>& files) {
  if (arguments.has("--scene")) return load_script(arguments, files);
  const Result<std::vector<Setting>> overrides = read_overrides(arguments);
  VOLERY_TRY(overrides);
  return script_for_tracks(*overrides);
}

void tell_notes(const Tracks& tracks) {
  tell_about(tracks);
  if (const std::string note = timing_note(tracks); !note.empty()) tell(note);
}

Result<std::vector<TrackMeasures>> measure_all(std::span<const Tracks> recordings,
                                               TrackMeasureOptions options, bool shows_progress) {
  ProgressBar progress(shows_progress);
  return measure_all_tracks(recordings, std::move(options), [&](double share) {
    progress.show(share);
    return !interrupted();
  });
}

// The options that name a figure, in the order of plots_of().
std::vector<std::string> figures_of(const Arguments& arguments) {
  std::vector<std::string> figures;
  if (arguments.has("--plot")) figures.emplace_back("--plot");
  if (draws_maps(arguments)) figures.emplace_back("--maps");
  return figures;
}

std::vector<Plot> plots_of(const Arguments& arguments, std::span<const Tracks> recordings,
                           std::span<const TrackMeasures> results,
                           std::span<const std::size_t> shown, std::vector<Maps> maps) {
  const Result<std::string> named = length_unit_of(recordings);
  const std::string unit = arguments.text("--unit").value_or(named.ok() ? *named : "");
  std::vector<Plot> plots;
  if (arguments.has("--plot")) plots.push_back(plot_of(recordings, results, shown, unit));
  if (draws_maps(arguments)) plots.push_back(plot_of(recordings, std::move(maps), unit));
  return plots;
}

Status measure(const Arguments& arguments) {
  if (!arguments.has("TRACKS")) return bad_input("volery measure needs a file of tracks");
  std::vector<std::filesystem::path> scene_files;
  const Result<Script> script = script_of(arguments, scene_files);
  VOLERY_TRY(script);
  const Result<TrackOptions> reading = read_track_options(arguments, script->scene);
  VOLERY_TRY(reading);
  Result<Outputs> outputs = Outputs::plan(arguments, {{"--metrics", {".csv"}},
                                                      {"--plot"},
                                                      {"--maps", {".png", ".svg", ".pdf", ".csv"}},
                                                      {"--leaders", {".csv"}}});
  VOLERY_TRY(outputs);
  VOLERY_TRY(outputs->protect_scene_files(scene_files));
  const std::vector<std::string> figures = figures_of(arguments);
  VOLERY_TRY(check_plot_options(arguments, figures));
  const auto shown = shown_measures(script->scene, shown_names(arguments));
  VOLERY_TRY(shown);
  const Result<std::vector<Tracks>> recordings = read_tracks(arguments.all("TRACKS"), *reading);
  VOLERY_TRY(recordings);
  std::ranges::for_each(*recordings, tell_notes);
  if (arguments.has("--maps")) VOLERY_TRY(length_unit_of(*recordings));

  const DefaultRuntime host = make_runtime(arguments);
  Runtime runtime = host.runtime();
  runtime.stop = interruption_flag();
  TrackMeasureOptions options{
      .script = *script, .keeps_frames = arguments.has("--metrics") || arguments.has("--plot")};
  if (arguments.has("--scene")) {
    options.runtime = runtime;
  } else if (!script->scene.measure.group_radius) {
    tell(
        fmt::format("animals nearer than {} count as one group; --set measure.group_radius=R "
                    "changes that",
                    measure_space_of(script->scene).group_radius));
  }
  defer_interruption();
  VOLERY_TRY(outputs->open());
  auto maps = map_tracks(arguments, *recordings, runtime, *outputs);
  VOLERY_TRY(maps);
  const auto results =
      measure_all(*recordings, std::move(options), !outputs->uses_standard_output());
  VOLERY_TRY(results);
  if (OutputFile* const file = outputs->file("--metrics")) {
    VOLERY_TRY(write_track_metrics(*file, *recordings, *results));
  }
  std::vector<Plot> plots = plots_of(arguments, *recordings, *results, *shown, std::move(*maps));
  VOLERY_TRY(write_plots(plots, figures, *read_plot_style(arguments), *outputs, tell));
  if (interrupted()) {
    VOLERY_TRY(outputs->commit());
    tell("interrupted; the files hold the frames so far");
    return {};
  }
  return outputs->commit([&] {
    return outputs->print_summary(arguments.has("--json") ? summary_json(*recordings, *results)
                                                          : summary_text(*recordings, *results));
  });
}

}  // namespace

Command measure_command() {
  std::vector<Option> options =
      with_scene_options(with_track_options(with_plot_options(with_map_options({
          {"TRACKS", "TRACKS", "Files of tracks: tables or .npy arrays", /*repeats=*/true},
          {"--metrics", "FILE", "Write each frame's measures to a .csv file"},
          {"--plot", "FILE", "Plot the measures over time, as .png, .svg or .pdf"},
          {"--show",
           "MEASURE",
           "A measure to plot (default: polarization, milling, spacing, mean_speed); may be "
           "repeated",
           /*repeats=*/true,
           {},
           /*needs=*/"--plot"},
          {"--json", "", "Print the summary as one JSON object"},
      }))));
  *std::ranges::find(options, "SCENE", &Option::names) = {
      "--scene", "SCENE", "The scene whose world and radii apply (default: an open world)"};
  return {"measure", "Measure recorded tracks", options,
          "  volery measure fish.csv --fps 30 --scale 0.05 --metrics measures.csv\n"
          "  volery measure fish.csv --fps 30 --smooth 5 --maps maps.pdf --leaders leaders.csv\n"
          "  volery measure day.csv night.npy --fps 30 --plot both.svg\n"
          "  volery measure tracks.csv --scene classic --json",
          measure};
}

}  // namespace volery::core
