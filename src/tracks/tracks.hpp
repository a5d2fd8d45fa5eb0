// Recorded tracks, frame by frame, from any of the forms in docs/files.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "math/point.hpp"
#include "scene/bird_list.hpp"

namespace volery::core {

struct TrackOptions {
  std::map<std::string, std::string> columns{};  // a heading for each role: {"id", "track_fixed"}
  std::optional<char> decimal_mark{};            // none: inferred from the numbers
  std::vector<std::string> species{};            // the names that may be used; none allows any
  std::optional<double> fps{};                   // sets the times, whatever the file says
  double scale = 1;                              // multiplies every length
  std::size_t smooth = 1;                        // the frames of a centered mean; odd
  std::optional<Point> wrap_size{};              // none: steps are plain differences
  Point wrap_origin{};                           // the low corner of that wrapped world
  std::optional<std::string> part{};             // the body part that stands for the animal
  std::optional<double> likelihood{};            // points with a lower one are left out
  std::optional<bool> day_first{};               // in 01/02/2024; none: inferred from the dates
  std::function<bool()> should_stop{};           // asked now and then; reading then fails
};

struct TrackFrame {
  std::int64_t step = 0;  // the file's own number for the frame, or else its place
  double time = 0;        // in seconds if the recording is timed, or else the step
  // The animals seen in this frame, with every column, in id order. An animal keeps its id from
  // frame to frame. Velocities are lengths per unit of `time`.
  BirdList birds;
  // For each bird. False where the file has none and the animal's track breaks off; it is then 0.
  std::vector<bool> has_velocity;

  // Makes those velocities NaN instead.
  void mark_unknown_velocities();
};

// Where the birds of one frame stand in their files.
struct SourceLines {
  struct Bird {
    std::uint32_t id;
    std::uint32_t line;  // 0 in an array
    std::uint16_t file;
  };

  std::vector<std::string> files;
  std::vector<Bird> birds{};

  // Puts the file and line of the error's bird before its message, or else the first file.
  Error locate(Error error) const;
};

struct Observations;

// One group of animals over time.
class Tracks {
 public:
  explicit Tracks(std::shared_ptr<Observations> observations);

  const std::string& name() const;  // of its first file
  int dimensions() const;
  std::size_t animal_count() const;
  std::size_t frame_count() const;  // frames rise in time; one may have no animals
  std::size_t gap_count() const;
  bool gives_velocities() const;  // or else they are forward differences
  bool is_timed() const;          // by a column of times, or by TrackOptions::fps
  double time_of(std::size_t frame) const;
  // The time to the next frame, without the rounding of the file's times. It is 0 where no animal
  // is followed: at the end, before missing frames, and if nothing tells the animals apart.
  double interval_after(std::size_t frame) const;
  std::string animal_name(std::uint32_t id) const;  // as the file has it
  const std::string& length_unit() const;           // such as "cm"; empty if it is not known
  bool is_y_up() const;                    // as in meters from latitudes; a video's y points down
  std::vector<std::uint32_t> ids() const;  // of all animals, rising
  bool is_smoothed() const;
  std::optional<Point> wrap_size() const;  // that of the TrackOptions
  // The same tracks with another. Refused if they were smoothed.
  Result<Tracks> wrapped(const Point& size) const;
  // For the user, in one line: the animals, frames, dimensions, columns and unit of time.
  std::string summary() const;
  // For the user: what was left out, decided or missing.
  const std::vector<std::string>& notes() const;

  // Reuses the memory of `into`. Frames may be read in any order, and by several threads.
  void read(std::size_t frame, TrackFrame& into) const;
  SourceLines source_lines(std::size_t frame) const;
  // Those two, for one last frame. Unless other Tracks share the observations, they are
  // freed as it goes, since a table of millions of birds would else be in memory twice.
  SourceLines release(std::size_t frame, TrackFrame& into) &&;
  const Observations& observations() const { return *observations_; }

 private:
  std::shared_ptr<Observations> observations_;  // never changed while it is shared
};

// Files that each hold one animal make one recording. Any others are a recording each.
Result<std::vector<Tracks>> read_tracks(std::span<const std::string> paths,
                                        const TrackOptions& options = {});

// Positions in memory, in C order. NaN marks a gap.
struct TrackArray {
  std::string name;
  std::size_t frames = 0;
  std::size_t animals = 0;
  int dimensions = 2;
  std::span<const float> positions{};
  std::span<const float> velocities{};  // as many, or none
};

Result<Tracks> tracks_from_array(const TrackArray& array, const TrackOptions& options = {});

}  // namespace volery::core
