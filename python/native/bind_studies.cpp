// What `volery sweep`, `fit`, `render` and `page` do.
#include <algorithm>
#include <iterator>

#include "draw/exposure.hpp"
#include "draw/screen.hpp"
#include "files/scene_page.hpp"
#include "film/render.hpp"
#include "fit/fit_files.hpp"
#include "job.hpp"
#include "plots/plot_files.hpp"
#include "study/sweep_files.hpp"
#include "tracks/track_report.hpp"
#include "world/device.hpp"

namespace volery::core {
namespace {

using py::literals::operator""_a;

SweepFigure sweep_figure_of(const NamedArguments& given) {
  return {given.get<std::vector<std::string>>("show"),
          value_of(error_bars_of(given.get<std::string>("errors"))), given.get<std::string>("unit"),
          given.style()};
}

Sweep sweep_of(const NamedArguments& given) {
  Sweep sweep{.scene = *given.scene(),
              .seeds = given.get<std::size_t>("seeds"),
              .sampling = {given.get<std::int64_t>("discard"), given.get<std::int64_t>("every")}};
  for (const auto& [key, values] : given.get<py::dict>("vary")) {
    const std::string start = std::string(py::str(key)) + '=';
    if (py::isinstance<py::str>(values)) {
      check(sweep.vary(start + std::string(py::str(values))));
      continue;
    }
    Variation variation = value_of(read_variation(start + '0'));
    variation.values = std::get<Value::List>(to_value(values).held);
    check(sweep.vary(std::move(variation)));
  }
  return sweep;
}

py::dict sweep_scene(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  Sweep sweep = sweep_of(given);
  const SweepFigure figure = sweep_figure_of(given);
  const StepDevice device = value_of(find_device(given.get<std::string>("device")));
  OutputSet outputs = given.outputs({{"--output", {".csv"}}, {"--summary", {".csv"}}, {"--plot"}});
  const SweepOptions options{.threads = given.get<std::size_t>("threads"),
                             .journal_beside = given.get<std::string>("journal_beside"),
                             .keep_going = [&](double share) { return job.report(share); },
                             .on_note = job.note_sink()};
  const SweepResult result =
      *job.run([&] { return sweep_to_files(std::move(sweep), device, figure, outputs, options); });

  py::dict keys, runs, combinations;
  for (const auto& [key, values] : result.sweep.variations) {
    py::list cells;
    for (const Value& value : values) {
      const bool is_plain =
          std::holds_alternative<double>(value.held) || std::holds_alternative<bool>(value.held);
      cells.append(is_plain ? from_value(value) : text_of(label_of(value)));
    }
    keys[py::str(key)] = cells;
  }
  const std::vector<std::string_view> names = quantities_of(result.plan);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const std::string name(names[index]);
    if (index < result.plan.measures.size()) {
      runs[py::str(name)] =
          column_of(result.records, [&](const RunRecord& run) { return run.measures[index]; });
    }
    std::vector<Estimate> estimates;
    for (std::size_t combination = 0; combination < result.sweep.combinations(); ++combination) {
      estimates.push_back(result.estimate(combination, index));
    }
    combinations[py::str(name)] = column_of(estimates, &Estimate::value);
    combinations[py::str(name + "_spread")] = column_of(estimates, &Estimate::spread);
  }
  return py::dict("keys"_a = keys, "first_seed"_a = result.plan.first_seed, "run"_a = runs,
                  "combination"_a = combinations);
}

void plot_sweep(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const auto table = given.get<std::string>("table");
  const std::optional<SceneSource> scene = given.scene();
  const SweepFigure figure = sweep_figure_of(given);
  OutputSet outputs = given.outputs({{"--plot"}});
  job.perform([&] { return redraw_sweep(table, scene, figure, outputs, job.note_sink()); });
}

py::dict dict_of(const FitResult& result) {
  py::list keys, traits;
  for (const FittedKey& key : result.keys) {
    keys.append(py::make_tuple(key.key, key.best, key.low, key.high, name_of(key.verdict)));
  }
  for (const FitTrait& trait : result.traits) {
    traits.append(py::make_tuple(trait.name, trait.tracks, trait.flown, trait.spread));
  }
  return py::dict("keys"_a = keys, "traits"_a = traits, "tracker_noise"_a = result.tracker_noise,
                  "misfit"_a = result.misfit, "explains_tracks"_a = result.explains_tracks,
                  "positions"_a = result.positions, "scene"_a = text_of(result.scene));
}

py::dict fit_scene(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const DefaultRuntime host(given.get<std::size_t>("threads"));
  FitRequest request{*given.scene()};
  for (const std::string& range : given.get<std::vector<std::string>>("vary")) {
    request.ranges.push_back(value_of(read_fit_range(range)));
  }
  request.recordings = given.get<std::vector<Tracks>>("tracks");
  request.runtime = value_of(job.runtime(host, given.get<std::string>("device")));
  request.runtime.stop = nullptr;
  request.keep_going = [&](double share) { return job.report(share); };
  const std::string unit =
      given.find<std::string>("unit").value_or(value_of(length_unit_of(request.recordings)));
  const PlotStyle style = given.style();
  MapOptions maps = given.map_options();
  maps.parallel = request.runtime.parallel;
  OutputSet outputs = given.outputs({{"--output", {".toml"}}, {"--plot"}});
  const NoteSink note = job.note_sink();
  return dict_of(*job.run([&]() -> Result<FitResult> {
    const Result<Script> script = request.scene.load(note);
    VOLERY_TRY(script);
    VOLERY_TRY(outputs.protect_scene_files(request.scene.files->paths_read()));
    for (const FitRange& range : request.ranges)
      note_if_unused_param(script->scene, range.key, note);
    Result<std::optional<FitResult>> found = fit_tracks(request);
    VOLERY_TRY(found);
    if (!*found) return failure("interrupted");
    std::ranges::for_each((*found)->notes, note);
    VOLERY_TRY(outputs.open());
    VOLERY_TRY(write_fit(**found, unit, maps, style, outputs, note));
    VOLERY_TRY(outputs.commit());
    return std::move(**found);
  }));
}

RenderOptions render_options_of(Job& job, const NamedArguments& given) {
  RenderOptions options{.output = given.get<std::string>("output"),
                        .fps = given.find<double>("fps"),
                        .seconds = given.find<double>("seconds"),
                        .skip = given.get<double>("skip"),
                        .transparent = given.get<bool>("transparent"),
                        .exposure = given.find<double>("exposure"),
                        .stamps = given.find<int>("stamps"),
                        .encoder_threads = given.get<std::size_t>("threads")};
  if (const auto size = given.find<std::pair<int, int>>("size")) {
    options.size = {size->first, size->second};
  }
  for (const std::string& path : given.get<std::vector<std::string>>("inputs")) {
    options.inputs.emplace_back(path);
  }
  options.should_stop = [&job] { return job.is_stopped(); };
  options.note = [note = job.note_sink()](std::string_view text) { note(std::string(text)); };
  options.progress = [&job](const RenderProgress& now) {
    if (now.phase != RenderProgress::Phase::skipping && now.share > 0) job.report(now.share);
  };
  return options;
}

py::dict render_film(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  RenderOptions options = render_options_of(job, given);
  const std::optional<SceneSource> scene = given.scene();
  const std::vector<Setting> settings = given.settings();
  const std::optional<Tracks> tracks = given.find<Tracks>("tracks");
  const DefaultRuntime host(given.get<std::size_t>("threads"));
  const Runtime runtime = value_of(job.runtime(host, given.get<std::string>("device")));
  const RenderResult film = *job.run([&]() -> Result<RenderResult> {
    if (!scene) return render(*tracks, settings, options, runtime);
    Result<Script> script = scene->load(job.note_sink());
    VOLERY_TRY(script);
    std::ranges::copy(scene->files->paths_read(), std::back_inserter(options.inputs));
    if (!tracks) return render(std::move(*script), options, runtime);
    const Result<Tracks> placed = tracks_in_scene(*tracks, script->scene);
    VOLERY_TRY(placed);
    return render(*placed, std::move(*script), options, runtime);
  });
  py::dict facts("frames"_a = film.frames, "fps"_a = film.rate.per_second(), "size"_a = py::none(),
                 "mesh"_a = py::none());
  if (film.size) facts["size"] = py::make_tuple(film.size->width, film.size->height);
  if (film.mesh) facts["mesh"] = text_of(*film.mesh);
  return facts;
}

void write_page(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const SceneSource scene = *given.scene();
  const auto page = given.get<std::string>("template");
  OutputSet outputs = given.outputs({{"--output", {".html"}}});
  job.perform([&]() -> Status {
    const Result<Script> script = scene.load(job.note_sink());
    VOLERY_TRY(script);
    const Result<std::string> html = page_with_scene(page, *script, DefaultRuntime().runtime());
    VOLERY_TRY(html);
    VOLERY_TRY(outputs.open());
    VOLERY_TRY(outputs.file("--output")->write(*html));
    return outputs.commit();
  });
}

}  // namespace

void bind_studies(py::module_& module) {
  using Ends = std::pair<double, double>;
  module.attr("MAX_RUNS") = kMaxRuns;
  module.attr("PLOT_WIDTHS") = Ends(kLeastPlotWidth, kMostPlotWidth);
  module.attr("FILM_RANGES") =
      py::dict("fps"_a = Ends(kLeastFps, kMostFps), "skip"_a = Ends(0, kMostFilmSeconds),
               "seconds"_a = Ends(kLeastFilmSeconds, kMostFilmSeconds),
               "exposure"_a = Ends(kShortestExposure, kLongestExposure),
               "stamps"_a = Ends(1, kMostStamps), "size"_a = Ends(1, kLargestPictureSide));
  module.def("sweep", sweep_scene);
  module.def("plot_sweep", plot_sweep);
  module.def("fit", fit_scene);
  module.def("render", render_film);
  module.def("write_page", write_page);
}

}  // namespace volery::core
