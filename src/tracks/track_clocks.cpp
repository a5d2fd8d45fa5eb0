// Animals that carry their own loggers are seen at different times. This puts them on one grid.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "tracks/observations.hpp"

namespace volery::core {
namespace {

// The share of all steps that other animals' times may interrupt, and still count as gaps.
constexpr double kMostInterrupted = 0.05;
constexpr std::size_t kFewestOwnSteps = 3;  // to tell an animal's own rate
constexpr double kMostGrowth = 30;          // of the number of positions

// One animal's observations from one gap to the next.
struct Stretch {
  std::span<const Observation* const> members;
  double start = 0;
  double end = 0;
};

class Clocks {
 public:
  explicit Clocks(const Observations& observations) : frames_(observations.frames) {
    for (const Observation& observation : observations.all) {
      animals_[observation.id].push_back(&observation);
    }
    std::vector<double> steps;
    for (const auto& [id, track] : animals_) add_steps(track, steps);
    if (steps.empty()) return;
    const double usual = median_of(std::move(steps));
    for (const auto& [id, track] : animals_) split(track, usual);
    std::ranges::stable_sort(stretches_, {}, &Stretch::start);
  }

  bool differ() const {
    return has_own_clock_ ||
           (interrupted_ > 1 && static_cast<double>(interrupted_) > kMostInterrupted * steps_);
  }
  // That of the median animal.
  double step() const { return median_of(own_steps_); }
  std::span<const Stretch> stretches() const { return stretches_; }
  double time_of(const Observation* observation) const { return frames_[observation->frame].time; }

 private:
  using Track = std::vector<const Observation*>;

  void add_steps(const Track& track, std::vector<double>& steps) const {
    for (std::size_t index = 1; index < track.size(); ++index) {
      steps.push_back(time_of(track[index]) - time_of(track[index - 1]));
    }
  }

  void split(const Track& track, double usual) {
    std::vector<double> steps;
    add_steps(track, steps);
    const double own = steps.size() < kFewestOwnSteps ? usual : median_of(steps);
    std::size_t interrupted = 0;
    std::size_t first = 0;
    for (std::size_t index = 0; index < track.size(); ++index) {
      if (index < steps.size() && steps[index] <= kLongestStep * own && track[index]->is_seen() &&
          track[index + 1]->is_seen()) {
        interrupted += track[index + 1]->frame > track[index]->frame + 1 ? 1 : 0;
        continue;
      }
      if (track[index]->is_seen()) {
        stretches_.push_back({std::span(track).subspan(first, index + 1 - first),
                              time_of(track[first]), time_of(track[index])});
      }
      first = index + 1;
    }
    own_steps_.push_back(own);
    steps_ += static_cast<double>(steps.size());
    interrupted_ += interrupted;
    has_own_clock_ |= interrupted >= kFewestOwnSteps && 2 * interrupted > steps.size();
    // A slow logger shows even if no other ran with it. All its steps would count as gaps.
    has_own_clock_ |= own > kLongestStep * usual;
  }

  const std::vector<FrameInfo>& frames_;
  std::map<std::uint32_t, Track> animals_;
  std::vector<Stretch> stretches_;
  std::vector<double> own_steps_;
  double steps_ = 0;
  std::size_t interrupted_ = 0;
  bool has_own_clock_ = false;  // some animal
};

// Builds the observations of a grid.
class Resampler {
 public:
  Resampler(const Clocks& clocks, const TrackOptions& options)
      : clocks_(clocks), step_(clocks.step()), slack_(1e-4 * step_), origin_(options.wrap_origin) {
    period_ = options.wrap_size.value_or(Point{});
    for (float& length : period_) length = static_cast<float>(length / options.scale);
    for (float& at : origin_) at = static_cast<float>(at / options.scale);
  }

  // A bout is a time in which some animal is tracked. Its grid leaves out the start and the end,
  // where an animal would be missing only because its clock ticks later or earlier.
  void add_bout(std::span<const Stretch> bout, double end) {
    double first = bout.front().start;
    double last = end;
    for (const Stretch& stretch : bout) {
      if (stretch.start < bout.front().start + step_ - slack_)
        first = std::max(first, stretch.start);
      if (stretch.end > end - step_ + slack_) last = std::min(last, stretch.end);
    }
    last = std::max(first, last);
    const std::size_t base = frames.size();
    for (std::size_t tick = 0;; ++tick) {
      const double time = first + static_cast<double>(tick) * step_;
      if (time > last + slack_) break;
      frames.push_back({.time = time});
      if (time + step_ == time) break;
    }
    for (const Stretch& stretch : bout) add_stretch(stretch, base);
  }

  std::vector<FrameInfo> frames;
  std::deque<Observation> all;

 private:
  void add_stretch(const Stretch& stretch, std::size_t base) {
    auto frame =
        std::ranges::lower_bound(frames.begin() + static_cast<std::ptrdiff_t>(base), frames.end(),
                                 stretch.start - slack_, {}, &FrameInfo::time);
    std::span<const Observation* const> rest = stretch.members;
    for (; frame != frames.end() && frame->time <= stretch.end + slack_; ++frame) {
      while (rest.size() > 2 && clocks_.time_of(rest[1]) <= frame->time) rest = rest.subspan(1);
      Observation& made = all.emplace_back(*rest.front());
      made.frame = static_cast<std::uint32_t>(frame - frames.begin());
      if (rest.size() == 1) continue;
      const double before = clocks_.time_of(rest[0]);
      const double share = (frame->time - before) / (clocks_.time_of(rest[1]) - before);
      move_toward(*rest[1], static_cast<float>(std::clamp(share, 0.0, 1.0)), made);
    }
  }

  void move_toward(const Observation& next, float share, Observation& made) const {
    for (int axis = 0; axis < 3; ++axis) {
      float& at = made.position[axis];
      const float period = period_[axis];
      const float step = next.position[axis] - at;
      at += share * (period > 0 ? std::remainder(step, period) : step);
      if (period > 0) at -= std::floor((at - origin_[axis]) / period) * period;
      made.velocity[axis] += share * (next.velocity[axis] - made.velocity[axis]);
    }
  }

  const Clocks& clocks_;
  double step_;
  double slack_;  // for rounding
  Point origin_, period_{};
};

}  // namespace

Status align_clocks(Observations& observations, const TrackOptions& options) {
  const TrackLayout& layout = observations.layout;
  if (layout.has_numbers || !layout.has_times) return {};
  if (observations.id_heading.empty() && observations.files.size() == 1) return {};
  const std::size_t count = observations.all.size();
  const Clocks clocks(observations);
  if (!clocks.differ() || clocks.stretches().empty()) return {};

  double ticks = 0;
  for (const Stretch& stretch : clocks.stretches()) {
    ticks += (stretch.end - stretch.start) / clocks.step();
  }
  if (ticks > std::min<double>(kMostGrowth * static_cast<double>(count), kMaxObservations)) {
    return observations.error(
        "the animals are recorded at rates too unlike for one time grid; measure them apart");
  }
  Resampler grid(clocks, options);
  for (std::span<const Stretch> rest = clocks.stretches(); !rest.empty();) {
    double end = rest.front().end;
    std::size_t size = 1;
    for (; size < rest.size() && rest[size].start <= end + clocks.step(); ++size) {
      end = std::max(end, rest[size].end);
    }
    grid.add_bout(rest.first(size), end);
    rest = rest.subspan(size);
  }
  observations.note(
      fmt::format("the animals have clocks of their own, so their positions are interpolated to "
                  "common times, {:.6g} s apart",
                  clocks.step()));
  observations.on_no_position = "the animals' times lie too far apart to interpolate";
  observations.frames = std::move(grid.frames);
  observations.all = std::move(grid.all);
  group_by_frame(observations);
  return {};
}

}  // namespace volery::core
