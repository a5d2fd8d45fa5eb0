// The first pass of indexing, over one chunk of birds.
#pragma once

#include <cstddef>
#include <cstdint>

#include "space/box_tree.hpp"
#include "space/grid.hpp"
#include "space/simd.hpp"
#include "state/birds.hpp"

namespace volery::core {

struct Survey {
  Box bounds;
  float fastest = 0;  // along any one axis
};

Survey survey_birds(const SimdTarget& simd, const Birds& birds, SlotRun chunk);

// Writes each bird's cell to cell_of[slot], padding included.
CellSpan find_cells(const SimdTarget& simd, const Birds& birds, SlotRun chunk, const Grid& grid,
                    std::int32_t* cell_of);

}  // namespace volery::core
