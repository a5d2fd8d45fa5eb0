// The common form into which every layout of tracks is read, and the stages that process it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <string>
#include <vector>

#include "tracks/track_layouts.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

inline constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();
inline constexpr Point kUnknownPoint{kUnknown, kUnknown, kUnknown};
inline constexpr std::size_t kMaxObservations = 2'000'000'000;
// Until order_observations() numbers the animals, ids from here on index Observations::id_names.
inline constexpr std::uint32_t kFirstNamedId = 0x8000'0000;

// A step this many times the median means a missing frame. The excess over 1.5 allows for rounded
// times, such as steps of 0.02 and 0.03.
inline constexpr double kLongestStep = 1.5001;

inline std::string file_and_line(const std::string& file, std::uint32_t line) {
  return line > 0 ? file + ':' + std::to_string(line) : file;
}

// The lower of the middle two. There must be a value.
inline double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>((values.size() - 1) / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

// Its index among the names, to which it is added if it is new.
inline std::size_t intern(std::vector<std::string>& names, const std::string& name) {
  const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
  if (index == names.size()) names.push_back(name);
  return index;
}

// "1 gap", "2 gaps"
inline std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

// One animal in one frame.
struct Observation {
  Point position = kUnknownPoint;  // unknown where the file marks a gap
  Point velocity = kUnknownPoint;
  std::uint32_t frame = 0;  // indexes Observations::frames
  std::uint32_t id = 0;
  std::uint32_t line = 0;  // 0 in an array
  std::uint16_t file = 0;
  std::uint8_t species = 0;
  std::uint8_t parts = 0;  // tells apart the sets of body parts whose mean the position is

  bool is_seen() const { return !std::isnan(position[0]); }
  bool has_velocity() const { return !std::isnan(velocity[0]); }
};

struct FrameInfo {
  double number = 0;
  double time = 0;
  double interval = 0;    // the time until the next frame; 0 if frames are missing in between
  std::size_t first = 0;  // of its observations
  double spread = 0;      // from `time` to the latest time that an animal gives this frame

  void merge(const FrameInfo& other) {
    const double latest = std::max(time + spread, other.time + other.spread);
    time = std::min(time, other.time);
    spread = latest - time;
  }
};

// Which columns a file has. Files that are joined into one group must have the same.
struct TrackLayout {
  int dimensions = 2;
  bool has_numbers = false;  // of frames; with no times either, it is a table of birds
  bool has_times = false;
  bool has_velocities = false;
  bool has_dates = false;
  bool is_in_degrees = false;

  bool has_frames() const { return has_numbers || has_times; }
  bool operator==(const TrackLayout&) const = default;
};

struct Observations {
  std::vector<std::string> files;
  TrackLayout layout;
  bool is_wide = false;                   // a row holds a whole frame
  std::string id_heading;                 // empty if there is none
  std::string length_unit;                // empty if none is named
  std::vector<std::string> id_names;      // as read, until the animals are numbered
  std::vector<std::string> animal_names;  // by id; empty if the ids are the file's own
  const TrackerLayout* tracker = nullptr;
  std::string source;          // the columns or axes that were read
  std::string on_no_position;  // the likely cause or cure, should no animal ever be seen
  bool has_left_out_rows = false;
  // Longitude and latitude, from which positions are offsets until project_degrees().
  std::optional<std::array<double, 2>> origin_degrees;
  std::vector<std::string> species_names;
  std::deque<Observation> all;  // a vector would need twice the memory as it grows
  std::vector<FrameInfo> frames;
  bool is_timed = false;
  bool is_smoothed = false;
  std::optional<Point> wrap_size;
  bool is_anonymous = false;  // an id is only a row's place in its frame
  std::size_t animal_count = 0;
  std::size_t gap_count = 0;
  std::vector<std::string> notes;

  std::string origin(const Observation& observation) const {
    return file_and_line(files[observation.file], observation.line);
  }
  void note(const std::string& text) { notes.push_back(files.front() + ": " + text); }
  Error error(const std::string& text) const { return bad_input(files.front() + ": " + text); }
};

// Runs the stages below.
Result<Tracks> make_tracks(Observations group, const TrackOptions& options);

// Turns longitudes and latitudes into meters.
void project_degrees(Observations& observations);
void count_dates_from_start(Observations& observations);
// Sorts by frame and id, and refuses an animal that is in one frame twice.
Status order_observations(Observations& observations);
// Sorts by frame and id, given the frames in order.
void group_by_frame(Observations& observations);
// Interpolates to common times, if the animals were seen at different ones.
Status align_clocks(Observations& observations, const TrackOptions& options);
// Gives each frame a number, a time and an interval.
Status time_frames(Observations& observations, const TrackOptions& options);
// Counts animals and gaps, scales and smooths, and finds the velocities that the file lacks.
Status follow_animals(Observations& observations, const TrackOptions& options);

}  // namespace volery::core
