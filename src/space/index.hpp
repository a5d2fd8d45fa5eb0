// One species' birds in spatial order, as they stood when the step began.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "space/arena.hpp"
#include "space/box_tree.hpp"
#include "space/grid.hpp"
#include "space/horizons.hpp"
#include "space/kd_order.hpp"
#include "space/sight.hpp"
#include "space/simd.hpp"
#include "space/survey.hpp"
#include "state/birds.hpp"

namespace volery::core {

class Index {
 public:
  // The most that reserve() takes for each bird.
  static std::size_t bytes_per_bird(const Layout& layout);
  [[nodiscard]] bool reserve(std::size_t count, const Layout& layout);

  void build(const Birds& birds, const IndexRequest& request, const SimdTarget& simd,
             const ParallelFor& parallel);
  // The same in parts: find_order(), then fill() for each run of slots in turn. Runs start at
  // multiples of Grid::kChunk.
  void find_order(const Birds& birds, const IndexRequest& request, const SimdTarget& simd,
                  const ParallelFor& parallel);
  void fill(const Birds& birds, const IndexRequest& request, SlotRun slots,
            const ParallelFor& parallel);

  const Birds& birds() const { return sorted_; }
  // Each bird's x as its flockmates see it, which is kOutOfSight while it has left the flock.
  const float* seen_xs() const {
    return sorted_.layout().perches ? seen_xs_.data() : sorted_.column(0);
  }
  const Arena& arena() const { return arena_; }
  const Grid* grid() const { return has_grid_ ? &grid_ : nullptr; }
  bool has_tree() const { return has_tree_; }
  bool has_guests() const { return has_guests_; }
  BoxTreeView tree() const { return tree_.view(); }
  // Of the birds under a node of the tree.
  std::int32_t least_id(std::size_t node) const { return least_ids_[node]; }
  std::size_t leaf_size() const { return leaf_size_; }
  SlotRun leaf_slots(std::size_t leaf) const {
    return {static_cast<std::uint32_t>(leaf * leaf_size_),
            static_cast<std::uint32_t>(std::min((leaf + 1) * leaf_size_, sorted_.size()))};
  }

  // Searches read and write these, each only for its own lanes. Null for a guest.
  Horizons::Pair* horizons_of(std::int32_t slot) const {
    if (has_guests_) slot = std::bit_cast<std::int32_t>(sorted_.column(host_.slot_column)[slot]);
    return (has_guests_ ? host_.index : this)->horizons_.at(static_cast<std::size_t>(slot));
  }
  // After each step, which has left the birds in this order.
  void follow_step() { horizons_.follow_step(); }
  // For an index with guests: that of its own species, and the column with each bird's slot there.
  void set_host(const Index& index, int slot_column) { host_ = {&index, slot_column}; }

  // No two birds are farther apart along an axis.
  float extent() const { return extent_; }
  // Velocities, or headings if the sight is by heading, as whole multiples of velocity_quantum():
  // see fixed_point.hpp. A bird at rest adds nothing to either.
  const std::int32_t* fixed_velocities(int axis) const { return fixed_velocities_[axis].data(); }
  float velocity_quantum() const;

 private:
  void survey(const Birds& birds, const ParallelFor& parallel);
  Disorder disorder_of(const Birds& birds, const ParallelFor& parallel);
  bool is_in_tree_order(const Birds& birds, const ParallelFor& parallel);
  void order_by_tree(const Birds& birds, std::size_t grain, const ParallelFor& parallel);
  void gather(const Birds& birds, SlotRun chunk);
  void fix_velocities(SlotRun chunk);
  void fix_headings(SlotRun chunk);
  void enclose_leaves(SlotRun chunk);
  void join_leaves();

  // A chunk of these two is done with before its fixed velocities are written.
  std::int32_t* cell_of() { return fixed_velocities_[0].data(); }
  std::uint32_t* order() { return reinterpret_cast<std::uint32_t*>(fixed_velocities_[1].data()); }

  Arena arena_;
  Birds sorted_;
  Buffer<float> seen_xs_;  // only where there are perches
  std::array<Buffer<std::int32_t>, 3> fixed_velocities_;
  float extent_ = 0;
  float velocity_grid_ = 0;
  bool has_grid_ = false;
  bool has_tree_ = false;
  bool has_guests_ = false;
  Grid grid_;
  BoxTree tree_;
  Buffer<std::int32_t> least_ids_;
  std::size_t leaf_size_ = kWidestVector;

  mutable Horizons horizons_;
  struct Host {
    const Index* index = nullptr;
    int slot_column = 0;
  } host_;

  Buffer<Survey> surveys_;

  // Birds stay in the tree's order for some steps, and then only its boxes are found anew.
  SimdTarget simd_{};
  Buffer<Disorder> disorders_;  // of each chunk
  Disorder fresh_disorder_;     // when they were last put in that order
  std::size_t fresh_count_ = 0;
  int order_age_ = 0;

  Buffer<CellSpan> cell_spans_;
  Buffer<KdItem> kd_items_;
};

}  // namespace volery::core
