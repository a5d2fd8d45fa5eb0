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

// Of the distances from each bird to the one in the next slot. The sum shows a few birds that have
// jumped, and the logarithms show a drift of all, however far apart their flocks are.
struct Disorder {
  double sum = 0, sum_of_logs = 0;  // to base 2, roughly, and from some arbitrary zero
};

Disorder measure_disorder(const SimdTarget& simd, const Birds& birds, SlotRun chunk);

// Writes each bird's cell to cell_of[slot], padding included.
CellSpan find_cells(const SimdTarget& simd, const Birds& birds, SlotRun chunk, const Grid& grid,
                    std::int32_t* cell_of);

}  // namespace volery::core
