#include <algorithm>

#include "space/candidates-inl.hpp"
#include "space/fixed_point-inl.hpp"
#include "space/nearest-inl.hpp"
#include "space/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

// What a lane gathers from birds in view.
template <int D>
class ViewSums {
 public:
  HWY_INLINE ViewSums(const Index& index, Floats farthest)
      : grid_(grid_for(min(farthest, floats(index.extent())))), count_(ints(0)), carried_(ints(0)) {
    for (int axis = 0; axis < D; ++axis) velocities_[axis] = index.fixed_velocities(axis);
  }

  HWY_INLINE void add(Mask lanes, std::size_t slot, const Vec<D>& offset) {
    count_ = count_where(lanes, count_);
    offset_.add_with_grid(lanes, offset, grid_);
    for (int axis = 0; axis < D; ++axis) velocity_.add(lanes, axis, ints(velocities_[axis][slot]));
  }

  // Takes out again the lanes' own birds, which are consecutive from `slot`.
  HWY_INLINE void leave_out_self(Mask lanes, std::size_t slot) {
    carry();
    count_ = carried_ = add_where(lanes, count_, ints(-1));
    for (int axis = 0; axis < D; ++axis)
      velocity_.add(lanes, axis, ints(0) - load(velocities_[axis] + slot));
  }

  HWY_INLINE void carry() {
    offset_.remove_grids(count_ - carried_, grid_);
    carried_ = count_;
    offset_.carry();
    velocity_.carry();
  }

  HWY_INLINE NeighborSums<D> total(const Index& index, const Vec<D>& push) {
    carry();
    return {count_, velocity_.total() * index.velocity_quantum(), offset_.total(grid_), push};
  }

 private:
  Floats grid_;
  Ints count_, carried_;
  FixedSum<D> velocity_, offset_;
  const std::int32_t* velocities_[D];
};

// What a lane gathers from birds that are too near.
template <int D>
class PushSum {
 public:
  HWY_INLINE explicit PushSum(float radius)
      : on_spot_(ints(0)), inverse_radius_(1 / std::max(radius, kSmallestBound)) {}

  HWY_INLINE void add(Mask lanes, const Vec<D>& offset, Floats distance_squared) {
    const Mask apart = distance_squared > kNoLength;
    on_spot_ = count_where(hn::AndNot(apart, lanes), on_spot_);
    const Floats weight = inverse_radius_ - 1.0F / sqrt(distance_squared);
    sum_.add(lanes & apart, offset * weight, grid());
  }

  HWY_INLINE void leave_out_self() { on_spot_ = on_spot_ - ints(1); }
  HWY_INLINE void carry() { sum_.carry(); }

  // Birds on its very spot push a bird its own way.
  HWY_INLINE Vec<D> total(Ints ids) {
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
};

// The main loop has no branch, root or division. It lists the candidates that are too near to any
// lane, and a second short loop sums their pushes. Each lane meets itself, and takes that out.
template <int D, bool kSeam, bool kCone>
HWY_NOINLINE NeighborSums<D> sum_within(const Index& index, const Sight& sight,
                                        const Block<D>& block, std::size_t slot,
                                        Candidates<D>& candidates) {
  const Gaze<D> gaze = gaze_of(block, sight.cone);
  const Cone cone = sight.cone;
  const Point size = index.arena().size;
  const Broadcast<D> positions(index.birds(), Layout::position());
  const Floats view_squared = floats(sight.view_radius * sight.view_radius);
  const Floats near_squared = floats(sight.near_radius * sight.near_radius);
  const auto offset_to = [&](std::size_t other) HWY_ATTR {
    const Vec<D> offset = positions[other] - gaze.position;
    return kSeam ? shortest(offset, size) : offset;
  };

  ViewSums<D> view(index, floats(sight.view_radius));
  PushSum<D> push(sight.near_radius);
  std::uint32_t too_near[kTermsPerCarry];
  SlotRun run{};
  for (bool more = true; more;) {
    std::size_t listed = 0;
    for (std::uint32_t room = kTermsPerCarry; room > 0;) {
      if (run.begin == run.end) more = candidates.next(run);
      if (!more) break;
      const std::uint32_t length = std::min(room, run.end - run.begin);
      for (std::size_t other = run.begin; other < run.begin + length; ++other) {
        const Vec<D> offset = offset_to(other);
        const Floats distance_squared = squared(offset);
        Mask seen = distance_squared < view_squared;
        if constexpr (kCone) seen = seen & gaze.sees(cone, offset, distance_squared);
        view.add(seen, other, offset);
        too_near[listed] = static_cast<std::uint32_t>(other);
        listed += any(distance_squared < near_squared) ? 1 : 0;
      }
      run.begin += length;
      room -= length;
    }
    for (std::size_t entry = 0; entry < listed; ++entry) {
      const Vec<D> offset = offset_to(too_near[entry]);
      const Floats distance_squared = squared(offset);
      push.add(distance_squared < near_squared, offset, distance_squared);
    }
    view.carry();
    push.carry();
  }
  view.leave_out_self(view_squared > 0.0F, slot);
  push.leave_out_self();
  return view.total(index, push.total(block.ids));
}

template <int D>
NeighborSums<D> sum_nearest(const Index& index, const Sight& sight, const Block<D>& block,
                            std::size_t slot) {
  // All round, one list serves both: the nearest within the wider radius hold those in the other.
  const bool all_round = sight.cone.all_round;
  const Nearest<D> nearest(index, gaze_of(block, sight.cone), slot,
                           {sight.neighbors, all_round ? sight.reach() : sight.near_radius},
                           {sight.neighbors, all_round ? sight.reach() : sight.view_radius},
                           sight.cone);
  const float view_squared = sight.view_radius * sight.view_radius;
  const float near_squared = sight.near_radius * sight.near_radius;
  ViewSums<D> view(index, min(nearest.in_view().radius(), floats(sight.view_radius)));
  PushSum<D> push(sight.near_radius);
  static_assert(kMaxNeighbors <= kTermsPerCarry);
  nearest.for_each([&](const Neighbor<D>& other) HWY_ATTR {
    view.add(other.in_view & (other.distance_squared < view_squared), other.slot, other.offset);
    push.add(other.around & (other.distance_squared < near_squared), other.offset,
             other.distance_squared);
  });
  return view.total(index, push.total(block.ids));
}

}  // namespace

template <int D>
NeighborSums<D> sum_neighbors(const Index& index, const Sight& sight, const Block<D>& block,
                              std::size_t slot) {
  if (sight.neighbors > 0) return sum_nearest(index, sight, block, slot);
  Candidates<D> candidates(index, block.position, slot, sight.reach());
  if (sight.cone.all_round) {
    return candidates.cross_seam()
               ? sum_within<D, true, false>(index, sight, block, slot, candidates)
               : sum_within<D, false, false>(index, sight, block, slot, candidates);
  }
  return candidates.cross_seam()
             ? sum_within<D, true, true>(index, sight, block, slot, candidates)
             : sum_within<D, false, true>(index, sight, block, slot, candidates);
}

template NeighborSums<2> sum_neighbors(const Index&, const Sight&, const Block<2>&, std::size_t);
template NeighborSums<3> sum_neighbors(const Index&, const Sight&, const Block<3>&, std::size_t);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
