#include "space/index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "space/fixed_point.hpp"
#include "state/perch_state.hpp"

namespace volery::core {
namespace {

constexpr std::size_t kSmallestLeaf = 8;
// With more birds in a cell than this, the tree finds the nearest sooner than the grid.
constexpr double kMostCrowding = 8;
// Past this growth of the Disorder, looser boxes cost more than a new order.
constexpr double kMostDrift = 0.04;
constexpr int kOldestOrder = 15;  // in steps

std::int32_t on_grid(float term, float grid) {
  return std::bit_cast<std::int32_t>(term + grid) - std::bit_cast<std::int32_t>(grid);
}

std::size_t chunks_of(std::size_t birds) { return (birds + Grid::kChunk - 1) / Grid::kChunk; }

template <class Body>
void for_each_chunk(std::size_t birds, const ParallelFor& parallel, Body body) {
  // Neighboring chunks share a task, which keeps the handing out cheap.
  constexpr std::size_t kTask = 2 * Grid::kChunk;
  parallel((birds + kTask - 1) / kTask, [&](std::size_t task) {
    for (std::size_t begin = task * kTask; begin < std::min(birds, (task + 1) * kTask);
         begin += Grid::kChunk) {
      body(SlotRun{static_cast<std::uint32_t>(begin),
                   static_cast<std::uint32_t>(std::min(begin + Grid::kChunk, birds))});
    }
  });
}

}  // namespace

std::size_t Index::bytes_per_bird(const Layout& layout) {
  constexpr std::size_t kCells = 32;
  constexpr std::size_t kTree =
      2 * sizeof(KdItem) + 4 * (sizeof(Box) + sizeof(std::int32_t)) / kSmallestLeaf;
  return sizeof(float) * (layout.columns() + 1 + layout.dimensions) + kCells + kTree +
         2 * sizeof(Horizons::Pair);
}

bool Index::reserve(std::size_t count, const Layout& layout) {
  const std::size_t room = padded(count + 1);
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    if (!fixed_velocities_[axis].reserve(room)) return false;
  }
  sorted_.resize(0);
  return sorted_.reserve(count, layout) && grid_.reserve(room) &&
         seen_xs_.reserve(layout.perches ? room + kWidestVector : 0) && horizons_.reserve(room) &&
         tree_.reserve(room / kSmallestLeaf) &&
         least_ids_.reserve(2 * std::bit_ceil(room / kSmallestLeaf)) &&
         surveys_.reserve(chunks_of(room)) && cell_spans_.reserve(chunks_of(room)) &&
         disorders_.reserve(chunks_of(room)) && kd_items_.reserve(2 * room);
}

void Index::build(const Birds& birds, const IndexRequest& request, const SimdTarget& simd,
                  const ParallelFor& parallel) {
  find_order(birds, request, simd, parallel);
  fill(birds, request, {0, static_cast<std::uint32_t>(birds.size())}, parallel);
}

void Index::find_order(const Birds& birds, const IndexRequest& request, const SimdTarget& simd,
                       const ParallelFor& parallel) {
  const std::size_t count = birds.size();
  const auto lanes = static_cast<std::size_t>(simd.lanes);
  simd_ = simd;
  arena_ = request.arena;
  leaf_size_ = std::max(lanes, kSmallestLeaf);
  const bool nearest = request.sight.neighbors > 0;
  has_guests_ = request.has_guests;
  has_grid_ = !(nearest && (request.needs_tree || has_guests_)) &&
              grid_.lay_out(arena_, request.sight.reach(),
                            nearest && arena_.dimensions == 2 ? 2 : 1, count);
  horizons_.prepare(nearest && !has_guests_ ? count : 0);

  survey(birds, parallel);
  if (request.sight.by_heading) velocity_grid_ = kUnitGrid;
  if (has_grid_) {
    grid_.sort({cell_of(), count}, cell_spans_.data(), order(), parallel);
    has_grid_ = !nearest || grid_.crowding() <= kMostCrowding;
  }
  order_age_ = !has_grid_ && is_in_tree_order(birds, parallel) ? order_age_ + 1 : 0;
  if (order_age_ == 0) fresh_count_ = 0;
  if (!has_grid_ && order_age_ == 0)
    order_by_tree(birds, std::max<std::size_t>(lanes, 4), parallel);
  has_tree_ = request.needs_tree || !has_grid_;
  sorted_.shape_like(birds);
  if (has_tree_) tree_.resize((count + leaf_size_ - 1) / leaf_size_);
}

void Index::fill(const Birds& birds, const IndexRequest& request, SlotRun slots,
                 const ParallelFor& parallel) {
  for_each_chunk(slots.end - slots.begin, parallel, [&](SlotRun chunk) {
    chunk = {slots.begin + chunk.begin, slots.begin + chunk.end};
    gather(birds, chunk);
    horizons_.sort(order_age_ > 0 ? nullptr : order(), chunk);
    request.sight.by_heading ? fix_headings(chunk) : fix_velocities(chunk);
    if (has_tree_) enclose_leaves(chunk);
  });
  if (slots.end < birds.size()) return;
  sorted_.pad();
  if (has_tree_) join_leaves();
  if (has_grid_ || order_age_ > 0) return;
  fresh_disorder_ = disorder_of(sorted_, parallel);
  fresh_count_ = birds.size();
}

float Index::velocity_quantum() const { return velocity_grid_ / kGridToQuantum; }

void Index::survey(const Birds& birds, const ParallelFor& parallel) {
  for_each_chunk(birds.size(), parallel, [&](SlotRun chunk) {
    const std::size_t number = chunk.begin / Grid::kChunk;
    surveys_[number] = survey_birds(simd_, birds, chunk);
    if (has_grid_) cell_spans_[number] = find_cells(simd_, birds, chunk, grid_, cell_of());
  });
  Box bounds;
  float fastest = kSmallestBound;
  for (std::size_t number = 0; number < chunks_of(birds.size()); ++number) {
    bounds.enclose(surveys_[number].bounds);
    fastest = std::max(fastest, surveys_[number].fastest);
  }
  extent_ = 0;
  for (int axis = 0; axis < arena_.dimensions; ++axis) {
    extent_ = std::max(extent_, bounds.high[axis] - bounds.low[axis]);
  }
  velocity_grid_ = std::bit_cast<float>((std::bit_cast<std::int32_t>(fastest) & kExponentBits) +
                                        kBoundToGridBits);
}

Disorder Index::disorder_of(const Birds& birds, const ParallelFor& parallel) {
  for_each_chunk(birds.size(), parallel, [&](SlotRun chunk) {
    disorders_[chunk.begin / Grid::kChunk] = measure_disorder(simd_, birds, chunk);
  });
  Disorder all;
  for (const Disorder& chunk : std::span(disorders_.data(), chunks_of(birds.size())))
    all = {all.sum + chunk.sum, all.sum_of_logs + chunk.sum_of_logs};
  return all;
}

bool Index::is_in_tree_order(const Birds& birds, const ParallelFor& parallel) {
  if (birds.size() != fresh_count_ || order_age_ >= kOldestOrder) return false;
  const Disorder now = disorder_of(birds, parallel);
  return now.sum <= fresh_disorder_.sum * (1 + kMostDrift) &&
         now.sum_of_logs <=
             fresh_disorder_.sum_of_logs + kMostDrift * static_cast<double>(birds.size());
}

void Index::order_by_tree(const Birds& birds, std::size_t grain, const ParallelFor& parallel) {
  const std::size_t count = birds.size();
  const float* const xs = birds.column(0);
  const float* const ys = birds.column(1);
  const float* const zs = arena_.dimensions == 3 ? birds.column(2) : nullptr;
  for_each_chunk(count, parallel, [&](SlotRun chunk) {
    for (std::uint32_t slot = chunk.begin; slot < chunk.end; ++slot) {
      kd_items_[slot] = {{xs[slot], ys[slot], zs != nullptr ? zs[slot] : 0}, slot};
    }
  });
  order_as_kd_tree({kd_items_.data(), count}, {kd_items_.data() + count, count}, grain, parallel);
  for_each_chunk(count, parallel, [&](SlotRun chunk) {
    for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot)
      order()[slot] = kd_items_[slot].index;
  });
}

void Index::gather(const Birds& birds, SlotRun chunk) {
  const std::uint32_t* const from_slot = order();
  const auto move = [&](const auto* from, auto* to) {
    if (order_age_ > 0) {
      std::copy(from + chunk.begin, from + chunk.end, to + chunk.begin);
      return;
    }
#pragma GCC unroll 4
    for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) to[slot] = from[from_slot[slot]];
  };
  const Layout& layout = birds.layout();
  int column = 0;
  if (order_age_ == 0) {
    // Every bird has these four. In one loop, their waits for memory overlap.
    const std::array from{birds.column(0), birds.column(1), birds.column(2), birds.column(3)};
    const std::array to{sorted_.column(0), sorted_.column(1), sorted_.column(2), sorted_.column(3)};
    for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
      for (std::size_t each = 0; each < 4; ++each) to[each][slot] = from[each][from_slot[slot]];
    }
    column = 4;
  }
  move(birds.ids(), sorted_.ids());
  for (; column < layout.columns(); ++column) move(birds.column(column), sorted_.column(column));
  for (std::size_t slot = chunk.begin; layout.perches && slot < chunk.end; ++slot) {
    seen_xs_[slot] =
        has_left_flock(perch_phase(sorted_, slot)) ? kOutOfSight : sorted_.column(0)[slot];
  }
}

void Index::fix_velocities(SlotRun chunk) {
  const Layout& layout = sorted_.layout();
  const float grid = velocity_grid_;
  for (int axis = 0; axis < layout.dimensions; ++axis) {
    const float* const from = sorted_.column(layout.velocity() + axis);
    std::int32_t* const to = fixed_velocities_[axis].data();
    for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot)
      to[slot] = on_grid(from[slot], grid);
  }
}

void Index::fix_headings(SlotRun chunk) {
  const Layout& layout = sorted_.layout();
  for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
    const Point v = sorted_.point(layout.velocity(), slot);
    const float squared = v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
    const float scale = squared > kNoLength ? 1 / std::sqrt(squared) : 0;
    for (int axis = 0; axis < layout.dimensions; ++axis)
      fixed_velocities_[axis][slot] = on_grid(v[axis] * scale, kUnitGrid);
  }
}

void Index::enclose_leaves(SlotRun chunk) {
  for (std::size_t leaf = chunk.begin / leaf_size_; leaf * leaf_size_ < chunk.end; ++leaf) {
    const SlotRun slots = leaf_slots(leaf);
    Box box{{}, {}};
    for (int axis = 0; axis < arena_.dimensions; ++axis) {
      const float* const along = sorted_.column(axis);
      float low = along[slots.begin];
      float high = low;
      for (std::size_t slot = slots.begin + 1; slot < slots.end; ++slot) {
        low = std::min(low, along[slot]);
        high = std::max(high, along[slot]);
      }
      box.low[axis] = low;
      box.high[axis] = high;
    }
    tree_.leaf(leaf) = box;
    std::int32_t least = INT32_MAX;
    for (std::size_t slot = slots.begin; slot < slots.end; ++slot)
      least = std::min(least, sorted_.ids()[slot]);
    least_ids_[tree_.first_leaf() + leaf] = least;
  }
}

void Index::join_leaves() {
  tree_.join_leaves();
  const std::size_t first = tree_.first_leaf();
  const std::size_t leaves = (sorted_.size() + leaf_size_ - 1) / leaf_size_;
  std::fill(least_ids_.data() + first + leaves, least_ids_.data() + 2 * first, INT32_MAX);
  for (std::size_t node = first - 1; node > 0; --node)
    least_ids_[node] = std::min(least_ids_[2 * node], least_ids_[2 * node + 1]);
}

}  // namespace volery::core
