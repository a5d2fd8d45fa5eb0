// Rules out birds that are far from a whole block. Here the lanes hold the other birds, so it costs
// a small part of meeting each one with all lanes.
#if defined(VOLERY_SPACE_SIEVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_SIEVE_INL
#undef VOLERY_SPACE_SIEVE_INL
#else
#define VOLERY_SPACE_SIEVE_INL
#endif

#include <array>

#include "space/index.hpp"
#include "state/birds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

inline constexpr std::uint32_t kAllLanes = (1U << kLanes) - 1;

HWY_INLINE std::uint32_t lane_bits(Mask mask) {
#if HWY_TARGET == HWY_WASM
  return wasm_i32x4_bitmask(mask.raw);  // Highway 1.0 takes the vector apart
#else
  std::uint8_t bytes[8]{};
  hn::StoreMaskBits(FloatTag(), mask, bytes);
  return kLanes > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
#endif
}

// Slots in memory that has room for a whole vector after the last one.
class SlotList {
 public:
  HWY_INLINE explicit SlotList(std::int32_t* slots) : begin_(slots), end_(slots) {}

  // Appends first + lane for each lane whose bit is set, without a branch.
  HWY_INLINE void append(std::uint32_t first, std::uint32_t lanes) {
    const auto base = static_cast<std::int32_t>(first);
#if HWY_TARGET <= HWY_AVX3
    store(hn::Compress(counting_from(base), hn::Mask<IntTag>{static_cast<__mmask16>(lanes)}), end_);
#else
    store(ints(base) + hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(),
                                                         kSetBits[lanes].data())),
          end_);
#endif
    end_ += std::popcount(lanes);
  }

  const std::int32_t* begin() const { return begin_; }
  const std::int32_t* end() const { return end_; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }

 private:
#if HWY_TARGET > HWY_AVX3
  static constexpr auto kSetBits = [] {
    std::array<std::array<std::uint8_t, kLanes>, 1U << kLanes> places{};
    for (std::size_t bits = 0; bits < places.size(); ++bits) {
      std::size_t count = 0;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if ((bits >> lane & 1) != 0) places[bits][count++] = static_cast<std::uint8_t>(lane);
      }
    }
    return places;
  }();
#endif

  std::int32_t* begin_;
  std::int32_t* end_;
};

// A bit for each lane of the vector at `first` that lies before `end`.
HWY_INLINE std::uint32_t lanes_before(std::uint32_t first, std::uint32_t end) {
  return (1U << std::min<std::uint32_t>(end - first, kLanes)) - 1;
}

template <int D>
class Sieve {
 public:
  // For the box around all lanes' boxes. Distances past `reach` do not matter.
  HWY_INLINE Sieve(const Index& index, const float* xs, const Vec<D>& low, const Vec<D>& high,
                   float reach)
      : size_(index.arena().size) {
    for (int axis = 0; axis < D; ++axis) {
      const Floats least = hn::MinOfLanes(FloatTag(), low[axis]);
      const Floats most = hn::MaxOfLanes(FloatTag(), high[axis]);
      const float lap = index.arena().wraps() ? size_[axis] : 0;
      const Floats rounding = (abs(least) + abs(most) + (reach + lap)) * 0x1p-19F + kTiny;
      center_[axis] = (least + most) * 0.5F;
      half_[axis] = (most - least) * 0.5F + rounding;
      columns_[axis] = axis == 0 ? xs : index.birds().column(axis);
    }
  }

  // Of the vector of birds at `first`: squared, and never above what a lane finds for them.
  template <bool kSeam>
  HWY_INLINE Floats distances(std::uint32_t first) const {
    Vec<D> gap;
    for (int axis = 0; axis < D; ++axis) {
      Floats apart = abs(load(columns_[axis] + first) - center_[axis]);
      if constexpr (kSeam) apart = quick_min(apart, abs(size_[axis] - apart));
      gap[axis] = quick_max(apart - half_[axis], floats(0));
    }
    return squared(gap);
  }

 private:
  static constexpr float kTiny = 1e-18F;  // squares of shorter offsets lose their digits

  Vec<D> center_, half_;
  const float* columns_[D];
  Point size_;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
