// Where recorded animals are between their frames.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <utility>

#include "space/arena.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

inline Point point_in(const std::vector<float>& column, int dimensions, std::size_t row) {
  Point point{};
  std::copy_n(&column[row * dimensions], dimensions, point.begin());
  return point;
}

struct AnimalState {
  Point position, velocity;
};

// Animals move straight from frame to frame. One is present while the nearer frame has it.
class TrackSampler {
 public:
  // `frames_per_second` times a recording that has no times.
  TrackSampler(Tracks recording, double frames_per_second, const Arena& arena);

  // In seconds. The last frame lasts as long as the mean one.
  double length() const;
  // In seconds from the first frame, never falling from call to call.
  BirdList birds_at(double seconds);
  // The same, with the velocities that lead there from the last call's places, so that trails join.
  BirdList trail_to(double seconds);

 private:
  double seconds_of(std::size_t frame) const;
  void go_to(double seconds);
  AnimalState recorded_in(const TrackFrame& frame, std::size_t row) const;
  std::optional<Point> move_of(const AnimalState& from, const Point& to, float seconds) const;
  std::optional<AnimalState> state_between(std::uint32_t id, float share) const;
  Point with_heading(std::uint32_t id, const Point& velocity);

  Tracks recording_;
  double units_per_second_;
  Arena arena_;
  std::size_t frame_ = 0;
  TrackFrame before_, after_;
  BirdList trail_ends_;
  double trail_seconds_ = 0;
  std::unordered_map<std::uint32_t, Point> headings_;
};

}  // namespace volery::core
