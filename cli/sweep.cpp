#include "sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "interruption.hpp"
#include "outputs.hpp"
#include "plot_options.hpp"
#include "progress_bar.hpp"
#include "scene_options.hpp"
#include "study/sweep_files.hpp"
#include "terminal.hpp"

namespace volery::core {
namespace {

Result<Sweep> read_sweep(const Arguments& arguments) {
  Result<SceneSource> scene = read_scene_source(arguments);
  VOLERY_TRY(scene);
  if (const std::optional<double> steps = arguments.number("--steps")) {
    scene->overrides.push_back({"steps", {*steps}, "--steps"});
  }
  Sweep sweep{.scene = std::move(*scene),
              .seeds = arguments.number<std::size_t>("--seeds").value_or(1),
              .sampling = {arguments.number<std::int64_t>("--discard").value_or(0),
                           arguments.number<std::int64_t>("--every").value_or(0)}};
  for (const std::string& assignment : arguments.all("--vary")) VOLERY_TRY(sweep.vary(assignment));
  return sweep;
}

// These mistakes would give a plausible table, but not the one that was meant.
void warn_of_likely_mistakes(const Arguments& arguments, const Sweep& sweep) {
  const auto assignments = arguments.all("--vary");
  for (std::size_t index = 0; index < assignments.size(); ++index) {
    const auto& [key, values] = sweep.variations[index];
    if (values.size() > 1 || std::ranges::count(assignments[index], ':') != 2) continue;
    tell(fmt::format("the range gives {} only one value; its order is FROM:TO:STEP", excerpt(key)));
  }
  if (!arguments.has("--discard") && (arguments.has("--summary") || arguments.has("--plot"))) {
    tell("the averages include each run's disordered start; --discard N leaves out N steps");
  }
}

Result<SweepFigure> read_sweep_figure(const Arguments& arguments) {
  const Result<ErrorBars> bars = error_bars_of(arguments.text("--errors").value_or("sd"));
  VOLERY_TRY(bars);
  const Result<PlotStyle> style = read_plot_style(arguments);
  VOLERY_TRY(style);
  return SweepFigure{shown_names(arguments), *bars, arguments.text("--unit").value_or(""), *style};
}

Status draw_table(const Arguments& arguments, const SweepFigure& figure) {
  for (const char* option : {"--vary", "--seeds", "--seed", "--steps", "--discard", "--every",
                             "--set", "--device", "--output", "--summary"}) {
    if (!arguments.has(option)) continue;
    return bad_input(
        fmt::format("--from draws a table and flies nothing, so it takes no {}", option));
  }
  Result<Outputs> outputs = Outputs::plan(arguments, {{"--plot"}});
  VOLERY_TRY(outputs);
  std::optional<SceneSource> scene;
  if (arguments.has("SCENE")) {
    Result<SceneSource> source = read_scene_source(arguments);
    VOLERY_TRY(source);
    scene = std::move(*source);
  }
  return redraw_sweep(*arguments.text("--from"), scene, figure, *outputs, tell);
}

Status fly_sweep(const Arguments& arguments, const SweepFigure& figure,
                 const RunnerFactory& make_runners) {
  const Result<StepDevice> device = read_device(arguments);
  VOLERY_TRY(device);
  Result<Sweep> sweep = read_sweep(arguments);
  VOLERY_TRY(sweep);
  Result<Outputs> outputs =
      Outputs::plan(arguments, {{"--output", {".csv"}}, {"--summary", {".csv"}}, {"--plot"}});
  VOLERY_TRY(outputs);
  if (!arguments.has("--plot") && !arguments.has("--output") && !arguments.has("--summary")) {
    return bad_input("a sweep needs an output: -o FILE.csv, --summary FILE.csv or --plot FILE");
  }
  warn_of_likely_mistakes(arguments, *sweep);

  std::optional<ProgressBar> progress;
  SweepOptions options{.threads = arguments.number<std::size_t>("--threads").value_or(0),
                       .make_runners = make_runners,
                       .on_start = defer_interruption};
  options.keep_going = [&](double share) {
    if (!progress) progress.emplace();
    progress->show(share);
    return !interrupted();
  };
  options.on_note = [&](const std::string& note) {
    progress.reset();
    tell(note);
  };
  VOLERY_TRY(sweep_to_files(std::move(*sweep), *device, figure, *outputs, options));
  return {};
}

}  // namespace

Command sweep_command(RunnerFactory make_runners) {
  return {
      "sweep", "Fly every combination of some keys' values, and tabulate or plot the measures",
      with_scene_options(with_plot_options({
          {"--vary", "KEY=VALUES",
           "A key and its values, as A,B,C or FROM:TO:STEP; may be repeated", /*repeats=*/true},
          Option{"--seeds", "N",
                 "How many seeds each combination gets, from --seed up (default: 1)"}
              .within(whole_from(1, kMaxRuns)),
          Option{"--steps", "N", "How many steps a run takes (default: the scene's)"}.within(
              whole_from(0)),
          Option{"--discard", "N", "Leave the first N steps out of the averages (default: 0)"}
              .within(whole_from(0)),
          Option{"--every", "N",
                 "Take measures but polarization each Nth step (default: 1 to 20, by length)"}
              .within(whole_from(1)),
          device_option(),
          {"-o,--output", "FILE", "Write a row for each run to a .csv file"},
          {"--summary", "FILE", "Write a row for each combination to a .csv file"},
          {"--plot", "FILE", "Draw a measure over the first key, as .png, .svg or .pdf"},
          {"--show",
           "MEASURE",
           "What to draw: a measure, binder or susceptibility (default: polarization); may be "
           "repeated",
           /*repeats=*/true,
           {},
           /*needs=*/"--plot"},
          {.names = "--errors",
           .value = "KIND",
           .help = "The error bars: sd, se or none (default: sd)",
           .needs = "--plot"},
          {.names = "--from",
           .value = "TABLE",
           .help = "Draw the table of an earlier sweep, without flying",
           .needs = "--plot"},
      })),
      "  volery sweep classic --vary flock.alignment=0:1:0.1 --seeds 8 -o runs.csv\n"
      "  volery sweep classic --vary flock.view_radius=20:100:10 --vary flock.count=100,400 \\\n"
      "    --seeds 8 --steps 900 --discard 600 --summary all.csv --plot groups.pdf --show groups\n"
      "  volery sweep --from all.csv --plot groups.pdf --show groups --log y --width 89",
      [make_runners = std::move(make_runners)](const Arguments& arguments) -> Status {
        VOLERY_TRY(check_plot_options(arguments));
        const Result<SweepFigure> figure = read_sweep_figure(arguments);
        VOLERY_TRY(figure);
        return arguments.has("--from") ? draw_table(arguments, *figure)
                                       : fly_sweep(arguments, *figure, make_runners);
      }};
}

}  // namespace volery::core
