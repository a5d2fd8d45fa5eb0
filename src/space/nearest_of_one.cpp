// The careful search for the k nearest, for one bird. Here the lanes hold the other birds.
#include <algorithm>
#include <bit>

#include "space/narrow_cone-inl.hpp"
#include "space/nearest_query-inl.hpp"
#include "space/sieve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

// By distance, and then by id. The bits of squared distances sort as they do.
std::int64_t rank_of(float distance_squared, std::int32_t id) {
  return std::int64_t{std::bit_cast<std::int32_t>(distance_squared)} << 32 | id;
}

class Ranking {
 public:
  Ranking(int k, float limit) : k_(k), last_(rank_of(limit, 0) - 1) {}

  void offer(std::int64_t rank, std::int32_t slot) {
    if (rank > last_) return;
    int place = count_ < k_ ? count_++ : k_ - 1;
    for (; place > 0 && ranks_[place - 1] > rank; --place) {
      ranks_[place] = ranks_[place - 1];
      slots_[place] = slots_[place - 1];
    }
    ranks_[place] = rank;
    slots_[place] = slot;
    if (count_ == k_) last_ = ranks_[k_ - 1];
  }

  // The last rank that is in, or could get in.
  std::int64_t last() const { return last_; }
  float horizon() const {
    return std::bit_cast<float>(std::max(static_cast<std::int32_t>(last_ >> 32), 0));
  }
  int count() const { return count_; }
  std::int32_t slot(int place) const { return slots_[place]; }

 private:
  int k_;
  int count_ = 0;
  std::int64_t last_;
  std::int64_t ranks_[kMaxNeighbors];
  std::int32_t slots_[kMaxNeighbors];
};

template <int D>
HWY_INLINE NearestQuery<D> in_all_lanes(const NearestQuery<D>& query, std::size_t lane) {
  const Observer<D>& all = query.observer;
  const Observer<D> one{vec<D>(lane_of(all.position, lane)), vec<D>(lane_of(all.heading, lane)),
                        ints(lane_of(all.slots, lane))};
  return {one, query.index, query.xs, query.cross_seam};
}

template <int D>
class LoneSearch {
 public:
  HWY_INLINE LoneSearch(const NearestQuery<D>& query, const NearestList& list)
      : query_(query), cone_(list.cone), ranking_(list.wanted.k, list.limit()) {}

  HWY_INLINE void search_grid(const Grid& grid) {
    const std::int32_t slot[] = {hn::GetLane(query_.observer.slots)};
    CandidateRuns rows;
    grid.find_candidates(query_.index.birds(), slot, grid.whole_reach(), rows);
    for (std::size_t row = 0; row < rows.count; ++row) meet(rows.runs[row]);
  }

  // The nearer box first, and of two as near, that with the lowest id: so of many birds on one spot
  // it has to meet only a few.
  HWY_INLINE void search_tree() {
    const Index& index = query_.index;
    const BoxTreeView tree = index.tree();
    const QueryPoint<D> from = query_.from();
    const NarrowCone narrow(cone_);
    struct Waiting {
      std::int64_t rank;  // none under the node is lower
      std::size_t node;
    };
    const auto waiting_at = [&](std::size_t node) HWY_ATTR {
      return Waiting{rank_of(hn::GetLane(from.distance_to(tree[node])), index.least_id(node)),
                     node};
    };
    Waiting stack[kDeepestTree];
    stack[0] = {0, 1};
    for (std::size_t count = 1; count > 0;) {
      const auto [rank, node] = stack[--count];
      if (rank > ranking_.last()) continue;
      if (narrow.is_narrow() && !any(narrow.may_see(tree[node], from, query_.observer.heading)))
        continue;
      if (node >= tree.first_leaf) {
        meet(index.leaf_slots(node - tree.first_leaf));
        continue;
      }
      const Waiting left = waiting_at(2 * node);
      const Waiting right = waiting_at(2 * node + 1);
      const std::size_t left_on_top = left.rank <= right.rank ? 1 : 0;
      stack[count + left_on_top] = left;
      stack[count + 1 - left_on_top] = right;
      count += 2;
    }
  }

  const Ranking& ranking() const { return ranking_; }
  std::size_t compared() const { return compared_; }

 private:
  static constexpr std::size_t kDeepestTree = 32;

  HWY_NOINLINE void meet(SlotRun run) {
    const std::int32_t* const ids = query_.index.birds().ids();
    for (std::uint32_t first = run.begin; first < run.end; first += kLanes, ++compared_) {
      Vec<D> position;
      for (int axis = 0; axis < D; ++axis) position[axis] = load(query_.column(axis) + first);
      const Vec<D> offset = query_.offset_to(position);
      const Floats distance_squared = squared(offset);
      const Ints slots = counting_from(static_cast<std::int32_t>(first));
      Mask near = except((distance_squared <= ranking_.horizon()) &
                             less(slots, ints(static_cast<std::int32_t>(run.end))),
                         equal(slots, query_.observer.slots));
      if (!cone_.all_round) near = near & query_.observer.sees(cone_, offset, distance_squared);
      float distances[kLanes];
      store(distance_squared, distances);
      for (std::uint32_t lanes = lane_bits(near); lanes != 0; lanes &= lanes - 1) {
        const int lane = trailing_zeros(lanes);
        ranking_.offer(rank_of(distances[lane], ids[first + lane]),
                       static_cast<std::int32_t>(first + lane));
      }
    }
  }

  NearestQuery<D> query_;
  Cone cone_;
  Ranking ranking_;
  std::size_t compared_ = 0;
};

}  // namespace

template <int D>
std::size_t find_for_lane(const NearestQuery<D>& query, std::size_t lane, NearestList& list) {
  LoneSearch<D> search(in_all_lanes(query, lane), list);
  query.index.has_tree() ? search.search_tree() : search.search_grid(*query.index.grid());
  const Ranking& found = search.ranking();
  const Mask own = equal(counting_from(0), ints(static_cast<std::int32_t>(lane)));
  for (int rank = 0; rank < found.count(); ++rank) list.put(rank, own, ints(found.slot(rank)));
  list.count = select(own, ints(found.count()), list.count);
  list.horizon = select(own, floats(found.horizon()), list.horizon);
  return search.compared();
}

template std::size_t find_for_lane(const NearestQuery<2>&, std::size_t, NearestList&);
template std::size_t find_for_lane(const NearestQuery<3>&, std::size_t, NearestList&);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
