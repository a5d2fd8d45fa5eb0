#include "space/grid.hpp"

#include <cmath>
#include <utility>

namespace volery::core {
namespace {

void merge_overlaps(CandidateRuns& found) {
  const std::span runs(found.runs.data(), found.count);
  // They are few and nearly in order, which suits an insertion sort.
  for (auto run = runs.begin(); run != runs.end(); ++run)
    std::rotate(std::ranges::upper_bound(runs.begin(), run, run->begin, {}, &SlotRun::begin), run,
                run + 1);
  found.count = 0;
  for (const SlotRun run : runs) {
    if (found.count > 0 && run.begin <= runs[found.count - 1].end) {
      runs[found.count - 1].end = std::max(runs[found.count - 1].end, run.end);
    } else if (run.begin < run.end) {
      runs[found.count++] = run;
    }
  }
}

}  // namespace

bool Grid::lay_out(const Arena& arena, float radius, int rows_per_radius, std::size_t birds) {
  if (arena.edges == Edges::open) return false;
  arena_ = arena;
  rows_per_radius_ = rows_per_radius;
  cells_ = {1, 1, 1};
  double total = 1;
  for (int axis = 0; axis < arena.dimensions; ++axis) {
    const double radii = static_cast<double>(arena.size[axis]) / arena.widened(radius, axis);
    const int per_radius = axis == 0 ? whole_reach().columns : whole_reach().rows;
    const double count = std::max(1.0, std::floor(radii * per_radius));
    total *= count;
    cells_[axis] = static_cast<int>(count);
    cells_per_unit_[axis] = static_cast<float>(count / arena.size[axis]);
  }
  return total <= static_cast<double>(most_cells(birds));
}

void Grid::sort(std::span<const std::int32_t> cell_of, const CellSpan* spans, std::uint32_t* order,
                const ParallelFor& parallel) {
  const std::uint64_t total = cell_count();
  const std::size_t parts =
      std::clamp<std::size_t>(cell_of.size() / (4 * kChunk), 1, parallel.threads);
  ends_[0] = 0;
  parallel(parts, [&](std::size_t part) {
    sort_cells({static_cast<std::int32_t>(total * part / parts),
                static_cast<std::int32_t>(total * (part + 1) / parts) - 1},
               cell_of, spans, order);
  });
}

// A counting sort of some cells alone. Birds are still nearly in the last step's order, so it can
// pass over most chunks, and needs nothing from the tasks that sort the other cells.
void Grid::sort_cells(CellSpan cells, std::span<const std::int32_t> cell_of, const CellSpan* spans,
                      std::uint32_t* order) {
  // Returns how many birds lie in earlier cells.
  const auto for_each_bird = [&](auto visit) {
    std::size_t earlier = 0;
    for (std::size_t begin = 0; begin < cell_of.size(); begin += kChunk) {
      const std::size_t end = std::min(begin + kChunk, cell_of.size());
      const CellSpan span = spans[begin / kChunk];
      if (span.last < cells.first) {
        earlier += end - begin;
      } else if (span.first >= cells.first && span.last <= cells.last) {
        for (std::size_t slot = begin; slot < end; ++slot) visit(slot);
      } else if (span.first <= cells.last) {
        for (std::size_t slot = begin; slot < end; ++slot) {
          if (cell_of[slot] < cells.first) {
            ++earlier;
          } else if (cell_of[slot] <= cells.last) {
            visit(slot);
          }
        }
      }
    }
    return static_cast<std::uint32_t>(earlier);
  };
  std::uint32_t* const next = ends_.data() + 1;
  std::fill(next + cells.first, next + cells.last + 1, 0);
  std::uint32_t placed = for_each_bird([&](std::size_t slot) { ++next[cell_of[slot]]; });
  for (std::int32_t cell = cells.first; cell <= cells.last; ++cell) {
    placed += std::exchange(next[cell], placed);
  }
  for_each_bird(
      [&](std::size_t slot) { order[next[cell_of[slot]]++] = static_cast<std::uint32_t>(slot); });
}

inline Grid::Cell Grid::cell_of_bird(const Birds& birds, std::size_t slot) const {
  const auto along = [&](int axis) {
    const float from_origin = birds.column(axis)[slot] - arena_.origin[axis];
    return std::min(static_cast<int>(from_origin * cells_per_unit_[axis]), cells_[axis] - 1);
  };
  return {along(0), along(1), arena_.dimensions == 3 ? along(2) : 0};
}

double Grid::crowding() const {
  std::uint64_t pairs = 0;
  for (std::size_t cell = 0; cell < cell_count(); ++cell) {
    const std::uint64_t birds = ends_[cell + 1] - ends_[cell];
    pairs += birds * birds;
  }
  return static_cast<double>(pairs) / std::max(ends_[cell_count()], 1U);
}

Grid::Reach Grid::reach_of(float radius) const {
  const auto within = [&](int axis, int most) {
    const float cells = arena_.widened(radius, axis) * cells_per_unit_[axis];
    return static_cast<int>(std::min(cells + 1, static_cast<float>(most)));
  };
  return {within(0, whole_reach().columns), within(1, whole_reach().rows)};
}

void Grid::find_candidates(const Birds& sorted, std::span<const std::int32_t> slots, Reach reach,
                           CandidateRuns& found) const {
  const auto share_row = [](const Cell& a, const Cell& b) { return a[1] == b[1] && a[2] == b[2]; };
  found.count = 0;
  found.cross_seam = false;
  Cell first = cell_of_bird(sorted, slots.front());
  const Cell last = cell_of_bird(sorted, slots.back());
  const bool one_row = share_row(first, last);
  const int left = first[0] - reach.columns;
  const int right = last[0] + reach.columns + 1;
  const int layers = arena_.dimensions - 2;
  // Most blocks lie in one row, and away from the edges.
  if (one_row && left >= 0 && right <= cells_[0] && first[1] >= reach.rows &&
      first[1] + reach.rows < cells_[1] && first[2] >= layers && first[2] + layers < cells_[2]) {
    SlotRun* run = found.runs.data();
    for (int z = first[2] - layers; z <= first[2] + layers; ++z) {
      const int top = z * cells_[1] + first[1] - reach.rows;
      const std::uint32_t* ends = ends_.data() + static_cast<std::size_t>(top) * cells_[0];
      for (int row = 2 * reach.rows; row >= 0; --row, ends += cells_[0])
        *run++ = {ends[left], ends[right]};
    }
    found.count = static_cast<std::size_t>(run - found.runs.data());
    return;
  }
  Cell previous = first;
  for (std::size_t lane = 1; !share_row(first, last); ++lane) {
    const Cell cell = cell_of_bird(sorted, slots[lane]);
    if (!share_row(cell, first))
      add_rows_around(std::exchange(first, cell), previous[0], reach, found);
    previous = cell;
  }
  add_rows_around(first, last[0], reach, found);
  if (!one_row || found.cross_seam) merge_overlaps(found);
}

void Grid::add_rows_around(const Cell& first, int last_column, Reach reach,
                           CandidateRuns& found) const {
  const int columns = cells_[0];
  const int left = first[0] - reach.columns;
  const int right = last_column + reach.columns + 1;
  const int layers = arena_.dimensions - 2;
  const auto add_row = [&](int row) {
    const std::uint32_t* const ends = ends_.data() + static_cast<std::size_t>(row) * columns;
    const auto add = [&](int from, int to) {
      found.runs[found.count++] = {ends[std::max(from, 0)], ends[std::min(to, columns)]};
    };
    if (!arena_.wraps() || (left >= 0 && right <= columns)) {
      add(left, right);
      return;
    }
    found.cross_seam = true;
    if (right - left >= columns) {
      add(0, columns);
    } else {
      add(left < 0 ? left + columns : left, columns);
      add(0, left < 0 ? right : right - columns);
    }
  };
  for (int z = first[2] - layers; z <= first[2] + layers; ++z) {
    for (int y = first[1] - reach.rows; y <= first[1] + reach.rows; ++y) {
      int row = z * cells_[1] + y;
      if (y < 0 || y >= cells_[1] || z < 0 || z >= cells_[2]) {
        if (!arena_.wraps()) continue;
        row = (z + cells_[2]) % cells_[2] * cells_[1] + (y + reach.rows * cells_[1]) % cells_[1];
        found.cross_seam = true;
      }
      add_row(row);
    }
  }
}

}  // namespace volery::core
