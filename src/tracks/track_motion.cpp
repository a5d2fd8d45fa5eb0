// Follows each animal from frame to frame, and never across a gap.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/limits.hpp"
#include "measure/vectors.hpp"
#include "tables/cells.hpp"
#include "tracks/observations.hpp"

namespace volery::core {
namespace {

constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

// For each observation, that of the same animal in the next frame.
using Links = std::vector<std::uint32_t>;

// A gap is a stretch of frames that lack an animal: marked in the file, or between two
// observations.
Links link_observations(Observations& observations) {
  Links links(observations.all.size(), kNone);
  std::unordered_map<std::uint32_t, std::uint32_t> latest;
  const Observation* first_gap = nullptr;
  std::size_t part_changes = 0;
  for (std::uint32_t index = 0; index < links.size(); ++index) {
    const Observation& now = observations.all[index];
    const auto [entry, is_new] = latest.try_emplace(now.id, index);
    const Observation& last = observations.all[entry->second];
    const bool joins = last.is_seen() && now.is_seen() && last.frame + 1 == now.frame &&
                       observations.frames[last.frame].interval > 0;
    // The mean of an animal's parts jumps when one of them is lost or found.
    if (joins && last.parts == now.parts) links[entry->second] = index;
    part_changes += joins && last.parts != now.parts ? 1 : 0;
    const bool opens_gap = is_new ? !now.is_seen() : last.is_seen() && !joins;
    if (opens_gap && observations.gap_count++ == 0) first_gap = &now;
    entry->second = index;
  }
  observations.animal_count = latest.size();
  if (first_gap != nullptr) {
    observations.notes.push_back(
        fmt::format("{}: {} in the tracks, {} frame {}; no velocity is taken across a gap",
                    observations.origin(*first_gap), counted(observations.gap_count, "gap"),
                    first_gap->is_seen() ? "the first before" : "the first at",
                    observations.frames[first_gap->frame].number));
  }
  if (part_changes > 0) {
    observations.note(
        fmt::format("in {} an animal's parts come or go, so no velocity is taken there",
                    counted(part_changes, "step")));
  }
  return links;
}

// A centered mean. Near an end it narrows on both sides, so that straight motion stays as it is.
void smooth(std::vector<Vector3d>& values, std::size_t width) {
  std::vector<Vector3d> sums(values.size() + 1);
  for (std::size_t index = 0; index < values.size(); ++index) {
    for (int axis = 0; axis < 3; ++axis)
      sums[index + 1][axis] = sums[index][axis] + values[index][axis];
  }
  for (std::size_t index = 0; index < values.size(); ++index) {
    const std::size_t reach = std::min({width / 2, index, values.size() - 1 - index});
    if (reach == 0) continue;
    values[index] = difference(sums[index + reach + 1], sums[index - reach]);
    for (double& sum : values[index]) sum /= static_cast<double>(2 * reach + 1);
  }
}

// One animal's observations from one gap to the next.
class Segment {
 public:
  Segment(const Observations& observations, const TrackOptions& options)
      : observations_(observations),
        width_(options.smooth),
        period_(options.wrap_size.value_or(Point{})),
        origin_(options.wrap_origin) {}

  void add(Observation& observation) {
    Vector3d place{observation.position[0], observation.position[1], observation.position[2]};
    for (int axis = 0; axis < 3 && !positions_.empty(); ++axis) {
      if (period_[axis] == 0) continue;
      place[axis] -=
          std::round((place[axis] - positions_.back()[axis]) / period_[axis]) * period_[axis];
    }
    positions_.push_back(place);
    members_.push_back(&observation);
  }

  void finish() {
    if (width_ > 1) smooth_positions();
    for (std::size_t index = 0;
         !observations_.layout.has_velocities && index + 1 < positions_.size(); ++index) {
      const double interval = observations_.frames[members_[index]->frame].interval;
      const Vector3d step = difference(positions_[index + 1], positions_[index]);
      for (int axis = 0; axis < 3; ++axis) {
        members_[index]->velocity[axis] =
            static_cast<float>(std::clamp(step[axis] / interval, -1e30, 1e30));
      }
    }
    positions_.clear();
    members_.clear();
  }

 private:
  void smooth_positions() {
    smooth(positions_, width_);
    for (std::size_t index = 0; index < positions_.size(); ++index) {
      for (int axis = 0; axis < 3; ++axis) {
        double at = positions_[index][axis];
        if (period_[axis] > 0)
          at -= std::floor((at - origin_[axis]) / period_[axis]) * period_[axis];
        members_[index]->position[axis] = static_cast<float>(at);
      }
    }
  }

  const Observations& observations_;
  std::size_t width_;
  Point period_;  // 0 on an axis that does not wrap
  Point origin_;
  std::vector<Vector3d> positions_;  // unwrapped, so continuous across a wrapped edge
  std::vector<Observation*> members_;
};

Status scale_lengths(Observations& observations, double scale) {
  observations.length_unit.clear();
  for (Observation& observation : observations.all) {
    for (Point* const vector : {&observation.position, &observation.velocity}) {
      for (float& value : *vector) {
        if (std::abs(value * scale) > kMaxLength) {
          return bad_input(fmt::format("{}: --scale takes {} past the limit of {:g}",
                                       observations.origin(observation), value, kMaxLength));
        }
        value = static_cast<float>(value * scale);
      }
    }
  }
  return {};
}

// Far from the origin, as in map coordinates, a float has few digits left for the motion.
void note_far_origin(Observations& observations) {
  float extent = 0;
  float farthest = 0;
  for (int axis = 0; axis < observations.layout.dimensions; ++axis) {
    float low = kMaxLength;
    float high = -kMaxLength;
    for (const Observation& observation : observations.all) {
      if (!observation.is_seen()) continue;
      low = std::min(low, observation.position[axis]);
      high = std::max(high, observation.position[axis]);
    }
    extent = std::max(extent, high - low);
    farthest = std::max({farthest, -low, high});
  }
  if (farthest < 1e5F || farthest < 100 * extent) return;
  observations.note(fmt::format(
      "positions as far out as {:g} are rounded to steps of {:g}; subtract a nearby origin first",
      farthest, std::nextafter(farthest, 2 * farthest) - farthest));
}

}  // namespace

Status follow_animals(Observations& observations, const TrackOptions& options) {
  if (options.scale != 1) VOLERY_TRY(scale_lengths(observations, options.scale));
  observations.is_smoothed = options.smooth > 1;
  observations.wrap_size = options.wrap_size;
  note_far_origin(observations);
  const std::size_t count = observations.all.size();
  if (!observations.layout.has_frames()) {
    observations.animal_count = count;
    return {};
  }
  const bool is_anonymous = !observations.is_wide && observations.id_heading.empty() &&
                            observations.files.size() == 1 && count > observations.frames.size();
  if (is_anonymous && observations.frames.size() > 1) {
    observations.is_anonymous = true;
    observations.animal_count = std::ranges::max(observations.all, {}, &Observation::id).id + 1;
    observations.note(
        "no column of ids tells the animals apart, so none is followed from frame to frame; "
        "--columns id=NAME names one");
    return {};
  }
  Links links = link_observations(observations);
  if (observations.animal_count == count && observations.frames.size() > 1 &&
      observations.files.size() == 1 && !observations.id_heading.empty()) {
    return observations.error(fmt::format(
        "{} never repeats, so it counts rows and not animals; name the animals' column with "
        "--columns id=NAME",
        in_quotes(observations.id_heading)));
  }
  if (observations.layout.has_velocities && options.smooth == 1) return {};
  Segment segment(observations, options);
  // The earliest observation that still has a link begins a segment.
  for (std::uint32_t start = 0; start < count; ++start) {
    if (links[start] == kNone) continue;
    for (std::uint32_t at = start; at != kNone; at = std::exchange(links[at], kNone)) {
      segment.add(observations.all[at]);
    }
    segment.finish();
  }
  return {};
}

}  // namespace volery::core
