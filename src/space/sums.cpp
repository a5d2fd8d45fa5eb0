#include <algorithm>
#include <span>

#include "space/candidates-inl.hpp"
#include "space/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

constexpr std::size_t kPushesAtOnce = 64;

// Only the few candidates that may be too near to some lane take a root and a division. Each lane
// meets itself, and takes that out.
template <int D, bool kSeam, bool kCone>
HWY_NOINLINE NeighborSums<D> sum_within(const Index& index, const Sight& sight,
                                        const Block<D>& block, std::size_t slot,
                                        Candidates<D>& candidates) {
  const Observer<D> observer = observer_of(block, sight.cone);
  const Cone cone = sight.cone;
  const Point size = index.arena().size;
  const Broadcast<D> positions(index.seen_xs(), index.birds());
  const Floats view_squared = floats(sight.view_radius * sight.view_radius);
  const Floats near_squared = floats(sight.near_radius * sight.near_radius);
  ViewSums<D> view(index, floats(sight.view_radius));
  PushSum<D> push(sight.near_radius);
  const auto look_at = [&](std::int32_t candidate) HWY_ATTR {
    const std::size_t other = static_cast<std::uint32_t>(candidate);
    Vec<D> offset = positions[other] - observer.position;
    if constexpr (kSeam) offset = shortest(offset, size);
    const Floats distance_squared = squared(offset);
    Mask seen = distance_squared < view_squared;
    if constexpr (kCone) seen = seen & observer.sees(cone, offset, distance_squared);
    view.add(seen, other, offset);
    return offset;
  };

  for (;;) {
    std::int32_t slots[2][kSiftedAtOnce + kLanes];
    SlotList near(slots[0]);
    SlotList far(slots[1]);
    const bool more =
        candidates.template sift_some<kSeam>([&](Ints first, Floats distances) HWY_ATTR {
          const std::uint32_t near_lanes = lane_bits(distances < near_squared);
          near.append(first, near_lanes);
          far.append(first, lane_bits(distances < view_squared) & ~near_lanes);
        });
    // The far ones are summed two at a time, while the last roots finish.
    far.give_odd_one_to(near);
    std::span left(near.begin(), near.end());
    do {
      typename PushSum<D>::Started pushes[kPushesAtOnce];
      auto* next = pushes;
      for (const std::int32_t other : left.first(std::min(left.size(), kPushesAtOnce))) {
        const Vec<D> offset = look_at(other);
        *next++ = push.start(squared(offset) < near_squared, offset, squared(offset));
      }
      left = left.subspan(static_cast<std::size_t>(next - pushes));
      if (left.empty()) {
        for (const std::int32_t* pair = far.begin(); pair != far.end(); pair += 2) {
          look_at(pair[0]);
          look_at(pair[1]);
        }
      }
      for (const auto& started : std::span(pushes, next)) push.finish(started);
    } while (!left.empty());
    if (!more) break;
    view.carry();
    push.carry();
  }
  view.leave_out_self(view_squared > 0.0F, block, slot);
  push.leave_out_self();
  return view.total(index, push.total(block.ids));
}

}  // namespace

template <int D>
NeighborSums<D> sum_in_view(const Index& index, const Sight& sight, const Block<D>& block,
                            std::size_t slot) {
  Candidates<D> candidates(index, block.position, block.slots, sight.reach());
  if (sight.cone.all_round) {
    return candidates.cross_seam()
               ? sum_within<D, true, false>(index, sight, block, slot, candidates)
               : sum_within<D, false, false>(index, sight, block, slot, candidates);
  }
  return candidates.cross_seam()
             ? sum_within<D, true, true>(index, sight, block, slot, candidates)
             : sum_within<D, false, true>(index, sight, block, slot, candidates);
}

template NeighborSums<2> sum_in_view(const Index&, const Sight&, const Block<2>&, std::size_t);
template NeighborSums<3> sum_in_view(const Index&, const Sight&, const Block<3>&, std::size_t);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
