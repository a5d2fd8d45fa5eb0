// What birds gather from their neighbors, exactly and whatever the index.
#if defined(VOLERY_SPACE_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_SUMS_INL
#undef VOLERY_SPACE_SUMS_INL
#else
#define VOLERY_SPACE_SUMS_INL
#endif

#include "space/index.hpp"
#include "state/birds-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
struct NeighborSums {
  Ints count;       // of the birds heeded
  Vec<D> velocity;  // theirs, summed
  Vec<D> offset;    // to them, summed
  Vec<D> push;      // away from each near bird, by 1 - distance / near_radius
};

// For the block of the index's birds that begins at `slot`.
template <int D>
NeighborSums<D> sum_neighbors(const Index& index, const Sight& sight, const Block<D>& block,
                              std::size_t slot);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
