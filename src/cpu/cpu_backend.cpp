#include "cpu/cpu_backend.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cpu/company_index.hpp"
#include "rules/claims.hpp"

namespace volery::core {
namespace {

// Below this many birds, waking a thread costs more than it saves.
constexpr std::size_t kWorthThreads = 1024;
constexpr std::size_t kTasksPerThread = 16;  // evens out dense and empty stretches
constexpr std::size_t kSmallestTask = 256;
constexpr std::size_t kFilledAtOnce = 32768;  // slots of an index, in one part of a step
static_assert(kFilledAtOnce % Grid::kChunk == 0);

struct OnOneThread {
  static void raise(std::uint32_t* highest, std::uint32_t own) {
    *highest = std::max(*highest, own);
  }
  static std::uint32_t count_up(std::uint32_t* count) { return (*count)++; }
  static std::uint32_t trade(std::uint32_t* held, std::uint32_t own) {
    return std::exchange(*held, own);
  }
};

class CpuBackend final : public Backend {
 public:
  CpuBackend(const SimdTarget& simd, const ParallelFor& parallel, const std::atomic<bool>* stop)
      : simd_(simd), parallel_(parallel), stop_(stop) {}

  Result<std::size_t> step(std::span<const StepInputs> inputs, std::span<Flock> flocks,
                           Outcome* outcomes) override {
    StepProgress progress;
    VOLERY_TRY(gather_claims(inputs.front(), flocks));
    for (const StepInputs& species : inputs) {
      Flock& flock = flocks[species.species_number];
      flock.index.build(flock.birds, species.index_request(), simd_, parallel_);
    }
    for (const StepInputs& species : inputs) index_company(species, flocks, simd_, parallel_);
    fly(inputs, flocks, outcomes, SIZE_MAX, progress,
        [&](std::size_t species) -> Birds& { return flocks[species].birds; });
    for (Flock& flock : flocks) flock.index.follow_step();
    const Status status = status_of(progress);
    if (status.ok()) return std::size_t{progress.outcome_count};
    // The index still holds the state before the step.
    for (Flock& flock : flocks) flock.birds.copy_from(flock.index.birds());
    return status.error();
  }

  // It flies into spare birds, and trades them for the flocks' at the end.
  Status step_part(std::span<const StepInputs> inputs, std::span<Flock> flocks, Outcome* outcomes,
                   std::size_t birds, StepProgress& progress) override {
    if (progress.indexed_species == 0 && !progress.filled_slots)
      VOLERY_TRY(gather_claims(inputs.front(), flocks));
    while (progress.indexed_species < inputs.size()) {
      const std::size_t species = progress.indexed_species;
      VOLERY_TRY(index_part(inputs[species], flocks, progress));
      if (flocks[species].birds.size() > birds) return {};
    }
    while (progress.indexed_companies < inputs.size()) {
      const std::size_t species = progress.indexed_companies++;
      index_company(inputs[species], flocks, simd_, parallel_);
      if (flocks[species].company.birds.size() > birds) return {};
    }
    fly(inputs, flocks, outcomes, birds, progress,
        [&](std::size_t species) -> Birds& { return spare_[species]; });
    VOLERY_TRY(status_of(progress));
    for (std::size_t species = 0; progress.is_finished && species < flocks.size(); ++species) {
      std::swap(spare_[species], flocks[species].birds);
      flocks[species].index.follow_step();
    }
    return {};
  }

 private:
  Status status_of(const StepProgress& progress) const {
    if (stop_ != nullptr && *stop_) return failure("interrupted");
    return progress.rule_faults > 0 ? rule_failed() : Status{};
  }

  Status gather_claims(const StepInputs& inputs, std::span<Flock> flocks) {
    PerchesView perches = inputs.perches;
    if (perches.empty()) return {};
    std::size_t birds = 0;
    for (const Flock& flock : flocks) birds += flock.capacity;
    if (!claim_numbers_.reserve(perches.claim_numbers()) || !calls_.reserve(birds))
      return failure("there is not enough memory for the perches");
    std::fill_n(claim_numbers_.data(), perches.claim_numbers(), 0);
    perches.claims = claims_ = perches.claims_in(claim_numbers_.data(), calls_.data());
    for (Flock& flock : flocks) {
      const BirdsView view = flock.birds.view();
      for (std::size_t slot = 0; slot < view.size(); ++slot)
        perching::enter_claim<OnOneThread>(perches, inputs.arena, view, slot);
    }
    return {};
  }

  Status index_part(const StepInputs& species, std::span<Flock> flocks, StepProgress& progress) {
    Flock& flock = flocks[species.species_number];
    if (!progress.filled_slots) {
      spare_.resize(flocks.size());
      Birds& spare = spare_[species.species_number];
      spare.resize(0);
      if (!spare.reserve(flock.capacity, flock.birds.layout()))
        return failure("there is not enough memory for a step of so many birds");
      spare.shape_like(flock.birds);
      flock.index.find_order(flock.birds, species.index_request(), simd_, parallel_);
      progress.filled_slots = 0;
      return {};
    }
    const std::uint32_t begin = *progress.filled_slots;
    const auto end =
        static_cast<std::uint32_t>(std::min(begin + kFilledAtOnce, flock.birds.size()));
    flock.index.fill(flock.birds, species.index_request(), {begin, end}, parallel_);
    progress.filled_slots = end;
    if (end < flock.birds.size()) return {};
    progress.filled_slots.reset();
    ++progress.indexed_species;
    return {};
  }

  // Flies the next `birds`, rounded up to whole vectors, into next_of(species).
  template <class NextOf>
  void fly(std::span<const StepInputs> inputs, std::span<const Flock> flocks, Outcome* outcomes,
           std::size_t birds, StepProgress& progress, NextOf next_of) const {
    for (; progress.species < inputs.size(); ++progress.species, progress.slot = 0) {
      Birds& next = next_of(progress.species);
      Step of_species{inputs[progress.species], flocks[progress.species].index, flocks};
      of_species.next = next.view();
      of_species.outcomes = {outcomes, &progress.outcome_count};
      of_species.rule.faults = &progress.rule_faults;
      of_species.perches.claims = claims_;
      of_species.stop = stop_;
      const std::size_t left = next.size() - progress.slot;
      const std::size_t count = std::min(left, padded(std::min(birds, left)));
      fly_on_threads(of_species, progress.slot, count);
      progress.slot += count;
      if (count < left) return;
      birds -= std::min(birds, count);
      next.pad();
    }
    progress.is_finished = true;
  }

  void fly_on_threads(const Step& of_species, std::size_t first, std::size_t count) const {
    const std::size_t task_size =
        count < kWorthThreads
            ? kWorthThreads
            : std::max(kSmallestTask, padded(count / (parallel_.threads * kTasksPerThread)));
    parallel_((count + task_size - 1) / task_size, [&](std::size_t task) {
      fly_slots(simd_, of_species,
                {static_cast<std::uint32_t>(first + task * task_size),
                 static_cast<std::uint32_t>(first + std::min(count, (task + 1) * task_size))});
    });
  }

  SimdTarget simd_;
  ParallelFor parallel_;
  const std::atomic<bool>* stop_;
  std::vector<Birds> spare_;  // of each species, once a step is taken in parts

  Claims claims_;  // points into these two
  Buffer<std::uint32_t> claim_numbers_;
  Buffer<AlarmCall> calls_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const SimdTarget& simd, const ParallelFor& parallel,
                                          const std::atomic<bool>* stop) {
  return std::make_unique<CpuBackend>(simd, parallel, stop);
}

}  // namespace volery::core
