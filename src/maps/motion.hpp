// How each animal moved from frame to frame. It comes from positions alone, so that recorded tracks
// and simulated flights are treated alike.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/note_sink.hpp"
#include "measure/vectors.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

inline Vector3d vector_of(const Point& point) { return {point[0], point[1], point[2]}; }

struct Motion {
  static constexpr float kNone = std::numeric_limits<float>::quiet_NaN();

  // One animal in one frame.
  struct Sample {
    Point position{};
    Point before{kNone, kNone, kNone};  // the velocity of the step that led here; NaN at a gap
    Point after{kNone, kNone, kNone};   // that of the step to the next frame
    std::uint32_t id = 0;
  };

  struct Frame {
    double time = 0;
    double interval = 0;    // since the frame before; 0 where no animal is followed from it
    std::size_t first = 0;  // of its samples, which are in id order
  };

  std::string name{};                // in legends and titles
  std::optional<Point> wrap_size{};  // none: offsets are plain differences
  bool is_timed = true;              // or else times count frames
  bool is_y_up = false;              // whatever MapOptions says
  int dimensions = 2;                // add() sets it
  std::vector<Frame> frames{};
  std::vector<Sample> samples{};

  // Appends a frame. It reads the birds' positions and ids, in id order as a world gives them.
  void add(const BirdList& birds, double time, double interval);

  std::span<const Sample> samples_in(std::size_t frame) const;
  // The shortest one.
  Vector3d offset(const Point& from, const Point& to) const {
    Vector3d step = difference(vector_of(to), vector_of(from));
    for (int axis = 0; wrap_size && axis < dimensions; ++axis) {
      const double period = (*wrap_size)[axis];
      if (period > 0 && 2 * std::abs(step[axis]) > period) {
        step[axis] = std::remainder(step[axis], period);
      }
    }
    return step;
  }
};

// A sudden jump counts as a gap, with a note.
std::vector<Motion> motions_of(std::span<const Tracks> recordings, const NoteSink& on_note);

// Of every step.
std::vector<float> speeds_in(const Motion& motion);

// A tenth of the mean speed. Below that, a heading is mostly the tracker's jitter.
double usual_rest_speed(const Motion& motion);

}  // namespace volery::core
