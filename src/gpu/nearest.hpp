// The exact k nearest birds of one thread, ties broken by id, as in space/nearest-inl.hpp. The
// search keeps only distances, in registers, and notes the birds that came near enough at the time.
#pragma once

#include <climits>

#include "base/limits.hpp"
#include "gpu/runs.hpp"
#include "space/edges-inl.hpp"
#include "space/neighbor-inl.hpp"
#include "space/observer-inl.hpp"

namespace volery::core::HWY_NAMESPACE {

// The k smallest keys offered, for k up to the capacity. Unused ranks lie before the others, so
// that the kth is always the last and no index depends on data.
template <int kCapacity>
class Shortlist {
 public:
  // Keys from `limit` on never count.
  HWY_INLINE Shortlist(int k, std::int32_t limit) {
    VOLERY_UNROLL
    for (int rank = 0; rank < kCapacity; ++rank)
      best_[rank] = rank < kCapacity - k ? INT_MIN : limit - 1;
  }

  // The largest key that is in, or could get in.
  HWY_INLINE std::int32_t last_key() const { return best_[kCapacity - 1]; }

  HWY_INLINE void offer(std::int32_t key) {
    if (key >= last_key()) return;
    VOLERY_UNROLL
    for (int rank = kCapacity - 1; rank > 0; --rank)
      best_[rank] = min(ints(best_[rank]), max(ints(best_[rank - 1]), ints(key))).raw;
    best_[0] = min(ints(best_[0]), ints(key)).raw;
  }

 private:
  std::int32_t best_[kCapacity];
};

template <int D>
struct NearestQuery {
  static constexpr std::int32_t kNever = INT_MAX;

  const Index& index;
  Observer<D> observer;
  std::size_t home;
  Wanted around, in_view;
  Cone cone;
  bool cross_seam;

  HWY_INLINE bool has_one_list() const {
    return cone.all_round && around.k == in_view.k && around.radius == in_view.radius;
  }
  HWY_INLINE AnyRuns<D> runs(LeafBatch& batch) const {
    return {index, observer.position, home, cross_seam, observer.slots.raw >= 0, batch};
  }

  HWY_INLINE Vec<D> offset_to(const Record* records, std::uint32_t slot) const {
    const Vec<D> offset = position_in<D>(records, slot) - observer.position;
    return cross_seam ? shortest(offset, index.world.size) : offset;
  }

  // Squared distances are compared by their bits, which sort alike.
  struct Keys {
    std::int32_t around, in_view;
  };
  HWY_INLINE Keys keys_of(const Record* records, std::uint32_t slot) const {
    const Vec<D> offset = offset_to(records, slot);
    const Floats distance_squared = squared(offset);
    const std::int32_t key = static_cast<std::int32_t>(slot) == observer.slots.raw
                                 ? kNever
                                 : bits_of(distance_squared).raw;
    return {key,
            cone.all_round || any(observer.sees(cone, offset, distance_squared)) ? key : kNever};
  }
};

// Who is among the nearest: up to this key, and at exactly this key up to this id.
struct NeighborLimit {
  Ints last_key;
  Ints last_id;
};

struct NearestBirds {
  static constexpr std::uint32_t kCapacity = 2 * kMaxNeighbors;
  static constexpr std::uint32_t kAround = 1U << 31;  // marks on a slot: in which lists it is
  static constexpr std::uint32_t kInView = 1U << 30;
  static_assert(kMaxBirds < kInView);

  NeighborLimit around, in_view;
  std::uint32_t count;
  std::uint32_t slots[kCapacity];

  static constexpr std::uint32_t marks(bool is_around, bool is_in_view) {
    return (is_around ? kAround : 0) | (is_in_view ? kInView : 0);
  }
};

HWY_INLINE float bound_of(std::int32_t around, std::int32_t in_view) {
  return from_bits(max(max(ints(around), ints(in_view)), ints(0))).raw;
}

// Birds are ranked by distance, and then by id.
HWY_INLINE std::int64_t rank_of(std::int32_t key, std::int32_t id) {
  return std::int64_t{key} << 32 | id;
}

// One of the two lists, as slots in no order.
struct RankedList {
  std::uint32_t* slots;
  int k;
  std::int64_t last_rank;  // that is in, or could get in
  int count = 0;
  int last_place = 0;

  HWY_INLINE std::int32_t last_key() const { return static_cast<std::int32_t>(last_rank >> 32); }
  HWY_INLINE NeighborLimit limit() const {
    return {ints(last_key()), ints(static_cast<std::int32_t>(last_rank))};
  }

  template <class RankIn>
  HWY_INLINE void offer(std::uint32_t slot, std::int64_t rank, const RankIn& rank_in) {
    if (rank > last_rank) return;
    slots[count < k ? count++ : last_place] = slot;
    if (count < k) return;
    last_rank = -1;
    VOLERY_UNROLL_BY(1)
    for (int place = 0; place < k; ++place) {
      const std::int64_t other = rank_in(slots[place]);
      if (other < last_rank) continue;
      last_rank = other;
      last_place = place;
    }
  }
};

// False only if the observer sees nothing between these offsets. It tests the sphere around them
// against a cone that is wider by more than rounding.
template <int D>
HWY_INLINE bool may_see(const NearestQuery<D>& query, const Vec<D>& low, const Vec<D>& high) {
  const Vec<D> center = (low + high) * 0.5F;
  const Floats radius = length(high - low) * 0.501F + length(center) * 1e-5F + 1e-15F;
  const Floats cos_squared = floats(query.cone.edge - 4e-6F);
  const Floats along = dot(center, query.observer.heading);
  const Floats aside = length(center - query.observer.heading * along);
  return any((along >= -radius) &
             (aside * sqrt(cos_squared) - along * sqrt(1.0F - cos_squared) <= radius));
}

// A box that lies half a world away along an axis is seen in two parts, one each way round.
template <int D>
HWY_INLINE bool may_see(const NearestQuery<D>& query, const Box& box) {
  if (query.cone.all_round || query.cone.edge <= 0.01F) return true;
  Vec<D> low = vec<D>(box.low) - query.observer.position;
  Vec<D> high = vec<D>(box.high) - query.observer.position;
  const Point& size = query.index.world.size;
  unsigned split = 0;  // a bit for each axis
  if (query.cross_seam) {
    const Vec<D> sides = high - low;
    low = shortest(low, size);
    high = shortest(high, size);
    for (int axis = 0; axis < D; ++axis) {
      if (any(sides[axis] - (high[axis] - low[axis]) > size[axis] / 2)) split |= 1U << axis;
    }
  }
  for (unsigned behind = split;; behind = (behind - 1) & split) {
    Vec<D> part_low = low;
    Vec<D> part_high = high;
    for (int axis = 0; axis < D; ++axis) {
      if ((behind >> axis & 1) != 0) part_low[axis] = floats(-size[axis] / 2);
      if (((split ^ behind) >> axis & 1) != 0) part_high[axis] = floats(size[axis] / 2);
    }
    if (may_see(query, part_low, part_high)) return true;
    if (behind == 0) return false;
  }
}

// The search for the rare bird that has a tie for the last place, or for which the quick one takes
// too long. It goes on from the limits found so far. It skips boxes that are out of view, and among
// birds on one point, those whose ids are too high.
template <int D>
HWY_NOINLINE void find_carefully(const NearestQuery<D>& query, NearestBirds& found) {
  const Record* const records = query.index.records;
  const std::int32_t* const ids = query.index.sorted.ids();
  RankedList around{found.slots, query.around.k, rank_of(found.around.last_key.raw, INT_MAX)};
  RankedList in_view{found.slots + kMaxNeighbors, query.in_view.k,
                     rank_of(found.in_view.last_key.raw, INT_MAX)};
  const auto rank_in = [&](std::uint32_t slot) {
    return rank_of(bits_of(squared(query.offset_to(records, slot))).raw, ids[slot]);
  };
  LeafBatch batch;
  AnyRuns<D> runs = query.runs(batch);
  TreeRuns<D>* const tree = runs.tree();
  const auto best_rank_in = [&](std::uint32_t node) -> std::int64_t {
    const Box box = tree->box_of(node);
    const std::int64_t rank =
        rank_of(bits_of(tree->from().distance_to(box)).raw, query.index.lowest_ids[node]);
    const bool may_count =
        rank <= around.last_rank || (rank <= in_view.last_rank && may_see(query, box));
    return may_count ? rank : INT64_MAX;
  };
  for (SlotRun run{}; tree != nullptr
                          ? tree->next(best_rank_in, std::int64_t{INT64_MAX - 1}, 1, run)
                          : runs.next(bound_of(around.last_key(), in_view.last_key()), run);) {
    VOLERY_UNROLL_BY(1)
    for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
      const auto keys = query.keys_of(records, slot);
      around.offer(slot, rank_of(keys.around, ids[slot]), rank_in);
      in_view.offer(slot, rank_of(keys.in_view, ids[slot]), rank_in);
    }
  }

  found.around = around.limit();
  found.in_view = in_view.limit();
  found.count = 0;
  for (int place = 0; place < around.count; ++place) {
    const std::uint32_t slot = around.slots[place];
    const bool is_in_view =
        rank_of(query.keys_of(records, slot).in_view, ids[slot]) <= in_view.last_rank;
    found.slots[found.count++] = slot | NearestBirds::marks(true, is_in_view);
  }
  for (int place = 0; place < in_view.count; ++place) {
    const std::uint32_t slot = in_view.slots[place];
    if (rank_in(slot) > around.last_rank) found.slots[found.count++] = slot | NearestBirds::kInView;
  }
}

// Keeps those of the noted birds that are within the final limits. False if that is too many.
template <int D>
HWY_INLINE bool keep_nearest(const NearestQuery<D>& query, std::uint32_t noted,
                             NearestBirds& found) {
  const Record* const records = query.index.records;
  const std::int32_t last_around = found.around.last_key.raw;
  const std::int32_t last_in_view = found.in_view.last_key.raw;
  std::uint32_t kept = 0;
  int held_around = 0;
  int held_in_view = 0;
  for (std::uint32_t entry = 0; entry < noted; ++entry) {
    const std::uint32_t slot = found.slots[entry];
    const auto keys = query.keys_of(records, slot);
    const bool is_around = keys.around <= last_around;
    const bool is_in_view = keys.in_view <= last_in_view;
    held_around += is_around ? 1 : 0;
    held_in_view += is_in_view ? 1 : 0;
    if (is_around || is_in_view)
      found.slots[kept++] = slot | NearestBirds::marks(is_around, is_in_view);
  }
  found.count = kept;
  return held_around <= query.around.k && held_in_view <= query.in_view.k;
}

// With a kInView of 0 there is one list.
template <int D, int kAround, int kInView, bool kSeam>
HWY_NOINLINE void find_nearest(const NearestQuery<D>& asked, NearestBirds& found) {
  constexpr bool kTwoLists = kInView > 0;
  NearestQuery<D> query = asked;  // a copy stays in registers
  if constexpr (!kTwoLists) query.cone.all_round = true;
  if constexpr (!kSeam) query.cross_seam = false;
  const Record* const records = query.index.records;
  const auto limit_of = [](float radius) { return bits_of(floats(radius * radius)).raw; };
  Shortlist<kAround> around(query.around.k, limit_of(query.around.radius));
  Shortlist<(kTwoLists ? kInView : 1)> in_view(query.in_view.k, limit_of(query.in_view.radius));
  const auto last_in_view = [&] { return kTwoLists ? in_view.last_key() : around.last_key(); };

  constexpr int kMostRuns = 64;  // few birds of a flock need half as many
  int runs_left = kMostRuns;
  std::uint32_t noted = 0;
  LeafBatch batch;
  AnyRuns<D> runs = query.runs(batch);
  for (SlotRun run{}; runs.next(bound_of(around.last_key(), last_in_view()), run);) {
    if (--runs_left < 0) break;
    VOLERY_UNROLL_BY(1)
    for (std::uint32_t slot = run.begin; slot < run.end; ++slot) {
      const auto keys = query.keys_of(records, slot);
      if (keys.around > around.last_key() && keys.in_view > last_in_view()) continue;
      found.slots[noted++ % NearestBirds::kCapacity] = slot;
      around.offer(keys.around);
      if constexpr (kTwoLists) in_view.offer(keys.in_view);
    }
  }
  found.around = {ints(around.last_key()), ints(INT_MAX)};
  found.in_view = {ints(last_in_view()), ints(INT_MAX)};
  if (runs_left < 0 || noted > NearestBirds::kCapacity || !keep_nearest(query, noted, found))
    find_carefully(asked, found);
}

template <int D>
class Nearest {
 public:
  HWY_INLINE Nearest(const Index& index, const Observer<D>& observer, std::size_t home,
                     Wanted around, Wanted in_view, const Cone& cone)
      : query_{index,
               observer,
               home,
               around,
               in_view,
               cone,
               near_seam(index.world, observer.position, at_least(around.radius, in_view.radius))} {
    constexpr int kFew = 8;
    constexpr int kSome = 20;
    if (query_.has_one_list() && around.k <= kFew) {
      find<kFew, 0>();
    } else if (around.k <= kSome && in_view.k <= kFew) {
      find<kSome, kFew>();
    } else if (around.k <= kSome && in_view.k <= kSome) {
      find<kSome, kSome>();
    } else {
      find<kMaxNeighbors, kMaxNeighbors>();
    }
  }

  HWY_INLINE Nearest(const Index& index, const Observer<D>& observer, std::size_t home,
                     Wanted wanted)
      : Nearest(index, observer, home, wanted, wanted, {}) {}

  HWY_INLINE Floats horizon() const {
    return sqrt(from_bits(max(found_.in_view.last_key, ints(0))));
  }

  template <class Visit>
  HWY_INLINE void for_each_in_view(const Visit& in_view) const {
    for_each([](const Neighbor<D>& /*other*/) {}, in_view);
  }

  template <class VisitAround, class VisitInView>
  HWY_INLINE void for_each(const VisitAround& around, const VisitInView& in_view) const {
    const NearestQuery<D> query = query_;
    const Record* const records = query.index.records;
    for (std::uint32_t entry = 0, count = found_.count; entry < count; ++entry) {
      const std::uint32_t marked = found_.slots[entry];
      const std::uint32_t slot = marked & (NearestBirds::kInView - 1);
      const Vec<D> offset = query.offset_to(records, slot);
      const auto with_mark = [&](std::uint32_t mark) {
        return Neighbor<D>{
            {(marked & mark) != 0}, ints(static_cast<std::int32_t>(slot)), offset, squared(offset)};
      };
      around(with_mark(NearestBirds::kAround));
      in_view(with_mark(NearestBirds::kInView));
    }
  }

 private:
  // Behind a flag alone, the seam's arithmetic would be masked out and still take its time.
  template <int kAround, int kInView>
  HWY_INLINE void find() {
    if (nearby_threads_any(query_.cross_seam)) {
      find_nearest<D, kAround, kInView, true>(query_, found_);
    } else {
      find_nearest<D, kAround, kInView, false>(query_, found_);
    }
  }

  NearestQuery<D> query_;
  NearestBirds found_;
};

}  // namespace volery::core::HWY_NAMESPACE
