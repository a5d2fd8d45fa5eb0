#include "tracks/track_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "tables/csv_writers.hpp"
#include "tracks/npy_writer.hpp"
#include "tracks/observations.hpp"

namespace volery::core {

TrackRecorder::TrackRecorder(std::string name) : observations_(std::make_shared<Observations>()) {
  observations_->files = {std::move(name)};
  observations_->layout = {.has_numbers = true, .has_times = true, .has_velocities = true};
  observations_->is_wide = true;
  observations_->source = "a world";
}

Status TrackRecorder::check_room(const World& world, double frames) {
  const double positions = frames * static_cast<double>(world.bird_count());
  const double bytes = positions * sizeof(Observation) + frames * sizeof(FrameInfo);
  const auto usable = static_cast<double>(world.runtime().memory_bytes);
  if (positions <= kMaxObservations && bytes <= usable) return {};
  return bad_input(
      fmt::format("the tracks would take {:.3g} GB, which is past the memory or the limit of {} "
                  "positions; --every N records fewer frames",
                  bytes / 1e9, kMaxObservations));
}

Status TrackRecorder::add(const World& world, const BirdList& birds) {
  Observations& into = *observations_;
  std::vector<std::uint8_t> species;
  for (const std::string& name : birds.species_names) {
    species.push_back(static_cast<std::uint8_t>(intern(into.species_names, name)));
  }
  if (into.all.size() + birds.size() > kMaxObservations ||
      into.species_names.size() > kMaxSpecies) {
    return into.error(fmt::format("it is past the limit of {} positions or {} species",
                                  kMaxObservations, kMaxSpecies));
  }
  into.layout.dimensions = birds.dimensions;
  const bool wraps = world.scene().world.edges == Edges::wrap;
  options_.wrap_size = wraps ? std::optional(world.scene().size()) : std::nullopt;
  const auto frame = static_cast<std::uint32_t>(into.frames.size());
  into.frames.push_back(
      {.number = static_cast<double>(world.steps_taken()), .time = world.seconds()});
  for (std::size_t bird = 0; bird < birds.size(); ++bird) {
    Observation made{{}, {}, frame, birds.ids[bird], 0, 0, species[birds.species[bird]]};
    std::copy_n(&birds.positions[bird * birds.dimensions], birds.dimensions, made.position.begin());
    std::copy_n(&birds.velocities[bird * birds.dimensions], birds.dimensions,
                made.velocity.begin());
    into.all.push_back(made);
  }
  return {};
}

Result<Tracks> TrackRecorder::finish() { return make_tracks(std::move(*observations_), options_); }

Status write_tracks_table(OutputFile& file, const Tracks& tracks) {
  VOLERY_TRY(write_tracks_header(file, tracks.dimensions()));
  TrackFrame frame;
  for (std::size_t number = 0; number < tracks.frame_count(); ++number) {
    tracks.read(number, frame);
    frame.mark_unknown_velocities();
    VOLERY_TRY(write_tracks_rows(file, {frame.step, frame.time}, frame.birds));
  }
  return {};
}

Status write_tracks_array(OutputFile& file, const Tracks& tracks) {
  NpyWriter writer;
  TrackFrame frame;
  for (std::size_t number = 0; number < tracks.frame_count(); ++number) {
    tracks.read(number, frame);
    VOLERY_TRY(writer.write_frame(file, frame.birds));
  }
  return writer.finish(file);
}

}  // namespace volery::core
