#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <future>
#include <string>
#include <utility>

#include "command.hpp"
#include "interruption.hpp"
#include "progress_bar.hpp"
#include "run_outputs.hpp"
#include "run_start.hpp"
#include "scene_options.hpp"
#include "summary.hpp"
#include "terminal.hpp"
#include "track_options.hpp"

namespace volery::core {
namespace {

// How long an interrupted run waits for its summary, whose measures can take as long as a step.
constexpr std::chrono::seconds kPatience{1};

void tell_notes(const World& world, NoteFilter& filter) {
  for (const std::string& note : filter.new_texts(world.notes())) tell(note);
}

Result<StepTiming> fly(World& world, std::int64_t steps, std::int64_t every, RunOutputs& outputs) {
  ProgressBar progress(/*wanted=*/!outputs.files().uses_standard_output());
  NoteFilter notes;
  StepTiming timing;
  while (true) {
    if (timing.steps % kStepsBetweenNotes == 0 || timing.steps == steps) tell_notes(world, notes);
    if (timing.steps % every == 0) VOLERY_TRY(outputs.write_state(world));
    if (timing.steps == steps || interrupted()) return timing;
    progress.show(static_cast<double>(timing.steps) / static_cast<double>(steps));
    const auto start = std::chrono::steady_clock::now();
    const Status stepped = world.step();
    if (!stepped.ok() && interrupted()) return timing;
    VOLERY_TRY(stepped);
    timing.seconds +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    ++timing.steps;
    VOLERY_TRY(outputs.write_outcomes(world));
  }
}

// Prints the summary before the files replace their targets, so that a failure to print changes
// none. After an interruption they are put in place at once.
Status finish(World world, StepTiming timing, bool as_json, RunOutputs& outputs) {
  const std::int64_t step = world.steps_taken();
  std::future<std::string> summary;
  const auto is_ready = [&](std::chrono::milliseconds within) {
    return summary.wait_for(within) != std::future_status::timeout;
  };
  const auto print_it = [&] {
    return as_json ? print(summary.get()) : outputs.files().print_summary(summary.get());
  };
  Status committed = outputs.commit(world, [&]() -> Status {
    summary = std::async([&] {
      return as_json ? summary_json(std::move(world), timing)
                     : summary_text(std::move(world), timing);
    });
    while (!interrupted()) {
      if (is_ready(std::chrono::milliseconds(20))) return print_it();
    }
    return {};
  });
  if (!committed.ok() || !summary.valid()) return committed;
  tell(fmt::format("interrupted at step {}", step));
  if (!is_ready(kPatience)) std::_Exit(kInterruptedStatus);
  return print_it();
}

Status run(const Arguments& arguments) {
  const Result<SimdTarget> simd = find_simd_target(arguments.text("--simd").value_or("auto"));
  VOLERY_TRY(simd);
  const Result<StepDevice> device = read_device(arguments);
  VOLERY_TRY(device);
  const DefaultRuntime host = make_runtime(arguments);
  Result<RunOutputs> outputs = RunOutputs::plan(arguments);
  VOLERY_TRY(outputs);
  Runtime runtime = host.runtime();
  runtime.simd = *simd;
  runtime.device = *device;
  runtime.stop = interruption_flag();
  Result<World> world = start_world(arguments, runtime);
  VOLERY_TRY(world);
  const auto steps = arguments.number<std::int64_t>("--steps").value_or(world->scene().steps);
  VOLERY_TRY(world->rehearse(steps));

  defer_interruption();
  VOLERY_TRY(outputs->open(*world, steps));
  const Result<StepTiming> timing =
      fly(*world, steps, arguments.number<std::int64_t>("--every").value_or(1), *outputs);
  VOLERY_TRY(timing);
  VOLERY_TRY(world->fetch_birds());
  return finish(std::move(*world), *timing, arguments.has("--json"), *outputs);
}

}  // namespace

Command run_command() {
  return {
      "run", "Fly a scene and print a summary",
      with_scene_options(with_track_options(
          {
              Option{"--steps", "N", "How many steps to take (default: the scene's)"}.within(
                  whole_from(0)),
              {"--from", "TABLE", "Start from a table of birds, or from tracks; may be repeated",
               /*repeats=*/true},
              {"--frame", "N", "The frame of the tracks to start from, counted from 0 (default: 0)",
               /*repeats=*/false, whole_from(0), /*needs=*/"--from"},
              {"-o,--output", "FILE",
               "Write the tracks to a .csv or .npy file, or to - (standard output)"},
              {"--metrics", "FILE", "Write the measures to a .csv file"},
              {"--outcomes", "FILE",
               "Write what happens, such as attacks and catches, to a .csv file"},
              Option{"--every", "N", "Write the first state and each Nth after it (default: 1)"}
                  .within(whole_from(1)),
              {"--save", "FILE", "Save a snapshot of the last state"},
              {"--resume", "FILE", "Go on from a snapshot, in place of a scene"},
              {"--simd", "NAME",
               "Which vector instructions to use: auto, or a name from volery --version"},
              device_option(),
              {"--json", "", "Print the summary as one JSON object"},
          },
          /*needs=*/"--from")),
      "  volery run classic --set flock.count=5000 --json\n"
      "  volery run my.toml --from birds.csv --steps 600 --every 100 -o tracks.csv\n"
      "  volery run --resume flock.snapshot --steps 300 --save flock.snapshot",
      run};
}

}  // namespace volery::core
