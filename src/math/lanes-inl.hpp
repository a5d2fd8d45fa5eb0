// One bird to a lane. Only operations that give the same bits on every target are offered, and no
// lane's result may depend on the others: any() decides whether to work, never what comes out.
#if defined(VOLERY_MATH_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_MATH_LANES_INL
#undef VOLERY_MATH_LANES_INL
#else
#define VOLERY_MATH_LANES_INL
#endif

#include "math/targets.hpp"

#include <hwy/highway.h>

#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/host_device.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IntTag = hn::ScalableTag<std::int32_t>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;  // sums and products wrap around
using Mask = hn::Mask<FloatTag>;

inline constexpr std::size_t kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats floats(float value) { return hn::Set(FloatTag(), value); }
HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE Ints load(const std::int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, FloatTag(), to); }
HWY_INLINE void store(Ints value, std::int32_t* to) { hn::StoreU(value, IntTag(), to); }

// By single loads, which on most CPUs are quicker than the instruction for it.
template <class Number>
HWY_INLINE auto gather(const Number* from, Ints at) {
  std::int32_t places[kLanes];
  Number lanes[kLanes];
  store(at, places);
  for (std::size_t lane = 0; lane < kLanes; ++lane)
    lanes[lane] = from[static_cast<std::uint32_t>(places[lane])];
  return load(lanes);
}
HWY_INLINE Ints counting_from(std::int32_t first) { return hn::Iota(IntTag(), first); }

HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(FloatTag(), value); }
HWY_INLINE Ints bits_of(Floats value) { return hn::BitCast(IntTag(), value); }
HWY_INLINE Floats from_bits(Ints bits) { return hn::BitCast(FloatTag(), bits); }

HWY_INLINE Floats operator+(Floats a, float b) { return a + floats(b); }
HWY_INLINE Floats operator-(Floats a, float b) { return a - floats(b); }
HWY_INLINE Floats operator*(Floats a, float b) { return a * floats(b); }
HWY_INLINE Floats operator/(Floats a, float b) { return a / floats(b); }
HWY_INLINE Floats operator-(float a, Floats b) { return floats(a) - b; }
HWY_INLINE Floats operator/(float a, Floats b) { return floats(a) / b; }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a); }
HWY_INLINE Mask operator<(Floats a, float b) { return a < floats(b); }
HWY_INLINE Mask operator>(Floats a, float b) { return a > floats(b); }
HWY_INLINE Mask operator<=(Floats a, float b) { return a <= floats(b); }
HWY_INLINE Mask operator>=(Floats a, float b) { return a >= floats(b); }

HWY_INLINE Mask operator&(Mask a, Mask b) { return hn::And(a, b); }
HWY_INLINE Mask operator|(Mask a, Mask b) { return hn::Or(a, b); }
HWY_INLINE Mask operator!(Mask a) { return hn::Not(a); }
HWY_INLINE Mask operator^(Mask a, Mask b) { return hn::Xor(a, b); }
HWY_INLINE Mask except(Mask lanes, Mask left_out) { return hn::AndNot(left_out, lanes); }
HWY_INLINE Mask no_lanes() { return hn::FirstN(FloatTag(), 0); }
HWY_INLINE bool any(Mask mask) {
#if HWY_TARGET == HWY_WASM
  return wasm_i32x4_bitmask(mask.raw) != 0;  // Highway 1.0 takes the vector apart
#else
  return !hn::AllFalse(FloatTag(), mask);
#endif
}
HWY_INLINE Mask less(Ints a, Ints b) { return hn::RebindMask(FloatTag(), a < b); }
HWY_INLINE Mask equal(Ints a, Ints b) { return hn::RebindMask(FloatTag(), a == b); }

HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE Ints select(Mask mask, Ints yes, Ints no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}
HWY_INLINE Floats only(Mask mask, Floats value) {
#if HWY_TARGET == HWY_WASM
  // Clang would turn an "and" into a select, which takes browsers three instructions.
  return Floats{reinterpret_cast<__f32x4>(wasm_u32x4_min(mask.raw, value.raw))};
#else
  return hn::IfThenElseZero(mask, value);
#endif
}
HWY_INLINE Ints only(Mask mask, Ints value) { return bits_of(only(mask, from_bits(value))); }

HWY_INLINE Ints add_where(Mask mask, Ints sum, Ints value) {
#if HWY_TARGET <= HWY_AVX3
  return select(mask, sum + value, sum);  // one masked instruction
#else
  return sum + only(mask, value);
#endif
}

HWY_INLINE Ints count_where(Mask mask, Ints count) {
#if HWY_TARGET <= HWY_AVX3
  return add_where(mask, count, ints(1));
#else
  return count - bits_of(hn::VecFromMask(FloatTag(), mask));
#endif
}

// By compare and select: the instructions for them disagree on the sign of zero.
HWY_INLINE Floats min(Floats a, Floats b) { return select(b < a, b, a); }
HWY_INLINE Floats max(Floats a, Floats b) { return select(b > a, b, a); }
HWY_INLINE Floats clamp(Floats value, float low, float high) {
  return min(max(value, floats(low)), floats(high));
}
HWY_INLINE Floats saturate(Floats value) { return clamp(value, 0, 1); }
// One instruction each, for where the sign of a zero cannot matter.
HWY_INLINE Floats quick_min(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats quick_max(Floats a, Floats b) { return hn::Max(a, b); }
HWY_INLINE Ints min(Ints a, Ints b) { return hn::Min(a, b); }
HWY_INLINE Ints max(Ints a, Ints b) { return hn::Max(a, b); }

// `size` is not negative.
HWY_INLINE Floats copy_sign(Floats size, Floats sign) { return hn::CopySignToAbs(size, sign); }
HWY_INLINE Floats abs(Floats value) { return hn::Abs(value); }
HWY_INLINE Floats sqrt(Floats value) { return hn::Sqrt(value); }
HWY_INLINE Floats floor(Floats value) { return hn::Floor(value) + 0.0F; }  // never -0

template <int kBits>
HWY_INLINE Ints shift_left(Ints bits) {
  return hn::ShiftLeft<kBits>(bits);
}
template <int kBits>
HWY_INLINE Ints shift_right(Ints bits) {
  return hn::ShiftRight<kBits>(bits);
}
template <int kBits>
HWY_INLINE Ints shift_right_unsigned(Ints bits) {
  return hn::BitCast(IntTag(),
                     hn::ShiftRight<kBits>(hn::BitCast(hn::RebindToUnsigned<IntTag>(), bits)));
}

HWY_INLINE float lane_of(Floats value, std::size_t lane) {
  float lanes[kLanes];
  store(value, lanes);
  return lanes[lane];
}
HWY_INLINE std::int32_t lane_of(Ints value, std::size_t lane) {
  std::int32_t lanes[kLanes];
  store(value, lanes);
  return lanes[lane];
}

HWY_INLINE int trailing_zeros(std::uint64_t bits) { return std::countr_zero(bits); }
// Returns the count from before. Any thread may call it.
// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes to it
HWY_INLINE std::uint32_t increment(std::uint32_t* count) {
  return __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
