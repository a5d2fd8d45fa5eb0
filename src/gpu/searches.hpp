// What space/searches-inl.hpp and rules/step.hpp are to the CPU. It comes before the rules.
#pragma once

#define VOLERY_OWN_SEARCHES

#include "gpu/nearest.hpp"
#include "rules/step_inputs.hpp"
#include "space/sums-inl.hpp"

namespace volery::core::HWY_NAMESPACE {

struct Step : StepInputs {
  static constexpr Probe* probe = nullptr;  // birds are inspected on the CPU

  Index index;
  const Index* indexes = nullptr;  // of all species, if any is sought
  float* influences = nullptr;     // if it has any, a column for each of their numbers
  Index company_index{};           // the same as `index`, unless it has slots there
  const std::int32_t* slots_in_company = nullptr;

  static constexpr bool is_given_up() { return false; }  // the host stops between kernels
  constexpr const Index& index_of(int other_species) const { return indexes[other_species]; }
  constexpr const Index& company() const { return company_index; }
  constexpr const std::int32_t* company_slots() const { return slots_in_company; }
};

// As in space/within-inl.hpp.
template <int D, class Sums>
HWY_INLINE void add_birds_within(const Index& index, float radius, const Block<D>& block,
                                 std::size_t slot, Sums& sums) {
  const bool cross_seam = near_seam(index.world, block.position, radius);
  const float bound = radius * radius;
  std::uint32_t terms = 0;
  LeafBatch batch;
  AnyRuns<D> runs(index, block.position, slot, cross_seam, true, batch);
  for (SlotRun run{}; runs.next(bound, run);) {
    for (std::uint32_t other = run.begin; other < run.end; ++other) {
      Vec<D> offset = position_in<D>(index.records, other) - block.position;
      if (cross_seam) offset = shortest(offset, index.world.size);
      if (any(squared(offset) > bound)) continue;
      sums.add(other, offset);
      if (++terms < kTermsPerCarry) continue;
      sums.carry();
      terms = 0;
    }
  }
}

template <int D, bool kSeam, bool kCone>
class RunSums {
 public:
  static constexpr std::uint32_t kLongestRun = 32;  // a bit for each bird

  HWY_INLINE RunSums(const Index& index, const Sight& sight, const Block<D>& block)
      : index_(index),
        sight_(sight),
        observer_(observer_of(block, kCone ? sight.cone : Cone{})),
        view_(index, floats(sight.view_radius)),
        push_(sight.near_radius) {}

  // The main loop marks near birds in a word, and a second one takes their roots and divisions.
  HWY_INLINE void add(std::uint32_t begin, std::uint32_t length) {
    terms_ += length;
    if (terms_ > kTermsPerCarry) {
      view_.carry();
      push_.carry();
      terms_ = length;
    }
    const Record* const records = index_.records + begin;
    // Stepping these takes fewer instructions than indexing them.
    const Record* record = records;
    const RecordTail* tails = D == 3 ? index_.tails + begin : nullptr;
    std::uint32_t too_near = 0;
    VOLERY_UNROLL_BY(2)
    for (std::uint32_t place = 0, bit = 1; place < length; ++place, bit *= 2, tails += D - 2) {
      const Record other = read_whole(record++);
      const Vec<D> offset = offset_to(other);
      const Floats distance_squared = squared(offset);
      if (any(distance_squared < sight_.near_radius * sight_.near_radius)) too_near |= bit;
      if (!sees(offset, distance_squared)) continue;
      if constexpr (D == 2) {
        view_.add({true}, offset, {ints(other.words[2]), ints(other.words[3])});
      } else {
        const RecordTail tail = read_whole(tails);
        view_.add({true}, offset, {ints(other.words[3]), ints(tail.words[0]), ints(tail.words[1])});
      }
    }
    for (; too_near != 0; too_near &= too_near - 1) {
      const Vec<D> offset = offset_to(read_whole(records + trailing_zeros(too_near)));
      push_.add({true}, offset, squared(offset));
    }
  }

  HWY_INLINE NeighborSums<D> total(const Block<D>& block, std::size_t slot) {
    view_.leave_out_self({sight_.view_radius * sight_.view_radius > 0}, block, slot);
    push_.leave_out_self();
    return view_.total(index_, push_.total(block.ids));
  }

 private:
  HWY_INLINE Vec<D> offset_to(const Record& other) const {
    const Vec<D> offset = position_in<D>(other) - observer_.position;
    return kSeam ? shortest(offset, index_.world.size) : offset;
  }

  HWY_INLINE bool sees(const Vec<D>& offset, Floats distance_squared) const {
    if (any(distance_squared >= sight_.view_radius * sight_.view_radius)) return false;
    return !kCone || sight_.cone.all_round ||
           any(observer_.sees(sight_.cone, offset, distance_squared));
  }

  const Index& index_;
  Sight sight_;
  Observer<D> observer_;
  ViewSums<D> view_;
  PushSum<D> push_;
  std::uint32_t terms_ = 0;
};

template <int D, bool kSeam, bool kCone, class Runs>
HWY_INLINE NeighborSums<D> sum_runs(const Index& index, const Sight& sight, const Block<D>& block,
                                    std::size_t slot, Runs runs) {
  RunSums<D, kSeam, kCone> sums(index, sight, block);
  constexpr std::uint32_t kMost = RunSums<D, kSeam, kCone>::kLongestRun;
  for (SlotRun run{}; runs.next(sight.reach() * sight.reach(), run);) {
    for (std::uint32_t begin = run.begin; begin < run.end; begin += kMost)
      sums.add(begin, run.end - begin < kMost ? run.end - begin : kMost);
  }
  return sums.total(block, slot);
}

// Threads that run in step take the same branch, or each branch would wait for the other.
template <int D>
HWY_INLINE bool crosses_seam(const Index& index, const Sight& sight, const Block<D>& block) {
  return index.world.wraps() &&
         nearby_threads_any(near_seam(index.world, block.position, sight.reach()));
}

// Any case, at the cost of some needless tests.
template <int D>
HWY_NOINLINE NeighborSums<D> sum_any_runs(const Index& index, const Sight& sight,
                                          std::size_t slot) {
  const Block<D> block = load_block<D>(index.sorted, slot);
  LeafBatch batch;
  const auto runs = [&](bool cross_seam) {
    return AnyRuns<D>(index, block.position, slot, cross_seam, true, batch);
  };
  return crosses_seam(index, sight, block)
             ? sum_runs<D, true, true>(index, sight, block, slot, runs(true))
             : sum_runs<D, false, true>(index, sight, block, slot, runs(false));
}

template <int D>
VOLERY_DEVICE NeighborSums<D> sum_in_view(const Index& index, const Sight& sight,
                                          const Block<D>& block, std::size_t slot) {
  if (!index.grid.exists() || !sight.cone.all_round) return sum_any_runs<D>(index, sight, slot);
  const GridRuns<D> runs(index, block.position);
  return crosses_seam(index, sight, block)
             ? sum_runs<D, true, false>(index, sight, block, slot, runs)
             : sum_runs<D, false, false>(index, sight, block, slot, runs);
}

}  // namespace volery::core::HWY_NAMESPACE
