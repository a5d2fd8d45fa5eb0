#include "tracks/tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/freed_memory.hpp"
#include "tracks/observations.hpp"

namespace volery::core {
namespace {

auto observations_in(const Observations& observations, std::size_t frame) {
  const auto start = [&](std::size_t index) {
    if (index == observations.frames.size()) return observations.all.end();
    return observations.all.begin() + static_cast<std::ptrdiff_t>(observations.frames[index].first);
  };
  return std::ranges::subrange(start(frame), start(frame + 1));
}

void begin_frame(const Tracks& tracks, std::size_t frame, TrackFrame& into) {
  into.step = static_cast<std::int64_t>(tracks.observations().frames[frame].number);
  into.time = tracks.time_of(frame);
  BirdList& birds = into.birds;
  birds.dimensions = tracks.dimensions();
  birds.species_names = tracks.observations().species_names;
  birds.positions.clear();
  birds.velocities.clear();
  birds.ids.clear();
  birds.species.clear();
  into.has_velocity.clear();
}

void add_bird(const Observation& observation, TrackFrame& into) {
  if (!observation.is_seen()) return;
  BirdList& birds = into.birds;
  for (int axis = 0; axis < birds.dimensions; ++axis) {
    birds.positions.push_back(observation.position[axis]);
    birds.velocities.push_back(observation.has_velocity() ? observation.velocity[axis] : 0);
  }
  birds.ids.push_back(observation.id);
  birds.species.push_back(observation.species);
  into.has_velocity.push_back(observation.has_velocity());
}

}  // namespace

Tracks::Tracks(std::shared_ptr<Observations> observations)
    : observations_(std::move(observations)) {}

const std::string& Tracks::name() const { return observations_->files.front(); }
int Tracks::dimensions() const { return observations_->layout.dimensions; }
std::size_t Tracks::animal_count() const { return observations_->animal_count; }
std::size_t Tracks::frame_count() const { return observations_->frames.size(); }
std::size_t Tracks::gap_count() const { return observations_->gap_count; }
bool Tracks::is_timed() const { return observations_->is_timed; }
bool Tracks::gives_velocities() const { return observations_->layout.has_velocities; }
double Tracks::time_of(std::size_t frame) const { return observations_->frames[frame].time; }
const std::vector<std::string>& Tracks::notes() const { return observations_->notes; }
const std::string& Tracks::length_unit() const { return observations_->length_unit; }

double Tracks::interval_after(std::size_t frame) const {
  return observations_->is_anonymous ? 0 : observations_->frames[frame].interval;
}

std::string Tracks::animal_name(std::uint32_t id) const {
  const std::vector<std::string>& names = observations_->animal_names;
  return id < names.size() ? names[id] : std::to_string(id);
}

bool Tracks::is_y_up() const { return observations_->layout.is_in_degrees; }

bool Tracks::is_smoothed() const { return observations_->is_smoothed; }
std::optional<Point> Tracks::wrap_size() const { return observations_->wrap_size; }

std::vector<std::uint32_t> Tracks::ids() const {
  std::unordered_set<std::uint32_t> seen;
  for (const Observation& observation : observations_->all) seen.insert(observation.id);
  std::vector<std::uint32_t> ids(seen.begin(), seen.end());
  std::ranges::sort(ids);
  return ids;
}

Result<Tracks> Tracks::wrapped(const Point& size) const {
  if (is_smoothed()) {
    return observations_->error(
        "it was smoothed without the size of this wrapped world; read it again with --wrap-size");
  }
  Observations copy = *observations_;
  copy.gap_count = 0;
  VOLERY_TRY(follow_animals(copy, {.wrap_size = size}));
  copy.notes = notes();
  return Tracks(std::make_shared<Observations>(std::move(copy)));
}

void TrackFrame::mark_unknown_velocities() {
  for (std::size_t bird = 0; bird < birds.size(); ++bird) {
    if (has_velocity[bird]) continue;
    std::fill_n(&birds.velocities[bird * birds.dimensions], birds.dimensions, kUnknown);
  }
}

std::string Tracks::summary() const {
  std::string time = is_timed() ? "time in seconds" : "time in frames";
  if (is_timed() && frame_count() > 1) {
    time += fmt::format(", {:.6g} s in all", time_of(frame_count() - 1) - time_of(0));
  }
  if (!observations_->layout.has_frames()) time = "no time";
  return fmt::format("{}: read {}, {} and {} dimensions from {}; {}{}", name(),
                     counted(animal_count(), "animal"), counted(frame_count(), "frame"),
                     dimensions(), observations_->source, time,
                     length_unit().empty() ? "" : "; lengths in " + length_unit());
}

void Tracks::read(std::size_t frame, TrackFrame& into) const {
  begin_frame(*this, frame, into);
  for (const Observation& observation : observations_in(*observations_, frame))
    add_bird(observation, into);
}

SourceLines Tracks::source_lines(std::size_t frame) const {
  SourceLines lines{.files = observations_->files};
  if (frame >= frame_count()) return lines;
  for (const Observation& observation : observations_in(*observations_, frame)) {
    lines.birds.push_back({observation.id, observation.line, observation.file});
  }
  return lines;
}

SourceLines Tracks::release(std::size_t frame, TrackFrame& into) && {
  constexpr std::size_t kFreedAtOnce = 1 << 16;
  SourceLines lines{.files = observations_->files};
  if (frame >= frame_count()) return lines;
  begin_frame(*this, frame, into);
  const std::shared_ptr<Observations> held = std::move(observations_);
  const auto observations = observations_in(*held, frame);
  const std::size_t count = observations.size();
  const std::size_t numbers = count * static_cast<std::size_t>(into.birds.dimensions);
  into.birds.positions.reserve(numbers);
  into.birds.velocities.reserve(numbers);
  into.birds.ids.reserve(count);
  lines.birds.reserve(count);
  for (auto next = observations.begin(); lines.birds.size() < count; ++next) {
    add_bird(*next, into);
    lines.birds.push_back({next->id, next->line, next->file});
    if (held.use_count() > 1 || lines.birds.size() % kFreedAtOnce != 0) continue;
    next = held->all.erase(held->all.begin(), next);
    give_back_freed_memory(count);
  }
  return lines;
}

Error SourceLines::locate(Error error) const {
  const auto bird =
      std::ranges::find_if(birds, [&](const Bird& one) { return one.id == error.bird_id; });
  const std::string origin =
      bird == birds.end() ? files.front() : file_and_line(files[bird->file], bird->line);
  error.message = origin + ": " + error.message;
  return error;
}

}  // namespace volery::core
