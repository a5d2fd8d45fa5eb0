// Walks a BoxTree with all lanes at once, each pruned by its own bound.
#if defined(VOLERY_SPACE_TREE_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_TREE_WALK_INL
#undef VOLERY_SPACE_TREE_WALK_INL
#else
#define VOLERY_SPACE_TREE_WALK_INL
#endif

#include <bit>

#include "math/vectors-inl.hpp"
#include "space/box_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

// Where the lanes stand, and the world's size if they must look across its seam.
template <int D>
struct Standpoint {
  Vec<D> position;
  const Point* seam;

  // Squared, and never above that of a bird in the box: it is rounded as theirs are.
  HWY_INLINE Floats distance_to(const Box& box) const {
    Vec<D> gap;
    for (int axis = 0; axis < D; ++axis) {
      const Floats before = box.low[axis] - position[axis];
      const Floats past = position[axis] - box.high[axis];
      gap[axis] = hn::Max(before, past);
      if (seam != nullptr) gap[axis] = hn::Min(gap[axis], hn::Min(before, past) + (*seam)[axis]);
      gap[axis] = hn::Max(gap[axis], floats(0));
    }
    return squared(gap);
  }
};

inline constexpr std::size_t kDeepestTree = 32;

// The leaves that some lanes have within their squared distance `bound`, in the tree's order.
template <int D>
class LeavesWithin {
 public:
  HWY_INLINE LeavesWithin(const BoxTree& tree, const Standpoint<D>& from, Floats bound)
      : from_(from), bound_(bound), lanes_(no_lanes()), tree_(tree) {}

  // Moves to the next such leaf, or says that there is none.
  HWY_INLINE bool advance() {
    while (next_ != 0) {
      const std::size_t node = next_;
      lanes_ = from_.distance_to(tree_[node]) <= bound_;
      const bool within = any(lanes_);
      if (within && node < tree_.first_leaf()) {
        next_ = 2 * node;
        continue;
      }
      const std::size_t left_child = node >> std::countr_one(node);  // it, or an ancestor
      next_ = left_child == 0 ? 0 : left_child + 1;
      leaf_ = node - tree_.first_leaf();
      if (within) return true;
    }
    return false;
  }

  std::size_t leaf() const { return leaf_; }
  HWY_INLINE Mask lanes() const { return lanes_; }

 private:
  Standpoint<D> from_;
  Floats bound_;
  Mask lanes_;
  const BoxTree& tree_;
  std::size_t next_ = 1;
  std::size_t leaf_ = 0;
};

// Calls visit(leaf) from the leaf `home` outward, near leaves first. It returns a new `bound`.
template <int D, class Visit>
HWY_INLINE void for_each_leaf_outward(const BoxTree& tree, const Standpoint<D>& from,
                                      std::size_t home, const Visit& visit) {
  Floats distances[kDeepestTree];
  std::size_t nodes[kDeepestTree];
  Floats bound = visit(home);
  for (std::size_t done = tree.first_leaf() + home; done > 1; done /= 2) {
    nodes[0] = done ^ 1;
    distances[0] = from.distance_to(tree[done ^ 1]);
    for (std::size_t waiting = 1; waiting > 0;) {
      const std::size_t node = nodes[--waiting];
      if (!any(distances[waiting] <= bound)) continue;
      if (node >= tree.first_leaf()) {
        bound = visit(node - tree.first_leaf());
        continue;
      }
      const Floats left = from.distance_to(tree[2 * node]);
      const Floats right = from.distance_to(tree[2 * node + 1]);
      const std::size_t left_on_top = hn::GetLane(left) <= hn::GetLane(right) ? 1 : 0;
      nodes[waiting + left_on_top] = 2 * node;
      distances[waiting + left_on_top] = left;
      nodes[waiting + 1 - left_on_top] = 2 * node + 1;
      distances[waiting + 1 - left_on_top] = right;
      waiting += 2;
    }
  }
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
