#include <algorithm>

#include "base/sort.hpp"
#include "space/heeded.hpp"
#include "space/searches-inl.hpp"
#include "state/perch_state.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

HWY_NOINLINE void add_to_lists(const Birds& birds, Mask lanes, Ints slots,
                               std::vector<std::uint32_t>* lists) {
  for (std::uint32_t left = lane_bits(lanes); left != 0; left &= left - 1) {
    const auto lane = static_cast<std::size_t>(trailing_zeros(left));
    lists[lane].push_back(static_cast<std::uint32_t>(birds.ids()[lane_of(slots, lane)]));
  }
}

template <int D>
struct Heeded {
  Observer<D> observer;
  Ints count;
  const Birds& birds;
  const Sight& sight;
  std::vector<std::uint32_t>* lists;

  HWY_INLINE void heed(Mask lanes, Ints slots) {
    count = count_where(lanes, count);
    if (lists != nullptr) add_to_lists(birds, lanes, slots, lists);
  }

  // For add_birds_within().
  HWY_INLINE void add(std::size_t slot, const Vec<D>& offset) {
    const Ints slots = ints(static_cast<std::int32_t>(slot));
    Mask seen = squared(offset) < sight.view_radius * sight.view_radius;
    if (!sight.cone.all_round) seen = seen & observer.sees(sight.cone, offset, squared(offset));
    heed(except(seen, equal(observer.slots, slots)), slots);
  }
  HWY_INLINE void carry() const {}
};

// How many birds each lane heeds. Their ids are added to a list for each lane, if there are lists.
template <int D>
HWY_NOINLINE Ints find_heeded(const Index& index, const Sight& sight, const Block<D>& block,
                              std::vector<std::uint32_t>* lists) {
  const auto home = static_cast<std::size_t>(hn::GetLane(block.slots));
  Heeded<D> heeded{observer_of(block, sight.cone), ints(0), index.birds(), sight, lists};
  if (sight.neighbors == 0) {
    add_birds_within(index, sight.view_radius, block, home, heeded);
  } else {
    Nearest<D>(index, heeded.observer, home, {1, 0}, {sight.neighbors, sight.view_radius},
               sight.cone)
        .for_each_in_view([&](const Neighbor<D>& other)
                              HWY_ATTR { heeded.heed(other.lanes, other.slots); });
  }
  return heeded.count;
}

template <int D>
std::uint64_t count_in(const Index& index, const Sight& sight, std::span<const std::int32_t> slots,
                       StopFlag stop) {
  const Birds& birds = index.birds();
  const std::size_t count = index.has_guests() ? slots.size() : birds.size();
  std::uint64_t total = 0;
  for (std::size_t slot = 0; slot < count && !is_set(stop); slot += kLanes) {
    std::int32_t lanes[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const std::size_t bird = std::min(slot + lane, count - 1);
      lanes[lane] = index.has_guests() ? slots[bird] : static_cast<std::int32_t>(bird);
    }
    const Ints heeded = find_heeded(index, sight, gather_block<D>(birds, load(lanes)), nullptr);
    for (std::size_t lane = 0; lane < kLanes && slot + lane < count; ++lane)
      total += has_left_flock(perch_phase(birds, lanes[lane])) ? 0 : lane_of(heeded, lane);
  }
  return total;
}

template <int D>
std::uint64_t compared_in(const Index& index, const Sight& sight) {
  std::uint64_t total = 0;
  for (std::size_t slot = 0; slot < index.birds().size(); slot += kLanes) {
    const Nearest<D> nearest(index, observer_of(load_block<D>(index.birds(), slot), sight.cone),
                             slot, {sight.neighbors, sight.near_radius},
                             {sight.neighbors, sight.view_radius}, sight.cone);
    total += nearest.compared();
    const auto count = [&](const Neighbor<D>& /*other*/) HWY_ATTR { ++total; };
    nearest.for_each(count, count);
  }
  return total * kLanes;
}

template <int D>
void add_heeded_in(const Index& index, const Sight& sight, std::size_t first, HeededLists& lists) {
  const Birds& birds = index.birds();
  for (std::size_t slot = first; slot < std::min(first + kWidestVector, birds.size());
       slot += kLanes) {
    find_heeded(index, sight, load_block<D>(birds, slot), &lists[slot - first]);
  }
}

}  // namespace

std::uint64_t count_heeded(const Index& index, const Sight& sight,
                           std::span<const std::int32_t> slots, StopFlag stop) {
  return index.arena().dimensions == 2 ? count_in<2>(index, sight, slots, stop)
                                       : count_in<3>(index, sight, slots, stop);
}

std::uint64_t count_compared(const Index& index, const Sight& sight) {
  return index.arena().dimensions == 2 ? compared_in<2>(index, sight)
                                       : compared_in<3>(index, sight);
}

void add_heeded(const Index& index, const Sight& sight, std::size_t first, HeededLists& lists) {
  index.arena().dimensions == 2 ? add_heeded_in<2>(index, sight, first, lists)
                                : add_heeded_in<3>(index, sight, first, lists);
}

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

std::uint64_t count_heeded(const SimdTarget& simd, const Index& index, const Sight& sight,
                           std::span<const std::int32_t> slots, StopFlag stop) {
  const auto count = [&](const Sight& of) {
    return VOLERY_KERNEL(count_heeded, simd)(index, of, slots, stop);
  };
  if (!sight.heeds_near) return count(sight);
  const std::uint64_t near_unseen =
      count({sight.near_radius, {}}) - count({sight.near_radius, sight.cone});
  return count(sight) + near_unseen;
}

std::uint64_t count_compared(const SimdTarget& simd, const Index& index, const Sight& sight) {
  return VOLERY_KERNEL(count_compared, simd)(index, sight);
}

void list_heeded(const SimdTarget& simd, const Index& index, const Sight& sight, std::size_t slot,
                 HeededLists& lists) {
  const std::size_t first = slot - slot % kWidestVector;
  const auto add = VOLERY_KERNEL(add_heeded, simd);
  for (std::vector<std::uint32_t>& list : lists) list.clear();
  add(index, sight, first, lists);
  if (sight.heeds_near) add(index, {sight.near_radius, {}}, first, lists);
  for (std::size_t own = first; own < std::min(first + kWidestVector, index.birds().size());
       ++own) {
    std::vector<std::uint32_t>& list = lists[own - first];
    if (has_left_flock(perch_phase(index.birds(), own))) list.clear();
    sort_by(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
  }
}

}  // namespace volery::core
#endif
