// The exact k nearest birds of each lane, ties broken by id.
#if defined(VOLERY_SPACE_NEAREST_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_NEAREST_INL
#undef VOLERY_SPACE_NEAREST_INL
#else
#define VOLERY_SPACE_NEAREST_INL
#endif

#include "space/nearest_query-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
class Nearest {
 public:
  // The nearest all round, and in the same search the nearest within a cone. `home` is a slot near
  // the lanes: it speeds the search and changes nothing. In an index without a tree, the lanes are
  // its own birds, by rising slot.
  Nearest(const Index& index, const Observer<D>& observer, std::size_t home, Wanted around,
          Wanted in_view, const Cone& cone);

  // All round only.
  HWY_INLINE Nearest(const Index& index, const Observer<D>& observer, std::size_t home,
                     Wanted wanted)
      : Nearest(index, observer, home, wanted, wanted, {}) {}

  // The distance of the kth in view, or else the radius. Only its power of two is exact.
  HWY_INLINE Floats horizon() const { return sqrt(in_view_.horizon); }

  // The work of the search: how many vectors of distances it has taken.
  std::size_t compared() const { return compared_; }

  // Calls each visitor with Neighbors, which bring each lane each of its own once.
  template <class VisitAround, class VisitInView>
  HWY_INLINE void for_each(const VisitAround& around, const VisitInView& in_view) const {
    if (one_list_) {
      visit(in_view_, [&](const Neighbor<D>& other) HWY_ATTR {
        around(other);
        in_view(other);
      });
    } else {
      visit(around_, around);
      visit(in_view_, in_view);
    }
  }

  template <class Visit>
  HWY_INLINE void for_each_in_view(const Visit& in_view) const {
    visit(in_view_, in_view);
  }

 private:
  template <class Visit>
  HWY_INLINE void visit(const NearestList& list, const Visit& visitor) const {
    const NearestQuery<D> query = query_;  // a copy stays in registers
    for (int rank = 0; rank < list.ranks; ++rank) {
      const Mask lanes = less(ints(rank), list.count);
      const Ints slots = list.slots[rank];
      Vec<D> position;
      for (int axis = 0; axis < D; ++axis) position[axis] = gather(query.column(axis), slots);
      const Vec<D> offset = query.offset_to(position);
      visitor(Neighbor<D>{lanes, slots, offset, squared(offset)});
    }
  }

  NearestQuery<D> query_;
  NearestList around_, in_view_;
  bool one_list_;  // then `in_view_` serves for both
  std::size_t compared_ = 0;
};

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
