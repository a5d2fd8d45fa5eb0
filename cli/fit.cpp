#include "fit/fit.hpp"

#include <optional>
#include <string>
#include <utility>

#include "command.hpp"
#include "fit/fit_files.hpp"
#include "interruption.hpp"
#include "map_options.hpp"
#include "plot_options.hpp"
#include "progress_bar.hpp"
#include "scene_options.hpp"
#include "summary.hpp"
#include "terminal.hpp"
#include "track_options.hpp"
#include "tracks/track_report.hpp"

namespace volery::core {
namespace {

// All but its tracks and its runtime.
Result<FitRequest> read_fit_request(const Arguments& arguments) {
  Result<SceneSource> scene = read_scene_source(arguments);
  VOLERY_TRY(scene);
  FitRequest request{std::move(*scene)};
  for (const std::string& assignment : arguments.all("--vary")) {
    Result<FitRange> range = read_fit_range(assignment);
    VOLERY_TRY(range);
    request.ranges.push_back(std::move(*range));
  }
  return request;
}

Result<std::vector<Tracks>> read_tracks_to_fit(const Arguments& arguments, const Scene& scene) {
  Result<TrackOptions> reading = read_track_options(arguments, scene);
  VOLERY_TRY(reading);
  for (const Species& species : scene.species) reading->species.push_back(species.name);
  return read_tracks(arguments.all("--tracks"), *reading);
}

Result<std::optional<FitResult>> fit_with_progress(FitRequest& request) {
  ProgressBar progress;
  request.keep_going = [&](double share) {
    progress.show(share);
    return !interrupted();
  };
  return fit_tracks(request);
}

Status fit_scene(const Arguments& arguments) {
  if (!arguments.has("--tracks") || !arguments.has("--vary"))
    return bad_input("volery fit needs --tracks FILE and at least one --vary KEY=LOW:HIGH");
  const Result<StepDevice> device = read_device(arguments);
  VOLERY_TRY(device);
  Result<FitRequest> request = read_fit_request(arguments);
  VOLERY_TRY(request);
  const Result<Script> script = request->scene.load(tell);
  VOLERY_TRY(script);
  for (const FitRange& range : request->ranges)
    note_if_unused_param(script->scene, range.key, tell);
  Result<Outputs> outputs = Outputs::plan(arguments, {{"--output", {".toml"}}, {"--plot"}});
  VOLERY_TRY(outputs);
  VOLERY_TRY(outputs->protect_scene_files(request->scene.files->paths_read()));
  VOLERY_TRY(check_plot_options(arguments));
  Result<std::vector<Tracks>> recordings = read_tracks_to_fit(arguments, script->scene);
  VOLERY_TRY(recordings);
  std::ranges::for_each(*recordings, tell_about);
  const Result<std::string> unit = length_unit_of(*recordings);
  VOLERY_TRY(unit);
  request->recordings = std::move(*recordings);

  const DefaultRuntime host = make_runtime(arguments);
  request->runtime = host.runtime();
  request->runtime.device = *device;
  defer_interruption();
  const Result<std::optional<FitResult>> found = fit_with_progress(*request);
  VOLERY_TRY(found);
  if (!*found) {
    tell("interrupted; no file was written");
    return {};
  }
  const FitResult& result = **found;
  std::ranges::for_each(result.notes, tell);
  VOLERY_TRY(outputs->open());
  VOLERY_TRY(write_fit(result, arguments.text("--unit").value_or(*unit),
                       read_map_options(arguments, request->runtime), *read_plot_style(arguments),
                       *outputs, tell));
  return outputs->commit([&] {
    return outputs->print_summary(arguments.has("--json") ? summary_json(result, device->name)
                                                          : summary_text(result));
  });
}

}  // namespace

Command fit_command() {
  return {"fit", "Find the values of a scene's keys that best explain recorded tracks",
          with_scene_options(with_track_options(with_plot_options(with_cell_options(
              {
                  {"--tracks", "FILE", "A table or .npy array of tracks; may be repeated",
                   /*repeats=*/true},
                  {"--vary", "KEY=LOW:HIGH", "A key to find, and its range; may be repeated",
                   /*repeats=*/true},
                  {"-o,--output", "FILE", "Write the scene with the best values to a .toml file"},
                  {"--plot", "FILE",
                   "Draw the tracks against a flight of the fit, as .png, .svg or .pdf"},
                  {"--json", "", "Print the result as one JSON object"},
                  device_option(),
              },
              "--plot")))),
          "  volery fit classic --tracks birds.csv --vary flock.alignment=0:3 \\\n"
          "    --vary flock.view_radius=20:150 -o best.toml --plot fit.png",
          fit_scene};
}

}  // namespace volery::core
