// Lists of birds that hold everyone within a radius of a block, from the grid or from the tree.
#if defined(VOLERY_SPACE_CANDIDATES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_CANDIDATES_INL
#undef VOLERY_SPACE_CANDIDATES_INL
#else
#define VOLERY_SPACE_CANDIDATES_INL
#endif

#include <algorithm>

#include "base/sort.hpp"
#include "space/edges-inl.hpp"
#include "space/fixed_point.hpp"
#include "space/index.hpp"
#include "space/sieve-inl.hpp"
#include "space/tree_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

inline constexpr std::uint32_t kSiftedAtOnce = 256;
static_assert(kSiftedAtOnce <= kTermsPerCarry);

template <int D>
class Candidates {
 public:
  // For the index's birds in these slots, and the radius that it was built for.
  HWY_INLINE Candidates(const Index& index, const Vec<D>& position, Ints lanes, float radius)
      : sieve_(index, index.seen_xs(), position, position, radius),
        index_(index),
        cross_seam_(index.grid() == nullptr && near_seam(index.arena(), position, radius)),
        leaves_(index.tree(), {position, cross_seam_ ? &index.arena().size : nullptr},
                floats(radius * radius)) {
    rows_.count = 0;
    if (index.grid() == nullptr) return;
    std::int32_t slots[kLanes];
    store(lanes, slots);
    if (index.has_guests()) sort_by(slots);
    index.grid()->find_candidates(index.birds(), slots, index.grid()->whole_reach(), rows_);
    cross_seam_ = rows_.cross_seam;
  }

  // If not, plain differences are the shortest offsets.
  bool cross_seam() const { return cross_seam_; }

  // As Sieve::for_each_vector(), for at most kSiftedAtOnce birds. Says whether more may follow.
  template <bool kSeam, class Sift>
  HWY_INLINE bool sift_some(const Sift& sift) {
    const Sieve<D> sieve = sieve_;  // a copy stays in registers
    for (std::uint32_t room = kSiftedAtOnce; room > 0;) {
      if (run_.begin == run_.end && !next_run()) return false;
      const std::uint32_t length = std::min(room, run_.end - run_.begin);
      sieve.template for_each_vector<kSeam>({run_.begin, run_.begin + length}, sift);
      room -= length;
      run_.begin += length;
    }
    return true;
  }

 private:
  HWY_INLINE bool next_run() {
    if (rows_taken_ == rows_.count && (index_.grid() != nullptr || !find_more_leaves()))
      return false;
    run_ = rows_.runs[rows_taken_++];
    return true;
  }

  // As many as there is room for, in place of the grid's rows.
  HWY_NOINLINE bool find_more_leaves() {
    rows_.count = rows_taken_ = 0;
    while (rows_.count < rows_.runs.size() && leaves_.advance())
      rows_.runs[rows_.count++] = index_.leaf_slots(leaves_.leaf());
    return rows_.count > 0;
  }

  Sieve<D> sieve_;
  const Index& index_;
  bool cross_seam_;
  SlotRun run_{};
  std::size_t rows_taken_ = 0;
  LeavesWithin<D> leaves_;
  CandidateRuns rows_;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
