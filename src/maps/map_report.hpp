// Maps and leaders as tables and as a figure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/output_file.hpp"
#include "maps/leaders.hpp"
#include "maps/maps.hpp"
#include "plots/plot.hpp"

namespace volery::core {

// A bin of a distribution, whose `y` is NaN, or a cell of a map.
struct MapRow {
  std::string_view quantity;  // speed, turning_rate, nearest_distance, neighbors, turning, speeding
  double x = 0, y = 0;        // its center; in a map, to the right and ahead
  double value = 0;           // NaN is a blank
  std::uint64_t samples = 0;
};

std::vector<MapRow> rows_of(const Maps& maps);

// With several recordings, the first column of a table names the file.
Status write_maps(OutputFile& file, std::span<const Maps> all);
Status write_leaders(OutputFile& file, std::span<const Tracks> recordings,
                     std::span<const Leaders> all);

// Refuses more than a figure can hold.
Status check_map_count(std::size_t recordings);

// The distributions of all in one row of panels, then a row of maps for each, on shared scales.
// `all` comes from one call of find_maps(). The unit, such as "cm", may be empty.
Plot plot_of(std::span<const Maps> all, const std::string& length_unit);
// The same, under the recordings' short names.
Plot plot_of(std::span<const Tracks> recordings, std::vector<Maps> all,
             const std::string& length_unit);

}  // namespace volery::core
