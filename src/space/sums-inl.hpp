// What birds gather from their neighbors, exactly and whatever the index.
#if defined(VOLERY_SPACE_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VOLERY_SPACE_SUMS_INL
#undef VOLERY_SPACE_SUMS_INL
#else
#define VOLERY_SPACE_SUMS_INL
#endif

#include "space/fixed_point-inl.hpp"
#include "space/searches-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

template <int D>
struct NeighborSums {
  Vec<D> velocity;  // of the birds heeded, summed
  Vec<D> offset;    // to them, summed
  Vec<D> push;      // away from each near bird, by 1 - distance / near_radius
};

// What a lane gathers from birds in view.
template <int D>
class ViewSums {
 public:
  HWY_INLINE ViewSums(const Index& index, Floats farthest)
      : grid_(grid_for(min(farthest, floats(index.extent())))), velocities_(index) {}

  HWY_INLINE void add(Mask lanes, const Vec<D>& offset, const Ints (&fixed_velocity)[D]) {
    ++terms_;
    offset_.add_with_grid(only(lanes, offset), grid_);
    for (int axis = 0; axis < D; ++axis) velocity_.add(lanes, axis, fixed_velocity[axis]);
  }

  HWY_INLINE void add(Mask lanes, std::size_t slot, const Vec<D>& offset) {
    Ints fixed_velocity[D];
    for (int axis = 0; axis < D; ++axis) fixed_velocity[axis] = velocities_.of_bird(axis, slot);
    add(lanes, offset, fixed_velocity);
  }

  HWY_INLINE void add(Mask lanes, Ints slots, const Vec<D>& offset) {
    Ints fixed_velocity[D];
    for (int axis = 0; axis < D; ++axis) fixed_velocity[axis] = velocities_.of_birds(axis, slots);
    add(lanes, offset, fixed_velocity);
  }

  // Takes out again the lanes' own birds, the first of which is in `slot`.
  HWY_INLINE void leave_out_self(Mask lanes, const Block<D>& block, std::size_t slot) {
    for (int axis = 0; axis < D; ++axis)
      velocity_.add(lanes, axis, ints(0) - velocities_.of_block(axis, block.slots, slot));
  }

  HWY_INLINE void carry() {
    offset_.remove_grids(terms_, grid_);
    terms_ = 0;
    offset_.carry();
    velocity_.carry();
  }

  HWY_INLINE NeighborSums<D> total(const Index& index, const Vec<D>& push) {
    offset_.remove_grids(terms_, grid_);
    return {velocity_.total() * index.velocity_quantum(), offset_.total(grid_), push};
  }

 private:
  Floats grid_;
  std::int32_t terms_ = 0;  // since the last carry
  FixedSum<D> velocity_, offset_;
  FixedVelocities<D> velocities_;
};

// What a lane gathers from birds that are too near.
template <int D>
class PushSum {
 public:
  HWY_INLINE explicit PushSum(float radius)
      : on_spot_(ints(0)), inverse_radius_(1 / at_least(radius, kSmallestBound)) {}

  // A term in two halves, one with its root and one with its division, which other work can hide.
  struct Started {
    Vec<D> offset;
    Floats distance;
  };

  HWY_INLINE Started start(Mask lanes, const Vec<D>& offset, Floats distance_squared) {
    const Mask apart = distance_squared > kNoLength;
    on_spot_ = count_where(except(lanes, apart), on_spot_);
    return {only(lanes & apart, offset), sqrt(quick_max(distance_squared, floats(kNoLength)))};
  }

  HWY_INLINE void finish(const Started& term) {
    ++terms_;
    sum_.add_with_grid(term.offset * (inverse_radius_ - 1.0F / term.distance), grid());
  }

  HWY_INLINE void add(Mask lanes, const Vec<D>& offset, Floats distance_squared) {
    finish(start(lanes, offset, distance_squared));
  }

  HWY_INLINE void leave_out_self() { on_spot_ = on_spot_ - ints(1); }

  HWY_INLINE void carry() {
    sum_.remove_grids(terms_, grid());
    terms_ = 0;
    sum_.carry();
  }

  // Birds on its very spot push a bird its own way.
  HWY_INLINE Vec<D> total(Ints ids) {
    sum_.remove_grids(terms_, grid());
    Vec<D> push = sum_.total(grid());
    const Mask shared = less(ints(0), on_spot_);
    if (any(shared)) add_where(shared, push, own_direction<D>(ids) * to_floats(on_spot_));
    return push;
  }

 private:
  static HWY_INLINE Floats grid() { return floats(kUnitGrid); }

  FixedSum<D> sum_;
  Ints on_spot_;
  float inverse_radius_;
  std::int32_t terms_ = 0;  // since the last carry
};

template <int D>
VOLERY_DEVICE NeighborSums<D> sum_nearest(const Index& index, const Sight& sight,
                                          const Block<D>& block, std::size_t slot) {
  // All round, one list serves both: the nearest within the wider radius hold those in the other.
  const bool all_round = sight.cone.all_round;
  const Nearest<D> nearest(index, observer_of(block, sight.cone), slot,
                           {sight.neighbors, all_round ? sight.reach() : sight.near_radius},
                           {sight.neighbors, all_round ? sight.reach() : sight.view_radius},
                           sight.cone);
  const float view_squared = sight.view_radius * sight.view_radius;
  const float near_squared = sight.near_radius * sight.near_radius;
  ViewSums<D> view(index, min(nearest.horizon(), floats(sight.view_radius)));
  PushSum<D> push(sight.near_radius);
  static_assert(kMaxNeighbors <= kTermsPerCarry);
  nearest.for_each(
      [&](const Neighbor<D>& other) HWY_ATTR {
        push.add(other.lanes & (other.distance_squared < near_squared), other.offset,
                 other.distance_squared);
      },
      [&](const Neighbor<D>& other) HWY_ATTR {
        view.add(other.lanes & (other.distance_squared < view_squared), other.slots, other.offset);
      });
  return view.total(index, push.total(block.ids));
}

// Over all birds in view. Each back end has its own loop over the candidates.
template <int D>
VOLERY_DEVICE NeighborSums<D> sum_in_view(const Index& index, const Sight& sight,
                                          const Block<D>& block, std::size_t slot);

// For the block of the index's birds that begins at `slot`.
template <int D>
HWY_INLINE NeighborSums<D> sum_neighbors(const Index& index, const Sight& sight,
                                         const Block<D>& block, std::size_t slot) {
  return sight.neighbors > 0 ? sum_nearest(index, sight, block, slot)
                             : sum_in_view(index, sight, block, slot);
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
