// Tracks as a fit uses them: stretches of evenly spaced frames, each with a fixed set of animals.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "measure/vectors.hpp"
#include "scene/script.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

inline constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr Vector3d kUnseen{kNoNumber, kNoNumber, kNoNumber};
inline constexpr std::size_t kShortestStretch = 12;    // frames
inline constexpr std::size_t kLongestBridgedGap = 10;  // frames

// Whatever is computed from an unseen position is unseen too.
inline bool is_seen(const Vector3d& vector) { return !std::isnan(vector[0]); }

inline Vector3d plus_scaled(const Vector3d& a, const Vector3d& b, double factor) {
  return {a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor};
}

struct Stretch {
  std::int64_t first_step = 0;  // of the scene; 0 is the recording's first frame
  std::size_t frames = 0;
  std::vector<std::uint32_t> ids{};     // rising
  std::vector<std::uint8_t> species{};  // indexes Paths::species_names
  std::vector<Vector3d> positions{};    // frame by frame; continuous across a wrapped edge

  std::size_t animals() const { return ids.size(); }
  Vector3d& at(std::size_t frame, std::size_t animal) {
    return positions[frame * animals() + animal];
  }
  const Vector3d& at(std::size_t frame, std::size_t animal) const {
    return positions[frame * animals() + animal];
  }
};

struct Paths {
  int dimensions = 2;
  double interval = 0;  // seconds from frame to frame
  std::int64_t steps_per_frame = 1;
  Point period{};  // the size of a wrapped world, or else 0
  std::vector<std::string> species_names{};
  std::vector<Stretch> stretches{};

  double dt() const { return interval / static_cast<double>(steps_per_frame); }
  std::size_t count_seen() const;
  // The shortest one.
  Vector3d offset(const Vector3d& from, const Vector3d& to) const {
    Vector3d way = difference(to, from);
    for (int axis = 0; axis < dimensions && period[0] > 0; ++axis) {
      if (2 * std::abs(way[axis]) > period[axis])
        way[axis] -= period[axis] * std::floor(way[axis] / period[axis] + 0.5);
    }
    return way;
  }
};

// Whether a flight of the script depends on when it begins.
bool depends_on_time(const Script& script);

// Of long recordings it takes a part. Adds to `notes` what it has decided.
Result<Paths> paths_of(std::span<const Tracks> recordings, const Script& script,
                       std::vector<std::string>& notes);

}  // namespace volery::core
