// What the two searches for the k nearest share: the question, and the list that they fill.
#if defined(VOLERY_SPACE_NEAREST_QUERY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_NEAREST_QUERY_INL
#undef VOLERY_SPACE_NEAREST_QUERY_INL
#else
#define VOLERY_SPACE_NEAREST_QUERY_INL
#endif

#include <algorithm>

#include "base/limits.hpp"
#include "space/edges-inl.hpp"
#include "space/index.hpp"
#include "space/neighbor-inl.hpp"
#include "space/observer-inl.hpp"
#include "space/tree_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
struct NearestQuery {
  Observer<D> observer;
  const Index& index;
  const float* xs;  // as the observers see them
  bool cross_seam;

  HWY_INLINE const float* column(int axis) const {
    return axis == 0 ? xs : index.birds().column(axis);
  }
  HWY_INLINE QueryPoint<D> from() const {
    return {observer.position, cross_seam ? &index.arena().size : nullptr};
  }
  HWY_INLINE Vec<D> offset_to(const Vec<D>& position) const {
    const Vec<D> offset = position - observer.position;
    return cross_seam ? shortest(offset, index.arena().size) : offset;
  }
};

// Each lane's k nearest in a cone.
struct NearestList {
  HWY_INLINE NearestList(Wanted asked, const Cone& within)
      : count(ints(0)), horizon(floats(0)), wanted(asked), cone(within) {}

  // Ranks are first put in rising order.
  HWY_INLINE void put(int rank, Mask lanes, Ints neighbors) {
    slots[rank] = select(lanes, neighbors, rank < ranks ? slots[rank] : ints(0));
    ranks = std::max(ranks, rank + 1);
  }

  HWY_INLINE float limit() const { return wanted.radius * wanted.radius; }
  // The horizon of a lane with fewer than k.
  HWY_INLINE Floats last_within_limit() const {
    return from_bits(max(bits_of(floats(limit())) - ints(1), ints(0)));
  }

  Ints count;
  Floats horizon;  // the squared distance of the kth, whose last bits may be cleared
  Ints slots[kMaxNeighbors];
  int ranks = 0;  // the largest count
  Wanted wanted;
  Cone cone;
};

// Fills one lane of the list, whatever the ties, the clumps and the cone. Returns how many vectors
// of distances that took.
template <int D>
std::size_t find_for_lane(const NearestQuery<D>& query, std::size_t lane, NearestList& list);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
