#include <fmt/core.h>
#include <sys/resource.h>

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>

#include "command.hpp"
#include "interruption.hpp"
#include "progress_bar.hpp"
#include "render_options.hpp"
#include "scene_options.hpp"
#include "terminal.hpp"

namespace volery::core {
namespace {

// Stops early, and without an error, if it is interrupted.
Status shoot(const Production& production, Reel& reel) {
  const Film& film = production.film;
  Footage& footage = *production.footage;
  Painter* const painter = reel.painter();
  if (painter != nullptr) {
    // As in the page, the camera sets out from the first state.
    const Result<Shot> start = footage.shot_at(0);
    VOLERY_TRY(start);
    painter->paint(start->world);
  }
  {
    ProgressBar skipping(std::llround(production.skip * 1000) + 1, /*wanted=*/true);
    while (footage.is_before(production.skip) && !interrupted()) {
      skipping.show(std::llround(footage.now() * 1000));
      VOLERY_TRY(footage.advance(painter));
    }
  }
  ProgressBar progress(film.frames, /*wanted=*/true);
  for (std::int64_t frame = 0; frame < film.frames; ++frame) {
    progress.show(frame);
    const double time = production.skip + film.rate.time_of(frame);
    while (footage.is_before(time) && !interrupted()) VOLERY_TRY(footage.advance(painter));
    if (interrupted()) return {};
    const Result<Shot> shot = footage.shot_at(time);
    VOLERY_TRY(shot);
    VOLERY_TRY(reel.add(*shot));
  }
  return {};
}

Status produce(const Production& production) {
  const Film& film = production.film;
  const auto reel = is_points(film.format) ? open_point_reel(film) : open_picture_reel(film);
  VOLERY_TRY(reel);
  Status outcome = shoot(production, **reel);
  if (outcome.ok() && !interrupted()) {
    outcome = (*reel)->commit();
    if (outcome.ok()) return outcome;
  }
  // Ctrl-C reaches ffmpeg too, and its failure is then no news.
  if (!interrupted()) return outcome;
  return failure(fmt::format("interrupted; {} is as it was", film.name));
}

double cpu_seconds(int whose) {
  rusage usage{};
  getrusage(whose, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

Status render(const Arguments& arguments) {
  const Result<DefaultRuntime> host = make_runtime(arguments);
  VOLERY_TRY(host);
  const Result<Production> production = plan_production(arguments, host->runtime());
  VOLERY_TRY(production);
  // A shell that has become this program leaves it the times of its own children.
  const double before_encoder = cpu_seconds(RUSAGE_CHILDREN);

  defer_interruption();
  VOLERY_TRY(produce(*production));

  const Film& film = production->film;
  if (arguments.has("--json")) {
    return print(fmt::format(
        R"({{"frames": {}, "cpu_seconds": {:.6f}, "encoder_cpu_seconds": {:.6f}}})"
        "\n",
        film.frames, cpu_seconds(RUSAGE_SELF), cpu_seconds(RUSAGE_CHILDREN) - before_encoder));
  }
  std::string facts = film.frames == 1 ? "1 frame"
                                       : fmt::format("{} frames, {:.5g} a second", film.frames,
                                                     film.rate.per_second());
  if (!is_points(film.format))
    facts += fmt::format(", {}x{}", film.screen.width, film.screen.height);
  if (film.format == FilmFormat::pc2) facts += ", with the mesh " + base_mesh_name(film);
  return print(fmt::format("wrote {} ({})\n", film.name, facts));
}

}  // namespace

Command render_command() {
  return {"render", "Write a film, a still, numbered frames or a point cache", render_options(),
          "  volery render murmuration --skip 20 --seconds 10 -o starlings.mp4\n"
          "  volery render my.take.toml --size 3840x2160 --transparent -o birds.mov\n"
          "  volery render --tracks fish.csv -o fish.gif --size 640x480",
          render};
}

}  // namespace volery::core
