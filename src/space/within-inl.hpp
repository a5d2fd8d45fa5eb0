// Meets everyone within a radius of a block, for a model that takes sums of its own.
#if defined(VOLERY_SPACE_WITHIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_WITHIN_INL
#undef VOLERY_SPACE_WITHIN_INL
#else
#define VOLERY_SPACE_WITHIN_INL
#endif

#include "space/candidates-inl.hpp"
#include "space/fixed_point.hpp"
#include "state/birds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <bool kSeam, int D, class Sums>
HWY_INLINE void add_candidates(const Index& index, Vec<D> position, float radius,
                               Candidates<D>& candidates, Sums& sums) {
  const Point size = index.arena().size;
  const Broadcast<D> positions(index.seen_xs(), index.birds());
  for (bool more = true; more;) {
    std::int32_t slots[kSiftedAtOnce + kLanes];
    SlotList within(slots);
    more = candidates.template sift_some<kSeam>([&](Ints first, Floats distances) HWY_ATTR {
      within.append(first, lane_bits(distances <= radius * radius));
    });
    for (const std::int32_t candidate : within) {
      const std::size_t other = static_cast<std::uint32_t>(candidate);
      const Vec<D> offset = positions[other] - position;
      sums.add(other, kSeam ? shortest(offset, size) : offset);
    }
    if (more) sums.carry();
  }
}

// Calls sums.add(slot, offset) once for every bird within the radius of some lane, the lanes' own
// included, and for some others; and sums.carry() as often as a FixedSum needs it. The block is of
// the index's birds, the first in `slot`, and the radius is the one that the index was built for.
template <int D, class Sums>
HWY_INLINE void add_birds_within(const Index& index, float radius, const Block<D>& block,
                                 std::size_t /*slot*/, Sums& sums) {
  Candidates<D> candidates(index, block.position, block.slots, radius);
  candidates.cross_seam() ? add_candidates<true>(index, block.position, radius, candidates, sums)
                          : add_candidates<false>(index, block.position, radius, candidates, sums);
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
