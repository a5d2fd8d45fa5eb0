#include "film/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "film/film.hpp"
#include "film/frame_writer.hpp"
#include "film/playback.hpp"

namespace volery::core {
namespace {

using Phase = RenderProgress::Phase;

constexpr std::int64_t kFramesBetweenNotes = 256;

Error stopped(const Film& film) {
  return failure(fmt::format("interrupted; {} is as it was", film.name()));
}

// Plays a film's moments to its writer.
class FrameLoop {
 public:
  FrameLoop(const Film& film, Playback& playback, FrameWriter& writer)
      : film_(film), options_(film.options), playback_(playback), writer_(writer) {}

  Status run() {
    VOLERY_TRY(writer_.open());
    tell_notes();
    // As in the page, the camera starts from the first state.
    if (writer_.follows_steps()) {
      const Result<const Frame*> first = playback_.frame_at(0);
      VOLERY_TRY(first);
      VOLERY_TRY(writer_.check_limits(**first));
    }
    for (std::int64_t number = 0; number < film_.frames; ++number) {
      VOLERY_TRY(add_frame(number));
      if (number % kFramesBetweenNotes == 0) tell_notes();
      if (options_.should_stop()) return stopped(film_);
    }
    tell_notes();
    options_.progress({Phase::finishing, 0});
    return writer_.commit();
  }

 private:
  void tell_notes() {
    for (const std::string& note : notes_.new_texts(playback_.notes())) options_.note(note);
  }

  void show_seconds(Phase phase, double done, double total) const {
    options_.progress({phase, total > 0 ? std::min(done / total, 1.0) : 0});
  }

  Status take_step() {
    if (options_.should_stop()) return stopped(film_);
    if (is_skipping_) show_seconds(Phase::skipping, playback_.now(), options_.skip);
    VOLERY_TRY(playback_.step());
    if (!writer_.follows_steps()) return {};
    const Result<const Frame*> frame = playback_.follow();
    VOLERY_TRY(frame);
    if (*frame != nullptr && writer_.painter() != nullptr && !options_.exposure)
      writer_.painter()->extend_trails(**frame);
    return {};
  }

  Result<const Frame*> frame_at(double time) {
    while (playback_.is_before(time)) VOLERY_TRY(take_step());
    is_skipping_ = false;
    return playback_.frame_at(time);
  }

  Opening next_opening() const {
    if (!options_.exposure) return Opening::for_blur(playback_.scene().view, film_.rate.time_of(1));
    return Opening::for_long_exposure(*options_.exposure, options_.stamps.value_or(0));
  }

  // The shutter closes at `time`.
  Status expose(Painter& painter, double time) {
    // Any step may change view.shutter.
    while (playback_.is_before(time - next_opening().seconds)) VOLERY_TRY(take_step());
    const Opening opening = next_opening();
    painter.open_shutter(opening);
    while (const std::optional<double> moment = painter.next_moment()) {
      if (options_.should_stop()) return stopped(film_);
      const Result<const Frame*> frame = frame_at(time - opening.seconds + *moment);
      VOLERY_TRY(frame);
      VOLERY_TRY(painter.expose(**frame));
      if (options_.exposure) show_seconds(Phase::exposing, *moment, opening.seconds);
    }
    return {};
  }

  Status add_frame(std::int64_t number) {
    const double time = film_.time_of(number);
    if (Painter* const painter = writer_.painter()) VOLERY_TRY(expose(*painter, time));
    const Result<const Frame*> frame = frame_at(time);
    VOLERY_TRY(frame);
    options_.progress(
        {Phase::rendering, static_cast<double>(number) / static_cast<double>(film_.frames)});
    return writer_.add(**frame);
  }

  const Film& film_;
  const RenderOptions& options_;
  Playback& playback_;
  FrameWriter& writer_;
  NoteFilter notes_;
  bool is_skipping_ = true;
};

void note_unused_options(const Film& film) {
  const auto note = [&](const char* option) {
    film.options.note(fmt::format("{} has no effect on {}, which holds {}", option, film.name(),
                                  is_points(film.format) ? "points" : "no sky"));
  };
  if (is_points(film.format) && film.options.size) note("--size");
  if (!holds_pictures(film.format) && film.options.transparent) note("--transparent");
}

std::unique_ptr<FrameWriter> writer_of(const Film& film) {
  if (holds_pictures(film.format)) return picture_writer(film);
  return is_points(film.format) ? point_writer(film) : gltf_writer(film);
}

// play(film) gives the playback.
template <class Play>
Result<RenderResult> render_with(const RenderOptions& options, Play play) {
  Result<Film> film = film_of(options);
  VOLERY_TRY(film);
  note_unused_options(*film);
  const Result<std::unique_ptr<Playback>> playback = play(*film);
  VOLERY_TRY(playback);
  VOLERY_TRY(fit_film(**playback, *film));
  VOLERY_TRY((*playback)->rehearse(film->time_of(film->frames - 1)));

  const std::unique_ptr<FrameWriter> writer = writer_of(*film);
  const Status written = FrameLoop(*film, **playback, *writer).run();
  // Ctrl-C also reaches ffmpeg, whose failure is then not the cause.
  if (!written.ok()) return options.should_stop() ? stopped(*film) : written.error();
  return film->result();
}

}  // namespace

Status check_render_options(const RenderOptions& options) {
  VOLERY_TRY(film_of(options));
  return {};
}

Result<RenderResult> render(Script script, const RenderOptions& options, const Runtime& runtime) {
  return render_with(options, [&](Film& film) {
    film.has_alpha = clears_background(script.events);
    return play_flight(std::move(script), runtime);
  });
}

Result<RenderResult> render(World world, const RenderOptions& options) {
  return render_with(options, [&](Film& film) -> Result<std::unique_ptr<Playback>> {
    film.has_alpha = clears_background(world.events_to_come());
    return play_on(std::move(world));
  });
}

Result<RenderResult> render(Tracks tracks, Script script, const RenderOptions& options,
                            const Runtime& runtime) {
  if (!script.events.empty()) {
    options.note(
        "the scene's events change the look and the camera, and otherwise have no effect with "
        "--tracks");
  }
  return render_with(options, [&](const Film& film) {
    return play_tracks(std::move(tracks),
                       {.scene = std::move(script.scene), .events = std::move(script.events)},
                       film.rate, options.skip, runtime);
  });
}

Result<RenderResult> render(Tracks tracks, std::span<const Setting> overrides,
                            const RenderOptions& options, const Runtime& runtime) {
  return render_with(options, [&](Film& film) -> Result<std::unique_ptr<Playback>> {
    Result<TrackScene> setting =
        scene_around(tracks, film.rate.per_second(), film.format, overrides);
    VOLERY_TRY(setting);
    film.origin = setting->origin;
    return play_tracks(std::move(tracks), std::move(*setting), film.rate, options.skip, runtime);
  });
}

}  // namespace volery::core
