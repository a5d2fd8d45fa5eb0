// One species' birds in spatial order, as a GPU thread reads them. It answers what the rules ask of
// space/index.hpp.
#pragma once

#include "gpu/lanes.hpp"
#include "space/arena.hpp"
#include "space/box_tree.hpp"
#include "space/fixed_point.hpp"
#include "state/birds-inl.hpp"

namespace volery::core::HWY_NAMESPACE {

// Rows at least one radius high, cut into columns a quarter or half as wide.
struct GridLayout {
  int cells[3] = {0, 1, 1};  // none along x: there is no grid
  float cells_per_unit[3] = {};
  float row_height[3] = {};
  float origin[3] = {};
  float slack[3] = {};  // more than rounding moves a coordinate

  constexpr bool exists() const { return cells[0] > 0; }
  constexpr std::size_t cell_count() const {
    return std::size_t{1} * cells[0] * cells[1] * cells[2];
  }

  HWY_INLINE int cell_along(int axis, float at) const {
    const int cell = static_cast<int>((at - origin[axis]) * cells_per_unit[axis]);
    return cell < cells[axis] ? cell : cells[axis] - 1;
  }

  template <int D>
  HWY_INLINE int cell_of(const Vec<D>& position) const {
    int cell = 0;
    for (int axis = D - 1; axis >= 0; --axis)
      cell = cell * cells[axis] + cell_along(axis, position[axis].raw);
    return cell;
  }
};

// What others read of a bird, for one load: its position, then as much of its fixed velocity as
// fits.
struct alignas(16) Record {
  std::int32_t words[4];
};
struct alignas(8) RecordTail {  // in 3D, the rest
  std::int32_t words[2];
};

struct Scales {
  float extent;
  float velocity_quantum;
};

inline constexpr std::uint32_t kLeafSize = 16;

struct Index {
  BirdsView sorted;
  Record* records = nullptr;
  Record* true_records = nullptr;  // with perches: as hunters and prey see the birds, none hidden
  RecordTail* tails = nullptr;
  Scales* scales = nullptr;
  Arena world;
  GridLayout grid;
  const std::uint32_t* cell_starts = nullptr;
  BoxTreeView boxes;                   // if there is no grid, or others search it
  std::int32_t* lowest_ids = nullptr;  // of the birds in each box

  constexpr Index as_sought() const {
    Index sought = *this;
    if (true_records != nullptr) sought.records = true_records;
    return sought;
  }

  constexpr const BirdsView& birds() const { return sorted; }
  constexpr const Arena& arena() const { return world; }
  constexpr const BoxTreeView& tree() const { return boxes; }
  HWY_INLINE float extent() const { return scales->extent; }
  HWY_INLINE float velocity_quantum() const { return scales->velocity_quantum; }

  HWY_INLINE SlotRun leaf_slots(std::size_t leaf) const {
    const auto begin = static_cast<std::uint32_t>(leaf) * kLeafSize;
    const auto size = static_cast<std::uint32_t>(sorted.size());
    return {begin, begin + kLeafSize < size ? begin + kLeafSize : size};
  }
};

template <int D>
HWY_INLINE Vec<D> position_in(const Record& record) {
  VOLERY_EACH_AXIS(from_bits(ints(record.words[axis])));
}

template <int D>
HWY_INLINE Vec<D> position_in(const Record* records, std::uint32_t slot) {
  return position_in<D>(read_whole(records + slot));
}

template <int D>
class FixedVelocities {
 public:
  HWY_INLINE explicit FixedVelocities(const Index& index)
      : records_(index.records), tails_(index.tails) {}

  HWY_INLINE Ints of_bird(int axis, std::size_t slot) const {
    return ints(D + axis < 4 ? records_[slot].words[D + axis] : tails_[slot].words[D + axis - 4]);
  }
  HWY_INLINE Ints of_birds(int axis, Ints slots) const {
    return of_bird(axis, static_cast<std::uint32_t>(slots.raw));
  }
  HWY_INLINE Ints of_block(int axis, Ints /*slots*/, std::size_t first) const {
    return of_bird(axis, first);
  }

 private:
  const Record* records_;
  const RecordTail* tails_;
};

}  // namespace volery::core::HWY_NAMESPACE
