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
  HWY_INLINE void append(Ints first, std::uint32_t lanes) {
#if HWY_TARGET <= HWY_AVX3
    const hn::Mask<IntTag> mask{static_cast<__mmask16>(lanes)};
    store(first + hn::Compress(counting_from(0), mask), end_);
#else
    store(first + load(kSetBits[lanes].data()), end_);
#endif
    end_ += std::popcount(lanes);
  }

  // Makes its length even, without a branch.
  HWY_INLINE void give_odd_one_to(SlotList& other) {
    const std::size_t odd = size() % 2;
    end_ -= odd;
    *other.end_ = *end_;
    other.end_ += odd;
  }

  const std::int32_t* begin() const { return begin_; }
  const std::int32_t* end() const { return end_; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }

 private:
#if HWY_TARGET > HWY_AVX3
  alignas(sizeof(Ints)) static constexpr auto kSetBits = [] {
    std::array<std::array<std::int32_t, kLanes>, 1U << kLanes> places{};
    for (std::size_t bits = 0; bits < places.size(); ++bits) {
      std::size_t count = 0;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if ((bits >> lane & 1) != 0) places[bits][count++] = static_cast<std::int32_t>(lane);
      }
    }
    return places;
  }();
#endif

  std::int32_t* begin_;
  std::int32_t* end_;
};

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
      low_[axis] = least - rounding;
      high_[axis] = most + rounding;
      columns_[axis] = axis == 0 ? xs : index.birds().column(axis);
    }
  }

  // Calls sift(first, distances) for each vector of birds in the run. The distances are squared and
  // never above what a lane finds for those birds. Past the run's end they are not numbers.
  template <bool kSeam, class Sift>
  HWY_INLINE void for_each_vector(SlotRun run, const Sift& sift) const {
    const Ints last = ints(static_cast<std::int32_t>(run.end) - 1) - counting_from(0);
    Ints first = ints(static_cast<std::int32_t>(run.begin));
    for (std::size_t slot = run.begin; slot < run.end; slot += kLanes) {
      Vec<D> gap;
      for (int axis = 0; axis < D; ++axis) {
        const Floats at = load(columns_[axis] + slot);
        gap[axis] = at - quick_min(quick_max(at, low_[axis]), high_[axis]);
        if constexpr (kSeam) {
          const Floats other_way = size_[axis] - (high_[axis] - low_[axis]) - abs(gap[axis]);
          gap[axis] = quick_min(abs(gap[axis]), quick_max(other_way, floats(0)));
        }
      }
      sift(first, from_bits(bits_of(squared(gap)) | shift_right<31>(last - first)));
      first = first + ints(kLanes);
    }
  }

 private:
  static constexpr float kTiny = 1e-18F;  // squares of shorter offsets lose their digits

  Vec<D> low_, high_;
  const float* columns_[D];
  Point size_;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
