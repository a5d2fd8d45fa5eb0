#include "film/render.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "command.hpp"
#include "film/track_scene.hpp"
#include "interruption.hpp"
#include "progress_bar.hpp"
#include "render_options.hpp"
#include "run_start.hpp"
#include "scene_options.hpp"
#include "terminal.hpp"
#include "track_options.hpp"

namespace volery::core {
namespace {

Result<RenderResult> render_flight(const Arguments& arguments, RenderOptions& options,
                                   const Runtime& runtime) {
  Result<Script> script = load_script(arguments, options.inputs);
  VOLERY_TRY(script);
  defer_interruption();
  return render(std::move(*script), options, runtime);
}

Result<RenderResult> render_snapshot(const Arguments& arguments, RenderOptions& options,
                                     const Runtime& runtime) {
  if (arguments.has("--tracks")) return bad_input("give --resume or --tracks, not both");
  DiskFiles files({});
  Result<World> world = resume_world(arguments, runtime, files);
  VOLERY_TRY(world);
  std::ranges::copy(files.paths_read(), std::back_inserter(options.inputs));
  defer_interruption();
  return render(std::move(*world), options);
}

Result<RenderResult> render_tracks(const Arguments& arguments, RenderOptions& options,
                                   const Runtime& runtime) {
  const Result<std::vector<Setting>> overrides = read_overrides(arguments);
  VOLERY_TRY(overrides);
  Result<Script> script = Script{};
  script->scene.world.edges = Edges::open;
  if (arguments.has("SCENE")) script = load_script(arguments, options.inputs);
  VOLERY_TRY(script);
  const Result<TrackOptions> reading = read_track_options(arguments, script->scene);
  VOLERY_TRY(reading);
  Result<Tracks> tracks = read_tracks_to_film(arguments.all("--tracks"), *reading, script->scene);
  VOLERY_TRY(tracks);
  tell_about(*tracks);
  defer_interruption();
  if (!arguments.has("SCENE")) return render(std::move(*tracks), *overrides, options, runtime);
  return render(std::move(*tracks), std::move(*script), options, runtime);
}

// With a progress bar for each phase.
Result<RenderResult> render_source(const Arguments& arguments, RenderOptions options,
                                   const Runtime& runtime) {
  std::optional<ProgressBar> bar;
  std::optional<RenderProgress::Phase> phase;
  options.progress = [&](const RenderProgress& progress) {
    if (std::exchange(phase, progress.phase) != progress.phase) bar.emplace();
    bar->show(progress.share);
  };
  options.confirm = [&, confirm = options.confirm](const RenderResult& result) {
    bar.reset();
    return confirm(result);
  };
  options.should_stop = interrupted;
  options.note = tell;
  if (arguments.has("--resume")) return render_snapshot(arguments, options, runtime);
  return arguments.has("--tracks") ? render_tracks(arguments, options, runtime)
                                   : render_flight(arguments, options, runtime);
}

double cpu_seconds(int whose) {
  rusage usage{};
  getrusage(whose, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

std::string facts_of(const RenderResult& result) {
  std::string facts = result.frames == 1 ? "1 frame"
                                         : fmt::format("{} frames, {:.5g} a second", result.frames,
                                                       result.rate.per_second());
  if (result.size) facts += fmt::format(", {}x{}", result.size->width, result.size->height);
  if (result.mesh) facts += ", with the mesh " + *result.mesh;
  return facts;
}

Status run_render(const Arguments& arguments) {
  const Result<StepDevice> device = read_device(arguments);
  VOLERY_TRY(device);
  const DefaultRuntime host = make_runtime(arguments);
  Runtime runtime = host.runtime();
  runtime.device = *device;
  runtime.stop = interruption_flag();
  Result<RenderOptions> options = read_render_options(arguments, runtime);
  VOLERY_TRY(options);
  // After a shell's `exec`, this count already holds the times of that shell's children.
  const double before_encoder = cpu_seconds(RUSAGE_CHILDREN);
  options->confirm = [&](const RenderResult& result) {
    if (!arguments.has("--json"))
      return print(fmt::format("wrote {} ({})\n", options->output, facts_of(result)));
    return print(fmt::format(
        R"({{"frames": {}, "cpu_seconds": {:.6f}, "encoder_cpu_seconds": {:.6f}}})"
        "\n",
        result.frames, cpu_seconds(RUSAGE_SELF), cpu_seconds(RUSAGE_CHILDREN) - before_encoder));
  };
  VOLERY_TRY(render_source(arguments, *options, runtime));
  return {};
}

}  // namespace

Command render_command() {
  return {"render", "Write a film, a still, a long exposure or animated birds for 3D tools",
          render_options(),
          "  volery render murmuration --skip 20 --seconds 10 -o starlings.mp4\n"
          "  volery render my.take.toml --size 3840x2160 --transparent -o birds.mov\n"
          "  volery render ravens --set flock.count=30 --skip 10 --exposure 3 -o ribbons.png\n"
          "  volery render --tracks fish.csv -o fish.gif --size 640x480",
          run_render};
}

}  // namespace volery::core
