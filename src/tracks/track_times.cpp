// The time from frame to frame, and where frames are missing.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "tracks/observations.hpp"

namespace volery::core {
namespace {

// Sets each interval to the step of the label, or to 0 where that is too long. Returns their mean.
double find_steps(std::span<FrameInfo> frames, double FrameInfo::* label) {
  std::vector<double> steps;
  for (std::size_t frame = 0; frame + 1 < frames.size(); ++frame) {
    steps.push_back(frames[frame].interval = frames[frame + 1].*label - frames[frame].*label);
  }
  if (steps.empty()) return 1;
  const double longest = kLongestStep * median_of(steps);
  for (FrameInfo& frame : frames) {
    if (frame.interval > longest) frame.interval = 0;
  }
  std::erase_if(steps, [&](double step) { return step > longest; });
  double sum = 0;
  for (const double step : steps) sum += step;
  return sum / static_cast<double>(steps.size());
}

// Numbers the frames by their times, leaving numbers out where frames are missing.
void number_frames(std::span<FrameInfo> frames, double usual_step) {
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    FrameInfo& last = frames[frame - 1];
    const double count = std::round((frames[frame].time - last.time) / usual_step);
    frames[frame].number = last.number + (last.interval > 0 ? 1 : std::min(count, 1e9));
    if (last.interval > 0) last.interval = 1;
  }
}

// The smallest decimal place that any of the times uses, such as 0.01.
double last_place(std::span<const FrameInfo> frames) {
  double place = 1;
  for (const FrameInfo& frame : frames) {
    while (place > 1e-9 && std::abs(std::remainder(frame.time, place)) > 1e-3 * place) place /= 10;
  }
  return place;
}

// Turns intervals in frames into seconds. Times such as 0.036, 0.071, 0.107 are even ones, rounded,
// and their differences would make a steady speed jitter.
Status intervals_from_times(Observations& observations) {
  std::vector<FrameInfo>& frames = observations.frames;
  const auto seconds_after = [&](std::size_t frame) {
    return frames[frame + 1].time - frames[frame].time;
  };
  std::vector<std::size_t> joined;
  double seconds = 0;
  double count = 0;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    if (frames[frame].interval == 0) continue;
    joined.push_back(frame);
    seconds += seconds_after(frame);
    count += frames[frame].interval;
  }
  const double rounding = last_place(frames);
  const bool is_even =
      seconds > 0 && std::ranges::all_of(joined, [&](std::size_t frame) {
        return std::abs(seconds_after(frame) - frames[frame].interval * seconds / count) < rounding;
      });
  for (const std::size_t frame : joined) {
    frames[frame].interval =
        is_even ? frames[frame].interval * seconds / count : seconds_after(frame);
    if (frames[frame].interval > 0) continue;
    return bad_input(
        fmt::format("{}: the time does not rise from frame {} to {}; --fps sets the times instead",
                    observations.origin(observations.all[frames[frame + 1].first]),
                    frames[frame].number, frames[frame + 1].number));
  }
  return {};
}

// Files of loggers count their own frames, so that frame 7 of one is not frame 7 of another.
Status check_frames_agree(const Observations& observations) {
  const std::vector<FrameInfo>& frames = observations.frames;
  if (frames.size() < 2) return {};
  std::vector<double> steps;
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    steps.push_back(std::abs(frames[frame].time - frames[frame - 1].time));
  }
  const FrameInfo& widest = *std::ranges::max_element(frames, {}, &FrameInfo::spread);
  if (widest.spread == 0 || widest.spread < 0.999 * median_of(steps)) return {};
  return observations.error(fmt::format(
      "the animals' times in frame {} differ by {:.6g} s; --columns frame= matches them "
      "by time, and --fps by frame",
      widest.number, widest.spread));
}

}  // namespace

void count_dates_from_start(Observations& observations) {
  if (!observations.layout.has_dates || observations.frames.empty()) return;
  const double start = std::ranges::min(observations.frames, {}, &FrameInfo::time).time;
  // Dates have whole microseconds, which a double near 1e9 holds only roughly.
  for (FrameInfo& frame : observations.frames) {
    frame.time = std::round((frame.time - start) * 1e6) / 1e6;
  }
}

Status time_frames(Observations& observations, const TrackOptions& options) {
  constexpr double kYear5000 = 1e11;
  if (observations.layout.has_times && !options.fps) {
    VOLERY_TRY(check_frames_agree(observations));
    if (!observations.frames.empty() && observations.frames.back().time > kYear5000) {
      observations.note(
          "the times are too large for seconds; give their unit in the heading, as in \"time "
          "(ms)\", or set them with --fps");
    }
  }
  observations.is_timed = observations.layout.has_times || options.fps;
  const bool has_numbers = observations.layout.has_numbers;
  const double usual_step =
      find_steps(observations.frames, has_numbers ? &FrameInfo::number : &FrameInfo::time);
  if (!has_numbers) number_frames(observations.frames, usual_step);
  if (observations.layout.has_times && !options.fps) return intervals_from_times(observations);
  for (FrameInfo& frame : observations.frames) {
    frame.time = frame.number / options.fps.value_or(1);
    frame.interval /= options.fps.value_or(1);
  }
  return {};
}

}  // namespace volery::core
