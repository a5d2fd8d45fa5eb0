// Sums that do not depend on the order of their terms: see fixed_point.hpp.
#if defined(VOLERY_SPACE_FIXED_POINT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_FIXED_POINT_INL
#undef VOLERY_SPACE_FIXED_POINT_INL
#else
#define VOLERY_SPACE_FIXED_POINT_INL
#endif

#include "math/vectors-inl.hpp"
#include "space/fixed_point.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// For terms whose size stays below `bound`.
HWY_INLINE Floats grid_for(Floats bound) {
  const Ints exponent = bits_of(max(bound, floats(kSmallestBound))) & ints(kExponentBits);
  return from_bits(exponent + ints(kBoundToGridBits));
}

// A sum of vectors, worth high × 2^16 + low. Its user calls carry() every kTermsPerCarry terms.
template <int D>
class FixedSum {
 public:
  HWY_INLINE FixedSum() {
    for (int axis = 0; axis < D; ++axis) low_[axis] = high_[axis] = ints(0);
  }

  HWY_INLINE void add(Mask mask, int axis, Ints term) {
    low_[axis] = add_where(mask, low_[axis], term);
  }

  HWY_INLINE void add(Mask mask, const Vec<D>& term, Floats grid) {
    for (int axis = 0; axis < D; ++axis)
      add(mask, axis, bits_of(term[axis] + grid) - bits_of(grid));
  }

  // One operation less for each axis. The grids pile up until remove_grids(), before any carry.
  HWY_INLINE void add_with_grid(const Vec<D>& term, Floats grid) {
    for (int axis = 0; axis < D; ++axis) low_[axis] = low_[axis] + bits_of(term[axis] + grid);
  }

  HWY_INLINE void remove_grids(std::int32_t terms, Floats grid) {
    for (int axis = 0; axis < D; ++axis) low_[axis] = low_[axis] - ints(terms) * bits_of(grid);
  }

  HWY_INLINE void carry() {
    for (int axis = 0; axis < D; ++axis) {
      high_[axis] = high_[axis] + shift_right<16>(low_[axis]);
      low_[axis] = low_[axis] & ints(0xFFFF);
    }
  }

  // In multiples of the terms' quantum.
  HWY_INLINE Vec<D> total() {
    carry();
    VOLERY_EACH_AXIS(to_floats(high_[axis]) * 65536.0F + to_floats(low_[axis]));
  }

  HWY_INLINE Vec<D> total(Floats grid) { return total() * quantum_of(grid); }

 private:
  static HWY_INLINE Floats quantum_of(Floats grid) {
    return from_bits(bits_of(grid) & ints(kExponentBits)) * 0x1p-23F;
  }

  Ints low_[D], high_[D];
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
