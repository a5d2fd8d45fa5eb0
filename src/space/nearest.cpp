// The quick search for the k nearest, for a whole block. It guesses each lane's horizon from its
// last one, and sorts the birds within that. A lane that has too few there tries a wider guess. One
// that has a tie for the last place, or far too many, is left to find_for_lane().
#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "space/nearest-inl.hpp"
#include "space/shortlist-inl.hpp"
#include "space/sieve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

// Factors on squared distances.
constexpr float kFirstGuess = 1.3F;
constexpr float kNextGuess = 2.5F;
constexpr int kMostGuesses = 5;

// A key is a squared distance, with the candidate's number in place of its last bits.
constexpr std::int32_t kMostCandidates = 1024;
constexpr std::int32_t kNumberBits = kMostCandidates - 1;
constexpr std::size_t kMostNodes = 640;
constexpr std::size_t kKeysAtOnce = 256;

// The lanes that have yet to fill a list, and the squared distances that they try.
struct Guess {
  Floats bound;  // 0 in the other lanes
  Mask open;

  HWY_INLINE void keep(Mask lanes) {
    open = open & lanes;
    bound = only(open, bound);
  }
};

// The leaves within some lane's bound. It goes level by level, so that no branch depends on a box.
// False if it would have to look at more than `most_nodes`.
template <int D, bool kSeam>
HWY_INLINE bool find_leaves(const NearestQuery<D>& query, std::size_t home, Floats bound,
                            std::size_t most_nodes, std::span<std::uint32_t>& found) {
  const BoxTreeView tree = query.index.tree();
  const QueryPoint<D> from{query.observer.position, kSeam ? &query.index.arena().size : nullptr};
  const auto keep = [&](std::uint32_t node, std::uint32_t*& end) HWY_ATTR {
    *end = node;
    end += any(from.distance_to(tree[node]) < bound) ? 1 : 0;
  };
  // The nodes above the leaf `home` are taken unseen, so the first levels wait for nothing.
  const auto own = static_cast<std::uint32_t>(tree.first_leaf + home / query.index.leaf_size());
  std::uint32_t* begin = found.data();
  std::uint32_t* end = begin;
  for (int height = trailing_zeros(tree.first_leaf) - 1; height >= 0; --height) {
    if (static_cast<std::size_t>(3 * (end - begin) + (begin - found.data())) > most_nodes)
      return false;
    const std::span level(std::exchange(begin, end), end);
    keep((own >> height) ^ 1, end);
    for (const std::uint32_t node : level) {
      keep(2 * node, end);
      keep(2 * node + 1, end);
    }
  }
  *end++ = own;
  found = {begin, end};
  return true;
}

// Lists all birds within some lane's bound, and some others. False if they are too many.
template <int D, bool kSeam>
HWY_NOINLINE bool list_candidates(const NearestQuery<D>& query, std::size_t home, Floats bound,
                                  std::size_t most_nodes, SlotList& candidates) {
  // Each lane's ball lies within the smallest radius of a cube around it.
  const Index& index = query.index;
  const Mask open = bound > 0.0F;
  const Floats far = floats(Box::kFar);
  const Floats radius = sqrt(bound);
  const Floats least = hn::MinOfLanes(FloatTag(), select(open, radius, far));
  const float most = hn::GetLane(hn::MaxOfLanes(FloatTag(), radius));
  Vec<D> low, high;
  for (int axis = 0; axis < D; ++axis) {
    low[axis] = select(open, query.observer.position[axis] - (radius - least), far);
    high[axis] = select(open, query.observer.position[axis] + (radius - least), -far);
  }
  const Sieve<D> sieve(index, query.xs, low, high, most);
  const Floats within = least * least;
  SlotList listed = candidates;  // a copy stays in registers
  const auto sift = [&](SlotRun run) HWY_ATTR {
    if (listed.size() + (run.end - run.begin) > kMostCandidates) return false;
    sieve.template for_each_vector<kSeam>(run, [&](Ints first, Floats distances) HWY_ATTR {
      listed.append(first, lane_bits(distances <= within));
    });
    return true;
  };

  if (index.has_tree()) {
    std::uint32_t nodes[kMostNodes + 2];
    std::span<std::uint32_t> leaves(nodes);
    if (!find_leaves<D, kSeam>(query, home, bound, most_nodes, leaves)) return false;
    for (const std::uint32_t node : leaves) {
      if (!sift(index.leaf_slots(node - index.tree().first_leaf))) return false;
    }
  } else {
    std::int32_t slots[kLanes];
    store(query.observer.slots, slots);
    CandidateRuns rows;
    index.grid()->find_candidates(index.birds(), slots, index.grid()->reach_of(most), rows);
    for (std::size_t row = 0; row < rows.count; ++row) {
      if (!sift(rows.runs[row])) return false;
    }
  }
  candidates = listed;
  return true;
}

// One list's pass over the candidates. It can also pick out those that the next list needs.
struct Pass {
  Floats bound, next_bound;
  Cone cone;
  const std::int32_t* candidates;
  std::int32_t* picked;  // the end of those so far
};

// Writes the keys of those candidates from `first` to `end` that some lane has within its bound,
// and returns how many. No branch depends on one: each is written down, and kept by moving on.
template <int D, bool kSeam, bool kCone, bool kPicks>
HWY_NOINLINE std::size_t write_keys(const NearestQuery<D>& query, Pass& asked, std::size_t first,
                                    std::size_t end, Keys* keys) {
  // Copies, which the compiler can keep in registers across the stores below.
  const Observer<D> observer = query.observer;
  const Broadcast<D> positions(query.xs, query.index.birds());
  const Point size = query.index.arena().size;
  Pass pass = asked;
  Ints number = ints(static_cast<std::int32_t>(first));
  Keys* next = keys;
  for (std::size_t entry = first; entry < end; ++entry, number = number + ints(1)) {
    const std::int32_t slot = pass.candidates[entry];
    Vec<D> offset = positions[static_cast<std::uint32_t>(slot)] - observer.position;
    if constexpr (kSeam) offset = shortest(offset, size);
    const Floats distance_squared = squared(offset);
    Mask is_out = (distance_squared >= pass.bound) | equal(observer.slots, ints(slot));
    if constexpr (kCone) is_out = is_out | !observer.sees(pass.cone, offset, distance_squared);
    const Ints key = (bits_of(distance_squared) & ints(~kNumberBits)) | number;
    *next = hn::BitCast(KeyTag(), key | bits_of(hn::VecFromMask(FloatTag(), is_out)));
    next += lane_bits(is_out) != kAllLanes ? 1 : 0;
    if constexpr (kPicks) {
      *pass.picked = slot;
      pass.picked += any(distance_squared < pass.next_bound) ? 1 : 0;
    }
  }
  asked.picked = pass.picked;
  return static_cast<std::size_t>(next - keys);
}

// The first of two lists is all round.
template <int D, bool kSeam>
HWY_INLINE auto key_writer(const Pass& pass) {
  if (pass.picked != nullptr) return write_keys<D, kSeam, false, true>;
  return pass.cone.all_round ? write_keys<D, kSeam, false, false>
                             : write_keys<D, kSeam, true, false>;
}

HWY_NOINLINE void offer_keys(Shortlist& best, Keys* keys, std::size_t count) {
  for (std::size_t spare = 0; spare < Shortlist::kBatch; ++spare)
    keys[count + spare] = Shortlist::never();
  for (std::size_t first = 0; first < count; first += Shortlist::kBatch) best.offer(keys + first);
}

// Fills the list in the lanes for which the candidates settle it. Returns those with a tie.
HWY_NOINLINE Mask take_nearest(const Shortlist& best, const std::int32_t* candidates, Guess& guess,
                               NearestList& list) {
  const auto key_at = [&](int rank) HWY_ATTR { return hn::BitCast(IntTag(), best[rank]); };
  const auto exists = [](Ints key) HWY_ATTR { return less(ints(-1), key); };
  const int k = list.wanted.k;
  const Ints last = key_at(k - 1) & ints(~kNumberBits);
  const Mask is_tied = exists(last) & equal(last, key_at(k) & ints(~kNumberBits));
  const Mask settled = guess.open & except(exists(last) | (guess.bound >= list.limit()), is_tied);
  Ints count = ints(0);
  for (int rank = 0; rank < k; ++rank) {
    const Mask lanes = settled & exists(key_at(rank));
    if (!any(lanes)) break;
    count = count_where(lanes, count);
    const Ints slots = gather(candidates, only(lanes, key_at(rank) & ints(kNumberBits)));
    list.put(rank, lanes, slots);
  }
  list.count = select(settled, count, list.count);
  list.horizon = select(settled, select(exists(last), from_bits(last), list.last_within_limit()),
                        list.horizon);
  guess.keep(!settled);
  return is_tied;
}

template <int D>
class BlockSearch {
 public:
  // `around` comes first, and may be null.
  HWY_INLINE BlockSearch(const NearestQuery<D>& query, std::size_t home, NearestList* around,
                         NearestList& in_view)
      : query_(query), home_(home), lists_{around, &in_view}, first_(around != nullptr ? 0 : 1) {}

  // Returns Nearest::compared().
  HWY_INLINE std::size_t run() {
    // Hunters and prey search another species' index, which keeps no horizons for them.
    const bool is_own = hn::GetLane(query_.observer.slots) >= 0;
    std::int32_t slots[kLanes];
    store(query_.observer.slots, slots);
    Horizons::Pair* places[kLanes];
    Horizons::Pair nowhere = 0;
    Horizons::Pair pairs[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      Horizons::Pair* const place = is_own ? query_.index.horizons_of(slots[lane]) : nullptr;
      places[lane] = place != nullptr ? place : &nowhere;
      pairs[lane] = *places[lane];
    }
    Ints both = load(pairs);
    if (first_ == 0) start(0, from_bits(shift_left<16>(both)));
    start(1, is_own ? from_bits(both & ints(~0xFFFF)) : spacing_at_home());
    if (is_own && query_.index.has_tree() && !any(less(ints(0), both))) narrow_guesses();
    for (int tries = is_own ? kMostGuesses : 2; tries > 0 && any(widest() > 0.0F); --tries)
      try_guesses();
    for (std::size_t list = first_; list < 2; ++list) find_carefully(list, guesses_[list].open);

    if (first_ == 0) both = shift_right<16>(bits_of(lists_[0]->horizon));
    store((both & ints(0xFFFF)) | (bits_of(lists_[1]->horizon) & ints(~0xFFFF)), pairs);
    for (std::size_t lane = 0; lane < kLanes; ++lane) *places[lane] = pairs[lane];
    return compared_;
  }

 private:
  HWY_INLINE void start(std::size_t list, Floats last) {
    const Floats limit = floats(lists_[list]->limit());
    guesses_[list] = {select(last > 0.0F, min(last * kFirstGuess, limit), limit), limit > 0.0F};
  }

  // Squared, and as a rule enough to hold a bird or two.
  HWY_INLINE Floats spacing_at_home() const {
    const Index& index = query_.index;
    const Box& leaf = index.tree()[index.tree().first_leaf + home_ / index.leaf_size()];
    return squared(vec<D>(leaf.high) - vec<D>(leaf.low)) * 0.25F;
  }

  HWY_INLINE Floats widest() const { return quick_max(guesses_[first_].bound, guesses_[1].bound); }

  HWY_INLINE void try_guesses() {
    // With one to find, the careful search is soon the quicker.
    const std::size_t most_nodes = lists_[first_]->wanted.k == 1 ? kMostNodes / 8 : kMostNodes;
    std::int32_t slots[kMostCandidates + kLanes];
    SlotList candidates(slots);
    const auto list_them = query_.cross_seam ? list_candidates<D, true> : list_candidates<D, false>;
    if (!list_them(query_, home_, widest(), most_nodes, candidates)) {
      narrow_guesses();
      return;
    }
    std::span<const std::int32_t> left(slots, candidates.size());
    std::int32_t picked[kMostCandidates + 1];
    if (first_ == 0 && any(guesses_[0].open)) left = {picked, try_guess(0, left, picked)};
    if (any(guesses_[1].open)) try_guess(1, left, nullptr);
  }

  // Returns the end of what it has picked for the next list.
  HWY_NOINLINE std::int32_t* try_guess(std::size_t list, std::span<const std::int32_t> candidates,
                                       std::int32_t* picked) {
    Guess& guess = guesses_[list];
    Pass pass{guess.bound, guesses_[1].bound, lists_[list]->cone, candidates.data(), picked};
    const auto write = query_.cross_seam ? key_writer<D, true>(pass) : key_writer<D, false>(pass);
    Shortlist best(lists_[list]->wanted.k + 1);
    Keys keys[kKeysAtOnce + Shortlist::kBatch];
    for (std::size_t first = 0; first < candidates.size(); first += kKeysAtOnce) {
      const std::size_t end = std::min(first + kKeysAtOnce, candidates.size());
      offer_keys(best, keys, write(query_, pass, first, end, keys));
    }
    compared_ += candidates.size();
    find_carefully(list, take_nearest(best, candidates.data(), guess, *lists_[list]));
    guess.bound = min(guess.bound * kNextGuess, floats(lists_[list]->limit()));
    return pass.picked;
  }

  // The lane with the widest guess finds its horizon, and that bounds the others' guesses.
  HWY_NOINLINE void narrow_guesses() {
    const Floats bound = widest();
    const int lane = trailing_zeros(lane_bits(bound >= hn::MaxOfLanes(FloatTag(), bound)));
    for (std::size_t list = first_; list < 2; ++list) {
      Guess& guess = guesses_[list];
      find_carefully(list, guess.open & equal(counting_from(0), ints(lane)));
      const float horizon = lane_of(lists_[list]->horizon, static_cast<std::size_t>(lane));
      guess.bound = min(guess.bound, floats(horizon * kFirstGuess));
      find_carefully(list, guess.open & (guess.bound <= 0.0F));  // on one spot, no guess helps
    }
  }

  HWY_INLINE void find_carefully(std::size_t list, Mask lanes) {
    for (std::uint32_t left = lane_bits(lanes); left != 0; left &= left - 1)
      compared_ +=
          find_for_lane(query_, static_cast<std::size_t>(trailing_zeros(left)), *lists_[list]);
    guesses_[list].keep(!lanes);
  }

  Guess guesses_[2];
  const NearestQuery<D>& query_;
  std::size_t home_;
  NearestList* lists_[2];
  std::size_t first_;
  std::size_t compared_ = 0;
};

}  // namespace

template <int D>
Nearest<D>::Nearest(const Index& index, const Observer<D>& observer, std::size_t home,
                    Wanted around, Wanted in_view, const Cone& cone)
    : query_{observer, index,
             // Lanes without a slot hunt or flee these birds, and see those on perches too.
             hn::GetLane(observer.slots) < 0 ? index.birds().column(0) : index.seen_xs(),
             near_seam(index.arena(), observer.position, std::max(around.radius, in_view.radius))},
      around_(around, {}),
      in_view_(in_view, cone),
      one_list_(cone.all_round && around.k == in_view.k && around.radius == in_view.radius) {
  if (index.birds().size() == 0) return;
  const bool has_two = !one_list_ && around.radius > 0;
  compared_ = BlockSearch<D>(query_, home, has_two ? &around_ : nullptr, in_view_).run();
}

template class Nearest<2>;
template class Nearest<3>;

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
