// Runs of slots that hold every bird near one thread's point. Each class has
//   next(bound, run)   false at the end; `bound` is a squared distance, and may shrink as it goes
// and gives the nearest runs first, as far as that comes cheap.
#pragma once

#include "gpu/index.hpp"
#include "space/tree_walk-inl.hpp"

namespace volery::core::HWY_NAMESPACE {

// The three (in 3D, nine) rows around the point, each trimmed to its chord of the circle. The bound
// is within the radius that the grid was built for.
template <int D>
class GridRuns {
 public:
  HWY_INLINE GridRuns(const Index& index, const Vec<D>& position)
      : index_(index), position_(position) {}

  HWY_INLINE bool next(float bound, SlotRun& run) {
    if (beyond_seam_.begin < beyond_seam_.end) {
      run = beyond_seam_;
      beyond_seam_.end = 0;
      return true;
    }
    if (rows_taken_ == (D == 2 ? 3 : 9)) return false;
    run = row(rows_taken_++, bound);
    return true;
  }

 private:
  // The point's own cell along an axis (0), or the nearer (1) or farther (2) beside it; -1 beyond a
  // wall. Takes the squared gap to it from `left`.
  HWY_INLINE int cell_beside(int axis, int which, float& left) const {
    const GridLayout& grid = index_.grid;
    const float at = position_[axis].raw;
    const int own = grid.cell_along(axis, at);
    if (which == 0) return own;
    const float below = at - grid.origin[axis] - static_cast<float>(own) * grid.row_height[axis];
    const float above = grid.row_height[axis] - below;
    const bool down = (below < above) == (which == 1);
    const float gap = std::fmax((down ? below : above) - grid.slack[axis], 0.0F);
    left -= gap * gap;
    const int cell = own + (down ? -1 : 1);
    if (cell >= 0 && cell < grid.cells[axis]) return cell;
    if (!index_.world.wraps()) return -1;
    return down ? grid.cells[axis] - 1 : 0;
  }

  HWY_INLINE SlotRun row(int number, float bound) {
    const GridLayout& grid = index_.grid;
    const bool wraps = index_.world.wraps();
    float left = bound * 1.0003F;
    const int y = cell_beside(1, D == 3 ? number % 3 : number, left);
    const int z = D == 3 ? cell_beside(D - 1, number / 3, left) : 0;
    if (left < 0 || y < 0 || z < 0) return {};

    const int line = z * grid.cells[1] + y;
    const int columns = grid.cells[0];
    const float half = rough_sqrt(left) + grid.slack[0];
    const float along = position_[0].raw - grid.origin[0];
    const auto first = static_cast<int>(std::floor((along - half) * grid.cells_per_unit[0]));
    const int end = static_cast<int>((along + half) * grid.cells_per_unit[0]) + 1;
    const std::uint32_t* const starts =
        index_.cell_starts + static_cast<std::ptrdiff_t>(line * columns);
    if (wraps && first < 0) beyond_seam_ = {starts[first + columns], starts[columns]};
    if (wraps && end > columns) beyond_seam_ = {starts[0], starts[end - columns]};
    return {starts[first > 0 ? first : 0], starts[end < columns ? end : columns]};
  }

  const Index& index_;
  Vec<D> position_;
  int rows_taken_ = 0;
  SlotRun beyond_seam_{};
};

// Room for the leaves that a walk has found and not yet given. It is not a member of the walk,
// which an array would keep out of registers.
inline constexpr int kLongestBatch = 16;
using LeafBatch = std::uint32_t[kLongestBatch];

// The tree's leaves, from the one that holds the slot `home` outward. It needs no stack: bit i of
// the trail says that the sibling of the ith ancestor is still to be visited.
//
// Threads that run in step all wait for the one whose next leaf is hardest to find, and that evens
// out over a batch. Each is twice as long as the last, since the bound shrinks fastest at first.
template <int D>
class TreeRuns {
 public:
  HWY_INLINE TreeRuns(const Index& index, const Vec<D>& position, std::size_t home, bool cross_seam,
                      LeafBatch& batch)
      : index_(index),
        from_{position, cross_seam ? &index.world.size : nullptr},
        node_(static_cast<std::uint32_t>(index.boxes.first_leaf + home / kLeafSize)),
        trail_(static_cast<std::uint32_t>(index.boxes.first_leaf - 1)),
        batch_(batch) {}

  HWY_INLINE bool next(float bound, SlotRun& run) {
    const int most = 2 * found_ < kLongestBatch ? 2 * found_ : kLongestBatch;
    return next([&](std::uint32_t node) { return from_.distance_to(box_of(node)).raw; }, bound,
                most, run);
  }

  // The same, with a measure of the caller's in place of each node's distance, and batches of at
  // most so many leaves.
  template <class Measure, class Number>
  HWY_INLINE bool next(const Measure& measure, Number bound, int most, SlotRun& run) {
    std::uint32_t node = node_;
    if (!at_home_) {
      if (given_ == found_) find_batch(measure, bound, most);
      if (found_ == 0) return false;
      node = batch_[given_++];
    }
    at_home_ = false;
    run = index_.leaf_slots(node - index_.boxes.first_leaf);
    return true;
  }

  HWY_INLINE const QueryPoint<D>& from() const { return from_; }

  HWY_INLINE Box box_of(std::uint32_t node) const {
    struct alignas(8) AlignedBox {
      Box box;
    };
    return read_whole(reinterpret_cast<const AlignedBox*>(index_.boxes.nodes) + node).box;
  }

 private:
  template <class Measure, class Number>
  HWY_INLINE void find_batch(const Measure& measure, Number bound, int most) {
    const auto first_leaf = static_cast<std::uint32_t>(index_.boxes.first_leaf);
    given_ = found_ = 0;
    for (bool within = false; found_ < most;) {
      if (within) {
        const Number left = measure(2 * node_);
        const Number right = measure(2 * node_ + 1);
        node_ = 2 * node_ + (right < left ? 1 : 0);
        trail_ = 2 * trail_ + (left <= bound && right <= bound ? 1 : 0);
        within = left <= bound || right <= bound;
      } else {
        if (trail_ == 0) return;
        const int up = trailing_zeros(trail_);
        node_ = (node_ >> up) ^ 1;
        trail_ = (trail_ >> up) ^ 1;
        within = measure(node_) <= bound;
      }
      if (within && node_ >= first_leaf) {
        batch_[found_++] = node_;
        within = false;
      }
    }
  }

  const Index& index_;
  QueryPoint<D> from_;
  std::uint32_t node_;
  std::uint32_t trail_;
  std::uint32_t* batch_;
  int found_ = 1;  // the home leaf counts as the first batch
  int given_ = 1;
  bool at_home_ = true;
};

// Whichever of the two serves. Only the index's own birds can use its grid.
template <int D>
class AnyRuns {
 public:
  HWY_INLINE AnyRuns(const Index& index, const Vec<D>& position, std::size_t home, bool cross_seam,
                     bool own_bird, LeafBatch& batch)
      : grid_(index, position),
        tree_(index, position, home, cross_seam, batch),
        uses_grid_(own_bird && index.grid.exists()) {}

  HWY_INLINE bool next(float bound, SlotRun& run) {
    return uses_grid_ ? grid_.next(bound, run) : tree_.next(bound, run);
  }

  // Null if the grid serves.
  HWY_INLINE TreeRuns<D>* tree() { return uses_grid_ ? nullptr : &tree_; }

 private:
  GridRuns<D> grid_;
  TreeRuns<D> tree_;
  bool uses_grid_;
};

}  // namespace volery::core::HWY_NAMESPACE
