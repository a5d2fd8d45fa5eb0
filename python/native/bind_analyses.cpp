// What `volery measure` does. Each function gives a table for each recording.
#include <algorithm>

#include "job.hpp"
#include "maps/map_report.hpp"
#include "plots/plot_files.hpp"
#include "plots/quantities.hpp"
#include "tracks/track_report.hpp"

namespace volery::core {
namespace {

using py::literals::operator""_a;

// What the analyses share: tracks in a scene, and files to write.
class Analysis {
 public:
  Analysis(Job& job, const NamedArguments& given)
      : recordings(given.get<std::vector<Tracks>>("tracks")),
        outputs(given.outputs({{"--output", {".csv"}}, {"--plot"}})),
        job_(job),
        scene_(given.scene()),
        settings_(given.settings()),
        style_(given.style()),
        unit_(given.find<std::string>("unit")),
        host_(given.get<std::size_t>("threads")) {}

  // Loads the scene, and takes the tracks' steps in its world.
  Status begin() {
    Result<Script> loaded = scene_ ? scene_->load(job_.note_sink()) : script_for_tracks(settings_);
    VOLERY_TRY(loaded);
    if (scene_) VOLERY_TRY(outputs.protect_scene_files(scene_->files->paths_read()));
    script = std::move(*loaded);
    for (Tracks& tracks : recordings) {
      Result<Tracks> placed = tracks_in_scene(tracks, script.scene);
      VOLERY_TRY(placed);
      tracks = std::move(*placed);
    }
    return outputs.open();
  }

  bool has_scene() const { return scene_.has_value(); }
  Runtime runtime() const { return *job_.runtime(host_); }

  std::vector<Motion> motions() const { return motions_of(recordings, job_.note_sink()); }

  // `draw` gives the plot for a unit of length.
  Status finish(const std::function<Plot(const std::string&)>& draw = {}) {
    if (job_.is_stopped()) return failure("interrupted");
    if (outputs.file("--plot") != nullptr) {
      const Result<std::string> named = length_unit_of(recordings);
      Plot plot = draw(unit_.value_or(named.ok() ? *named : ""));
      VOLERY_TRY(write_plot(std::move(plot), style_, outputs, job_.note_sink()));
    }
    return outputs.commit();
  }

  std::vector<Tracks> recordings;
  OutputSet outputs;
  Script script;

 private:
  Job& job_;
  std::optional<SceneSource> scene_;
  std::vector<Setting> settings_;
  PlotStyle style_;
  std::optional<std::string> unit_;
  DefaultRuntime host_;
};

Result<std::vector<TrackMeasures>> measure_recordings(Job& job, Analysis& analysis,
                                                      const std::vector<std::string>& names) {
  VOLERY_TRY(analysis.begin());
  const Scene& scene = analysis.script.scene;
  const Result<std::vector<std::size_t>> shown = shown_measures(scene, names);
  VOLERY_TRY(shown);
  TrackMeasureOptions options{
      .script = analysis.script,
      .counts_groups = analysis.has_scene() || scene.measure.group_radius.has_value()};
  if (analysis.has_scene()) options.runtime = analysis.runtime();
  Result<std::vector<TrackMeasures>> results = measure_all_tracks(
      analysis.recordings, std::move(options), [&](double share) { return job.report(share); });
  VOLERY_TRY(results);
  if (OutputFile* const file = analysis.outputs.file("--output")) {
    VOLERY_TRY(write_track_metrics(*file, analysis.recordings, *results));
  }
  VOLERY_TRY(analysis.finish([&](const std::string& unit) {
    return plot_of(analysis.recordings, *results, *shown, unit);
  }));
  return results;
}

py::list measure_frames(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  Analysis analysis(job, given);
  const auto shown = given.get<std::vector<std::string>>("show");
  const auto results = job.run([&] { return measure_recordings(job, analysis, shown); });
  py::list tables;
  for (const TrackMeasures& result : *results) {
    py::dict table("step"_a = column_of(result.steps, std::identity()),
                   "time"_a = copy_of(result.times));
    for (std::size_t index = 0; index < result.means.size(); ++index) {
      table[py::cast(result.means[index].name)] = copy_of(result.series[index]);
    }
    tables.append(table);
  }
  return tables;
}

Result<std::vector<Maps>> map_recordings(Job& job, Analysis& analysis, MapOptions options) {
  const std::span<const Tracks> recordings = analysis.recordings;
  VOLERY_TRY(length_unit_of(recordings));
  if (analysis.outputs.target("--plot") != nullptr) VOLERY_TRY(check_map_count(recordings.size()));
  VOLERY_TRY(analysis.begin());
  options.parallel = analysis.runtime().parallel;
  options.stop = analysis.runtime().stop;
  Result<std::vector<Maps>> all = find_maps(analysis.motions(), options);
  VOLERY_TRY(all);
  for (const Maps& maps : *all) std::ranges::for_each(maps.notes, job.note_sink());
  if (OutputFile* const file = analysis.outputs.file("--output"))
    VOLERY_TRY(write_maps(*file, *all));
  VOLERY_TRY(
      analysis.finish([&](const std::string& unit) { return plot_of(recordings, *all, unit); }));
  return all;
}

py::list map_tables(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  Analysis analysis(job, given);
  const MapOptions options = given.map_options();
  const auto all = job.run([&] { return map_recordings(job, analysis, options); });
  py::list tables;
  for (const Maps& maps : *all) {
    const std::vector<MapRow> rows = rows_of(maps);
    py::list quantities;
    for (const MapRow& row : rows) quantities.append(row.quantity);
    tables.append(py::dict("quantity"_a = quantities, "x"_a = column_of(rows, &MapRow::x),
                           "y"_a = column_of(rows, &MapRow::y),
                           "value"_a = column_of(rows, &MapRow::value),
                           "samples"_a = column_of(rows, &MapRow::samples)));
  }
  return tables;
}

py::list leader_tables(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  Analysis analysis(job, given);
  const Runtime runtime = analysis.runtime();
  const LeaderOptions options{given.find<double>("max_delay"), given.find<double>("rest_speed"),
                              runtime.parallel, runtime.stop};
  std::vector<Leaders> all;
  job.perform([&]() -> Status {
    VOLERY_TRY(analysis.begin());
    Result<std::vector<Leaders>> found =
        find_all_leaders(analysis.motions(), options, job.note_sink());
    VOLERY_TRY(found);
    all = std::move(*found);
    OutputFile* const file = analysis.outputs.file("--output");
    if (file != nullptr) VOLERY_TRY(write_leaders(*file, analysis.recordings, all));
    return analysis.finish();
  });
  py::list tables;
  for (const Leaders& leaders : all) {
    tables.append(py::dict("leader"_a = column_of(leaders.pairs, &LeaderPair::leader),
                           "follower"_a = column_of(leaders.pairs, &LeaderPair::follower),
                           "delay"_a = column_of(leaders.pairs, &LeaderPair::delay),
                           "correlation"_a = column_of(leaders.pairs, &LeaderPair::correlation)));
  }
  return tables;
}

}  // namespace

void bind_analyses(py::module_& module) {
  module.attr("MAX_MAP_CELLS") = kMostMapCells;
  module.def("measure_frames", measure_frames);
  module.def("maps", map_tables);
  module.def("leaders", leader_tables);
}

}  // namespace volery::core
