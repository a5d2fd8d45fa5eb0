// How far lanes are from an obstacle's surface, and the hard checks that rest on it.
#if defined(VOLERY_SPACE_SOLIDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_SOLIDS_INL
#undef VOLERY_SPACE_SOLIDS_INL
#else
#define VOLERY_SPACE_SOLIDS_INL
#endif

#include "math/vectors-inl.hpp"
#include "space/solids.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
struct Surface {
  Floats clearance;  // negative where no bird may be
  Vec<D> normal;     // of unit length, toward where birds may be
};

// For points within a box: the nearest face.
template <int D>
HWY_INLINE Surface<D> nearest_face(const Point& half, const Vec<D>& at) {
  Surface<D> face{floats(-Box::kFar), zero<D>()};
  for (int axis = 0; axis < D; ++axis) {
    const Floats clearance = abs(at[axis]) - half[axis];
    const Mask nearer = clearance > face.clearance;
    Vec<D> normal = zero<D>();
    normal[axis] = hn::CopySignToAbs(floats(1), at[axis]);
    face = {select(nearer, clearance, face.clearance), select(nearer, normal, face.normal)};
  }
  return face;
}

template <int D>
HWY_INLINE Surface<D> surface_of(const Solid& solid, const Vec<D>& position) {
  const Vec<D> at = position - vec<D>(solid.center);
  Vec<D> out = at;  // from the nearest point of the shape's core
  if (solid.shape == Shape::box) {
    for (int axis = 0; axis < D; ++axis)
      out[axis] = at[axis] - clamp(at[axis], -solid.half[axis], solid.half[axis]);
  } else if (solid.shape == Shape::capsule) {
    const Vec<D> half = vec<D>(solid.half);
    const Floats per_squared = 1.0F / max(squared(half), floats(kNoLength));
    const Floats along = clamp(dot(at, half) * per_squared, -1, 1);
    out = at - half * along;
    // Beside a thin capsule the first rounding tilts the normal, and a grazing move would enter.
    out = out - half * min(max(dot(out, half) * per_squared, -1.0F - along), 1.0F - along);
  }
  Surface<D> surface{length(out) - solid.radius, unit(out)};
  const Mask in_core = !has_direction(out);
  if (any(in_core)) {
    const Surface<D> core = nearest_face(solid.shape == Shape::box ? solid.half : Point{}, at);
    surface = {select(in_core, solid.shape == Shape::box ? core.clearance : surface.clearance,
                      surface.clearance),
               select(in_core, core.normal, surface.normal)};
  }
  return solid.keeps_in ? Surface<D>{-surface.clearance, -surface.normal} : surface;
}

// Moves birds by velocity × dt along a straight line that meets no obstacle, sliding it off those
// in the way, and applies the edges. A move shorter than `room` is known to be clear.
template <int D>
void move_among(const Solids& solids, const Arena& arena, float dt, Floats room, Vec<D>& position,
                Vec<D>& velocity);

// Lanes that are where an obstacle allows no bird, and the way out of the worst of them.
template <int D>
struct Trespass {
  Mask lanes;
  Vec<D> normal;
  Floats depth;
  Floats thickness;  // of that obstacle
  Mask of_tank;
};

template <int D>
Trespass<D> find_trespass(const Solids& solids, const Vec<D>& position);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
