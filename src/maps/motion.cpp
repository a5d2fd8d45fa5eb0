#include "maps/motion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "maps/distributions.hpp"

namespace volery::core {
namespace {

// Of the steps into the last frame, those that the tracks do not take, as when a body part is lost.
void drop_steps(Motion& motion, const std::vector<bool>& is_taken) {
  const std::span<Motion::Sample> last =
      std::span(motion.samples).subspan(motion.frames.back().first);
  for (std::size_t row = 0; row < is_taken.size(); ++row) {
    Motion::Sample& from = motion.samples[motion.frames.back().first - is_taken.size() + row];
    if (is_taken[row] || std::isnan(from.after[0])) continue;
    from.after = Motion::Sample().after;
    std::ranges::lower_bound(last, from.id, {}, &Motion::Sample::id)->before = from.after;
  }
}

// A tracker that swaps two animals makes a jump, and so does the edge of a world that is not known
// to wrap. One such step would outweigh thousands of true accelerations. Returns their number.
std::size_t drop_jumps(Motion& motion) {
  constexpr double kJump = 10;  // times the usual fast step, and times a step next to it
  const auto speed = [](const Point& velocity) { return length(vector_of(velocity)); };
  std::vector<float> speeds = speeds_in(motion);
  std::erase(speeds, 0.0F);
  const double fast = kJump * quantile(std::move(speeds), 0.95);
  std::vector<std::pair<Motion::Sample*, Motion::Sample*>> jumps;
  for (std::size_t frame = 0; frame + 1 < motion.frames.size(); ++frame) {
    const std::span<const Motion::Sample> next = motion.samples_in(frame + 1);
    for (std::size_t at = motion.frames[frame].first; at < motion.frames[frame + 1].first; ++at) {
      Motion::Sample& from = motion.samples[at];
      if (!(speed(from.after) > fast)) continue;
      const auto place =
          std::ranges::lower_bound(next, from.id, {}, &Motion::Sample::id) - next.begin();
      Motion::Sample& to = motion.samples[motion.frames[frame + 1].first + place];
      if (speed(from.after) > kJump * std::fmin(speed(from.before), speed(to.after))) {
        jumps.emplace_back(&from, &to);
      }
    }
  }
  for (const auto& [from, to] : jumps) from->after = to->before = Motion::Sample{}.after;
  return jumps.size();
}

Motion motion_of_tracks(const Tracks& tracks, const NoteSink& on_note) {
  Motion motion{tracks.name(), tracks.wrap_size(), tracks.is_timed(), tracks.is_y_up(),
                tracks.dimensions()};
  TrackFrame frame;
  std::vector<bool> moved;
  for (std::size_t number = 0; number < tracks.frame_count(); ++number) {
    tracks.read(number, frame);
    motion.add(frame.birds, frame.time, number > 0 ? tracks.interval_after(number - 1) : 0);
    if (number > 0 && !tracks.gives_velocities()) drop_steps(motion, moved);
    moved = frame.has_velocity;
  }
  if (const std::size_t jumps = drop_jumps(motion); jumps > 0) {
    on_note(fmt::format(
        "{}: maps and leaders leave out sudden jumps of over ten times a fast step, here {}{}",
        motion.name, jumps, motion.wrap_size ? "" : "; if the world wraps, give its --scene"));
  }
  return motion;
}

}  // namespace

void Motion::add(const BirdList& birds, double time, double interval) {
  dimensions = birds.dimensions;
  const std::size_t first = samples.size();
  std::size_t earlier = frames.empty() || interval <= 0 ? first : frames.back().first;
  frames.push_back({time, frames.empty() ? 0 : std::max(interval, 0.0), first});
  for (std::size_t bird = 0; bird < birds.size(); ++bird) {
    Sample now{.id = birds.ids.empty() ? static_cast<std::uint32_t>(bird) : birds.ids[bird]};
    std::copy_n(&birds.positions[bird * dimensions], dimensions, now.position.begin());
    while (earlier < first && samples[earlier].id < now.id) ++earlier;
    if (earlier < first && samples[earlier].id == now.id) {
      const Vector3d step = offset(samples[earlier].position, now.position);
      for (int axis = 0; axis < 3; ++axis) {
        now.before[axis] = static_cast<float>(std::clamp(step[axis] / interval, -1e30, 1e30));
      }
      samples[earlier].after = now.before;
    }
    samples.push_back(now);
  }
}

std::span<const Motion::Sample> Motion::samples_in(std::size_t frame) const {
  const std::size_t end = frame + 1 < frames.size() ? frames[frame + 1].first : samples.size();
  return std::span(samples).subspan(frames[frame].first, end - frames[frame].first);
}

std::vector<Motion> motions_of(std::span<const Tracks> recordings, const NoteSink& on_note) {
  std::vector<Motion> motions;
  for (const Tracks& tracks : recordings) motions.push_back(motion_of_tracks(tracks, on_note));
  return motions;
}

std::vector<float> speeds_in(const Motion& motion) {
  std::vector<float> all;
  for (const Motion::Sample& sample : motion.samples) {
    const double speed = length(vector_of(sample.after));
    if (!std::isnan(speed)) all.push_back(static_cast<float>(speed));
  }
  return all;
}

double usual_rest_speed(const Motion& motion) {
  const std::vector<float> speeds = speeds_in(motion);
  if (speeds.empty()) return 0;
  return std::accumulate(speeds.begin(), speeds.end(), 0.0) / static_cast<double>(speeds.size()) /
         10;
}

}  // namespace volery::core
