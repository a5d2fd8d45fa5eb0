#pragma once

#include "maps/maps.hpp"

namespace volery::core {

// Gives the maps their cells, by the reach, side and other choices that they already hold.
Status fill_cells(const Motion& motion, const MapOptions& options, Maps& maps);

}  // namespace volery::core
