#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/words.hpp"
#include "command.hpp"
#include "interruption.hpp"
#include "measure_outputs.hpp"
#include "progress_bar.hpp"
#include "scene/text.hpp"
#include "scene_options.hpp"
#include "summary.hpp"
#include "terminal.hpp"
#include "track_meter.hpp"
#include "track_options.hpp"

namespace volery::core {
namespace {

// Without --scene the world is open, until --set gives it a size.
Result<Script> script_of(const Arguments& arguments) {
  if (arguments.has("SCENE")) return load_script(arguments);
  const Result<std::vector<Setting>> overrides = read_overrides(arguments);
  VOLERY_TRY(overrides);
  const auto sets = [&](std::string_view key) {
    return std::ranges::count(*overrides, key, &Setting::key) > 0;
  };
  return read_script(sets("world.size") ? "" : "world.edges = 'open'", "--set", *overrides);
}

// A file's name may hold any bytes, and JSON only UTF-8.
std::string json_string(std::string_view text) {
  const bool is_text = is_printable(text);
  std::string json = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') json += '\\';
    json += is_text || (letter >= ' ' && letter <= '~') ? letter : '?';
  }
  return json + '"';
}

std::string summary_of(const Tracks& tracks, const Measures& means, bool is_json, bool is_named) {
  if (is_json) {
    return fmt::format(R"({{{}"animals": {}, "frames": {}, "gaps": {}{}}})",
                       is_named ? R"("file": )" + json_string(tracks.name()) + ", " : "",
                       tracks.animal_count(), tracks.frame_count(), tracks.gap_count(),
                       measures_json(means));
  }
  return (is_named ? summary_line("file", tracks.name()) : "") +
         summary_line("animals", std::to_string(tracks.animal_count())) +
         summary_line("frames", std::to_string(tracks.frame_count())) +
         summary_line("gaps", std::to_string(tracks.gap_count())) + measures_text(means);
}

void tell_notes(const Tracks& tracks) {
  for (const std::string& note : tracks.notes()) tell(note);
  if (tracks.is_timed() || tracks.gives_velocities()) return;
  tell(tracks.name() + (tracks.frame_count() > 1
                            ? ": it has no times, so speeds are per frame; --fps sets its rate"
                            : ": it has one frame, so no velocities; --columns frame=NAME names a "
                              "column of frames"));
}

// The means of each group, as far as the work came.
Result<std::vector<Measures>> measure_groups(std::span<const Tracks> groups, const Script& script,
                                             const std::optional<Runtime>& runtime,
                                             MeasureOutputs& outputs) {
  std::int64_t total = 0;
  for (const Tracks& tracks : groups) total += static_cast<std::int64_t>(tracks.frame_count());
  ProgressBar progress(total, /*wanted=*/!outputs.uses_standard_output());
  std::int64_t done = 0;
  std::vector<Measures> means;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    TrackMeter meter(groups[group], script, runtime);
    for (std::size_t frame = 0; frame < groups[group].frame_count() && !interrupted(); ++frame) {
      progress.show(done++);
      const Result<Measures> measures = meter.measure(frame);
      VOLERY_TRY(measures);
      VOLERY_TRY(outputs.add(group, meter.frame(), *measures));
    }
    means.push_back(meter.means());
  }
  return means;
}

Status report(std::span<const Tracks> groups, std::span<const Measures> means, bool is_json,
              const MeasureOutputs& outputs) {
  if (interrupted()) {
    tell("interrupted; the files hold the frames so far");
    return {};
  }
  std::string summary;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (group > 0) summary += is_json ? ", " : "\n";
    summary += summary_of(groups[group], means[group], is_json, groups.size() > 1);
  }
  if (is_json)
    return print(groups.size() > 1 ? R"({"files": [)" + summary + "]}\n" : summary + '\n');
  if (!outputs.uses_standard_output()) return print(summary);
  print_aside(summary);
  return {};
}

Status measure(const Arguments& given) {
  if (!given.has("TRACKS")) return bad_input("volery measure needs a file of tracks");
  Arguments arguments = given;
  if (const std::optional<std::string> scene = given.text("--scene"))
    arguments.add("SCENE", *scene);
  const Result<Script> script = script_of(arguments);
  VOLERY_TRY(script);
  const Result<TrackOptions> options = read_track_options(arguments, script->scene);
  VOLERY_TRY(options);
  const Result<DefaultRuntime> host = make_runtime(arguments);
  VOLERY_TRY(host);
  Result<MeasureOutputs> outputs =
      MeasureOutputs::plan(arguments, TrackMeter::blank(script->scene));
  VOLERY_TRY(outputs);
  const Result<std::vector<Tracks>> groups = read_tracks(arguments.all("TRACKS"), *options);
  VOLERY_TRY(groups);
  std::ranges::for_each(*groups, tell_notes);
  std::optional<Runtime> runtime;
  if (arguments.has("SCENE")) runtime = host->runtime();
  if (!runtime && !script->scene.measure.group_radius) {
    tell(
        fmt::format("animals nearer than {} count as one group; --set measure.group_radius=R "
                    "changes that",
                    measure_space_of(script->scene).group_radius));
  }

  defer_interruption();
  VOLERY_TRY(outputs->open(*groups));
  const Result<std::vector<Measures>> means = measure_groups(*groups, *script, runtime, *outputs);
  VOLERY_TRY(means);
  VOLERY_TRY(outputs->commit());
  return report(*groups, *means, arguments.has("--json"), *outputs);
}

}  // namespace

Command measure_command() {
  std::vector<Option> options = with_scene_options(with_track_options({
      {"TRACKS", "TRACKS", "Files of tracks: tables or .npy arrays", /*repeats=*/true},
      {"--metrics", "FILE", "Write each frame's measures to a .csv file"},
      {"--plot", "FILE", "Plot the measures over time, as .png, .svg or .pdf"},
      {"--show", "MEASURE", "A measure for the plot; may be repeated", /*repeats=*/true},
      {"--json", "", "Print the summary as one JSON object"},
  }));
  *std::ranges::find(options, "SCENE", &Option::names) = {
      "--scene", "SCENE", "The scene whose world and radii apply (default: an open world)"};
  return {"measure", "Measure recorded tracks", options,
          "  volery measure fish.csv --fps 30 --scale 0.05 --metrics measures.csv\n"
          "  volery measure day.csv night.npy --fps 30 --plot both.svg\n"
          "  volery measure tracks.csv --scene classic --json",
          measure};
}

}  // namespace volery::core
