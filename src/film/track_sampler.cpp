#include "film/track_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "frame/geometry.hpp"

namespace volery::core {
namespace {

// A resting animal gets this speed, so that its velocity still gives its heading.
constexpr float kRestingSpeed = 1e-12F;
constexpr std::size_t kFramesToFindHeadings = 100;
// A move is a jump if it runs against the recorded velocity and is this many times too long for it.
constexpr float kJump = 4;

std::optional<std::size_t> row_of(const BirdList& birds, std::uint32_t id) {
  const auto found = std::ranges::lower_bound(birds.ids, id);
  if (found == birds.ids.end() || *found != id) return std::nullopt;
  return found - birds.ids.begin();
}

AnimalState state_in(const BirdList& birds, std::size_t row) {
  return {point_in(birds.positions, birds.dimensions, row),
          point_in(birds.velocities, birds.dimensions, row)};
}

void put_state(const AnimalState& state, BirdList& birds, std::size_t row) {
  std::copy_n(state.position.begin(), birds.dimensions, &birds.positions[row * birds.dimensions]);
  std::copy_n(state.velocity.begin(), birds.dimensions, &birds.velocities[row * birds.dimensions]);
}

}  // namespace

TrackSampler::TrackSampler(Tracks recording, double frames_per_second, const Arena& arena)
    : recording_(std::move(recording)),
      units_per_second_(recording_.is_timed() ? 1 : frames_per_second),
      arena_(arena) {
  // An animal that starts at rest faces the way that it will go.
  for (std::size_t frame = std::min(recording_.frame_count(), kFramesToFindHeadings);
       frame-- > 0;) {
    std::swap(before_, after_);  // which leaves the first two frames there
    recording_.read(frame, before_);
    for (std::size_t row = 0; row < before_.birds.size(); ++row)
      with_heading(before_.birds.ids[row], recorded_in(before_, row).velocity);
  }
}

double TrackSampler::seconds_of(std::size_t frame) const {
  return (recording_.time_of(frame) - recording_.time_of(0)) / units_per_second_;
}

double TrackSampler::length() const {
  const std::size_t last = recording_.frame_count() - 1;
  return last == 0 ? 0 : seconds_of(last) * (1 + 1 / static_cast<double>(last));
}

void TrackSampler::go_to(double seconds) {
  const std::size_t last = recording_.frame_count() - 1;
  const std::size_t old = frame_;
  while (frame_ < last && seconds_of(frame_ + 1) <= seconds) ++frame_;
  if (frame_ == old) return;
  recording_.read(frame_, before_);
  recording_.read(std::min(frame_ + 1, last), after_);
}

AnimalState TrackSampler::recorded_in(const TrackFrame& frame, std::size_t row) const {
  const AnimalState state = state_in(frame.birds, row);
  return {state.position, state.velocity * static_cast<float>(units_per_second_)};
}

// The shortest way in a wrapped world. None for a jump, as where tracks wrap and no scene says so.
std::optional<Point> TrackSampler::move_of(const AnimalState& from, const Point& to,
                                           float seconds) const {
  if (!(seconds > 0)) return std::nullopt;
  Point move = to - from.position;
  for (int axis = 0; axis < recording_.dimensions(); ++axis) {
    if (arena_.wraps()) move[axis] = std::remainder(move[axis], arena_.size[axis]);
    if (recording_.gives_velocities() && move[axis] * from.velocity[axis] < 0 &&
        std::abs(move[axis]) > kJump * seconds * core::length(from.velocity))
      return std::nullopt;
  }
  return move;
}

// None if either frame lacks the animal, or it jumps.
std::optional<AnimalState> TrackSampler::state_between(std::uint32_t id, float share) const {
  const std::optional<std::size_t> first = row_of(before_.birds, id);
  const std::optional<std::size_t> second = row_of(after_.birds, id);
  if (!first || !second) return std::nullopt;
  const AnimalState from = recorded_in(before_, *first);
  const AnimalState to = recorded_in(after_, *second);
  const auto seconds = static_cast<float>((after_.time - before_.time) / units_per_second_);
  const std::optional<Point> move = move_of(from, to.position, seconds);
  if (!move) return std::nullopt;
  AnimalState state{{}, *move * (1 / seconds)};
  if (recording_.gives_velocities())
    state.velocity = from.velocity + (to.velocity - from.velocity) * share;
  for (int axis = 0; axis < recording_.dimensions(); ++axis) {
    float& at = state.position[axis];
    at = std::lerp(from.position[axis], to.position[axis], share);
    if (!arena_.wraps() || (*move)[axis] == to.position[axis] - from.position[axis]) continue;
    const float side = arena_.size[axis];
    const float low = arena_.origin[axis];
    at = low + std::fmod(from.position[axis] - low + (*move)[axis] * share + side, side);
  }
  return state;
}

// An animal at rest keeps its heading.
Point TrackSampler::with_heading(std::uint32_t id, const Point& velocity) {
  Point& heading = headings_[id];
  if (velocity == Point{}) return heading * kRestingSpeed;
  heading = unit_or(velocity, heading);
  return velocity;
}

BirdList TrackSampler::birds_at(double seconds) {
  go_to(seconds);
  const bool ended = frame_ + 1 == recording_.frame_count();
  const double start = seconds_of(frame_);
  const auto share = static_cast<float>(
      ended ? 0 : std::clamp((seconds - start) / (seconds_of(frame_ + 1) - start), 0.0, 1.0));
  const TrackFrame& nearer = share <= 0.5F ? before_ : after_;
  BirdList birds = nearer.birds;
  for (std::size_t row = 0; row < birds.size(); ++row) {
    AnimalState state = state_between(birds.ids[row], share).value_or(recorded_in(nearer, row));
    state.velocity = with_heading(birds.ids[row], state.velocity);
    put_state(state, birds, row);
  }
  return birds;
}

BirdList TrackSampler::trail_to(double seconds) {
  BirdList birds = birds_at(seconds);
  const BirdList starts = std::exchange(trail_ends_, birds);
  const auto since = static_cast<float>(seconds - std::exchange(trail_seconds_, seconds));
  for (std::size_t row = 0; row < birds.size(); ++row) {
    const Point end = state_in(birds, row).position;
    const std::optional<std::size_t> start = row_of(starts, birds.ids[row]);
    const auto move = start ? move_of(state_in(starts, *start), end, since) : std::nullopt;
    put_state({end, move ? *move * (1 / since) : Point{}}, birds, row);
  }
  return birds;
}

}  // namespace volery::core
