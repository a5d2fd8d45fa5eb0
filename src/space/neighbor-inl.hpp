// What a search for the k nearest is asked, and what it answers.
#if defined(VOLERY_SPACE_NEIGHBOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_NEIGHBOR_INL
#undef VOLERY_SPACE_NEIGHBOR_INL
#else
#define VOLERY_SPACE_NEIGHBOR_INL
#endif

#include "math/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// The k nearest within a radius, for a k of at least 1.
struct Wanted {
  int k;
  float radius;
};

// A neighbor of each lane. The other lanes hold some bird of the index.
template <int D>
struct Neighbor {
  Mask lanes;
  Ints slots;
  Vec<D> offset;
  Floats distance_squared;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
