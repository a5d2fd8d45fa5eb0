// A vector of D dimensions in each lane.
#if defined(VOLERY_MATH_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_MATH_VECTORS_INL
#undef VOLERY_MATH_VECTORS_INL
#else
#define VOLERY_MATH_VECTORS_INL
#endif

#include "math/lanes-inl.hpp"
#include "math/point.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
struct Vec {
  Floats axes[D];

  HWY_INLINE Floats& operator[](int axis) { return axes[axis]; }
  HWY_INLINE const Floats& operator[](int axis) const { return axes[axis]; }
};

// The vector whose coordinate on each axis is `coordinate`, an expression in `axis`.
#define VOLERY_EACH_AXIS(coordinate)                                \
  Vec<D> result;                                                    \
  for (int axis = 0; axis < D; ++axis) result[axis] = (coordinate); \
  return result

template <int D>
HWY_INLINE Vec<D> vec(const Point& point) {
  VOLERY_EACH_AXIS(floats(point[axis]));
}
template <int D>
HWY_INLINE Vec<D> zero() {
  VOLERY_EACH_AXIS(floats(0));
}
template <int D>
HWY_INLINE Vec<D> operator+(const Vec<D>& a, const Vec<D>& b) {
  VOLERY_EACH_AXIS(a[axis] + b[axis]);
}
template <int D>
HWY_INLINE Vec<D> operator-(const Vec<D>& a, const Vec<D>& b) {
  VOLERY_EACH_AXIS(a[axis] - b[axis]);
}
template <int D>
HWY_INLINE Vec<D> operator-(const Vec<D>& a) {
  VOLERY_EACH_AXIS(-a[axis]);
}
template <int D>
HWY_INLINE Vec<D> operator*(const Vec<D>& a, Floats b) {
  VOLERY_EACH_AXIS(a[axis] * b);
}
template <int D>
HWY_INLINE Vec<D> operator*(const Vec<D>& a, float b) {
  return a * floats(b);
}
template <int D>
HWY_INLINE Vec<D> select(Mask mask, const Vec<D>& yes, const Vec<D>& no) {
  VOLERY_EACH_AXIS(select(mask, yes[axis], no[axis]));
}
template <int D>
HWY_INLINE Vec<D> only(Mask mask, const Vec<D>& a) {
  VOLERY_EACH_AXIS(only(mask, a[axis]));
}

// Leaves the other lanes as they are, to the sign of a zero.
template <int D>
HWY_INLINE void add_where(Mask mask, Vec<D>& sum, const Vec<D>& value) {
  sum = select(mask, sum + value, sum);
}

template <int D>
HWY_INLINE Floats dot(const Vec<D>& a, const Vec<D>& b) {
  Floats sum = a[0] * b[0];
  for (int axis = 1; axis < D; ++axis) sum = sum + a[axis] * b[axis];
  return sum;
}
template <int D>
HWY_INLINE Floats squared(const Vec<D>& a) {
  return dot(a, a);
}
template <int D>
HWY_INLINE Floats length(const Vec<D>& a) {
  return sqrt(squared(a));
}
template <int D>
HWY_INLINE Mask has_direction(const Vec<D>& a) {
  return squared(a) > kNoLength;
}

// Zero where it has no direction.
template <int D>
HWY_INLINE Vec<D> unit(const Vec<D>& a) {
  return a * only(has_direction(a), 1.0F / length(a));
}

template <int D>
HWY_INLINE Vec<D> cut_to(const Vec<D>& a, float longest) {
  const Floats size = length(a);
  return a * select(size > longest, longest / size, floats(1));
}

// The part of `a` at a right angle to a unit vector.
template <int D>
HWY_INLINE Vec<D> across(const Vec<D>& a, const Vec<D>& heading) {
  return a - heading * dot(a, heading);
}

// Of a unit heading: as seen on the page in 2D, and level in 3D.
template <int D>
HWY_INLINE Vec<D> right_of(const Vec<D>& heading) {
  if constexpr (D == 2) {
    return {-heading[1], heading[0]};
  } else {
    const Vec<3> level{heading[1], -heading[0], floats(0)};
    return select(has_direction(level), unit(level), Vec<3>{heading[2], floats(0), floats(0)});
  }
}

// The unit vector across the heading on the side of `toward`; the right where that is no side.
template <int D>
HWY_INLINE Vec<D> side_toward(const Vec<D>& toward, const Vec<D>& heading) {
  const Vec<D> side = across(toward, heading);
  const Mask clear = has_direction(side) & (squared(side) > squared(toward) * 1e-10F);
  return select(clear, unit(side), right_of(heading));
}

template <int D>
HWY_INLINE Point lane_of(const Vec<D>& a, std::size_t lane) {
  Point point{};
  for (int axis = 0; axis < D; ++axis) point[axis] = lane_of(a[axis], lane);
  return point;
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
