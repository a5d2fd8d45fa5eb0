#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "files/note_sink.hpp"
#include "study/runners.hpp"
#include "study/sweep_result.hpp"

namespace volery::core {

struct SweepOptions {
  std::size_t threads = 0;  // 0: all cores
  bool uses_gpu = false;    // then each thread keeps one run going on it
  RunnerFactory make_runners = make_thread_runners;
  std::function<void()> on_start{};  // called first, before any file is touched
  // Finished runs are kept in a journal beside this file, so that the same sweep can resume.
  std::optional<std::filesystem::path> journal_beside{};
  // Stores the result. The journal is removed only after this has succeeded.
  std::function<Status(const SweepResult&)> save{};
  // Gets the share of the work that is done. If it returns false, the sweep fails as interrupted.
  std::function<bool(double)> keep_going{};
  NoteSink on_note{};
};

// The result does not depend on the options. `plan` is what plan_sweep() gave for this sweep.
Result<SweepResult> run_sweep(Sweep sweep, SweepPlan plan, const SweepOptions& options = {});

}  // namespace volery::core
