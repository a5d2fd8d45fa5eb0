// What motion shows of the rules behind it: distributions, and maps around a focal animal after
// Katz et al. (2011). docs/files.md defines each number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/stop.hpp"
#include "maps/motion.hpp"

namespace volery::core {

inline constexpr std::size_t kMostMapCells = 200;  // along a side
inline constexpr double kMostMapPairs = 1e9;  // of a focal animal and a neighbor, in all frames

// What is left out is chosen from the first motion.
struct MapOptions {
  std::optional<double> reach{};       // from the focal animal to a map's edge
  std::optional<std::size_t> cells{};  // along a side
  std::optional<double> rest_speed{};  // an animal that is no faster has no heading
  std::size_t min_samples = 20;        // a cell with fewer has no mean
  bool is_y_up = false;                // in 2D; y points down in images and in our worlds
  bool is_mirrored = false;            // pools each cell with its mirror image
  ParallelFor parallel{};              // never changes a result
  StopFlag stop = nullptr;             // once it is set, the work fails soon
};

// Equal bins from 0.
struct Distribution {
  double bin_width = 1;
  std::vector<std::uint64_t> counts{};
  std::uint64_t total = 0;  // with the samples beyond the last bin

  double center(std::size_t bin) const { return (static_cast<double>(bin) + 0.5) * bin_width; }
  double density(std::size_t bin) const;  // of probability; NaN with no samples
  double share_beyond() const;
};

// A place for a neighbor, as the focal animal sees it. NaN is a blank.
struct MapCell {
  double right = 0, ahead = 0;  // its center
  std::uint64_t samples = 0;
  double density = 0;   // neighbors per unit of area, or in 3D of volume
  double turning = 0;   // the focal animal's mean acceleration to its right
  double speeding = 0;  // and that along its heading
};

struct Maps {
  std::string name;
  int dimensions = 2;
  bool is_timed = true;
  Distribution speed{}, turning_rate{}, nearest_distance{};  // turning in degrees per unit of time
  double reach = 0;
  double rest_speed = 0;
  std::size_t min_samples = 0;
  std::size_t side = 0;  // cells along it
  bool is_mirrored = false;
  std::vector<MapCell> cells{};  // row by row, from behind on the left
  std::vector<std::string> notes{};

  double cell_width() const { return 2 * reach / static_cast<double>(side); }
};

// One for each motion, all on the same bins and cells, so that they can be compared one by one.
Result<std::vector<Maps>> find_maps(std::span<const Motion> motions,
                                    const MapOptions& options = {});

}  // namespace volery::core
