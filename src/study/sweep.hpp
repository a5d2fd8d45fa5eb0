// Every combination of some keys' values, times seeds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "study/scene_source.hpp"
#include "study/trial.hpp"
#include "study/variation.hpp"

namespace volery::core {

// Runs are numbered as in nested loops: the first key outermost, the seeds innermost.
struct Sweep {
  SceneSource scene;
  std::vector<Variation> variations{};
  std::size_t seeds = 1;
  Sampling sampling{};

  // Refuses a key that cannot be varied, and what would pass the limit of runs.
  Status vary(std::string_view assignment);
  Status vary(Variation variation);  // which has at least one value

  std::size_t combinations() const;
  std::size_t runs() const { return combinations() * seeds; }
  // One for each variation.
  std::vector<Setting> settings_of(std::size_t combination) const;
  // With its first seed.
  Result<Script> script_of(std::size_t combination) const;
  // The error, with the combination that it came from.
  Error about(std::size_t combination, const Error& error) const;
};

// What is known of a sweep once every combination has been set up.
struct SweepPlan {
  std::vector<std::string_view> measures;
  std::vector<double> work;  // birds times steps, of a run of each combination
  std::int64_t first_seed = 0;
  std::size_t max_concurrent = 0;    // how many worlds fit in memory
  std::uint64_t fingerprint = 0;     // of all that decides the runs' records
  std::vector<std::string> notes{};  // of each cause, for the first combination that starts with it
};

// Refuses the sweep if any of its runs could not start.
Result<SweepPlan> plan_sweep(const Sweep& sweep, Runtime runtime);

}  // namespace volery::core
