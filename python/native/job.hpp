// One long call. It runs on a thread of its own, while the caller's watches it and hears Ctrl-C.
#pragma once

#include <pybind11/stl.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/default_runtime.hpp"
#include "base/float_mode.hpp"
#include "conversions.hpp"
#include "files/output_set.hpp"
#include "maps/maps.hpp"
#include "plots/plot_style.hpp"
#include "study/scene_source.hpp"

namespace volery::core {

class Job {
 public:
  // These three are for the watching thread.
  void stop() { stop_ = true; }
  double share_done() const { return share_; }
  std::vector<std::string> take_notes() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notes_, {});
  }

  bool is_stopped() const { return stop_; }
  // Returns whether to go on.
  bool report(double share) {
    share_ = share;
    return !stop_;
  }
  NoteSink note_sink() {
    return [this](const std::string& note) {
      const std::scoped_lock lock(mutex_);
      notes_.push_back(note);
    };
  }
  Result<Runtime> runtime(const DefaultRuntime& host, const std::string& device = "cpu") const;

  // Does the work without the GIL, and raises its error.
  template <class Work>
  auto run(Work work) {
    auto result = without_gil([&] {
      const StandardFloatMode mode;
      return work();
    });
    if (!result.ok()) raise(result.error());
    return result;
  }
  // For work that gives only a Status.
  template <class Work>
  void perform(Work work) {
    check(run(work));
  }

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<double> share_ = 0;
  std::mutex mutex_;
  std::vector<std::string> notes_;
};

// A call's arguments by name, whose types and ranges the package has checked. Needs the GIL.
class NamedArguments {
 public:
  explicit NamedArguments(py::dict values) : values_(std::move(values)) {}

  // None if it is None or was left out.
  template <class T>
  std::optional<T> find(const char* name) const {
    if (!values_.contains(name) || values_[name].is_none()) return std::nullopt;
    return values_[name].cast<T>();
  }
  template <class T>
  T get(const char* name) const {
    return find<T>(name).value_or(T{});
  }

  std::vector<Setting> settings() const { return to_settings(get<py::dict>("settings")); }
  std::optional<SceneSource> scene() const;
  PlotStyle style() const;
  MapOptions map_options() const;
  // Each option's file goes by its name, such as "--plot". None may replace one of "inputs".
  OutputSet outputs(const std::vector<OutputOption>& options) const;

 private:
  py::dict values_;
};

// A column of a table, which the package turns into an array.
template <class Rows, class Cell>
py::bytearray column_of(const Rows& rows, Cell cell) {
  std::vector<double> numbers;
  for (const auto& row : rows) numbers.push_back(static_cast<double>(std::invoke(cell, row)));
  return copy_of(numbers);
}

void bind_world(py::module_& module);
void bind_job(py::module_& module);
void bind_tracks(py::module_& module);
void bind_analyses(py::module_& module);
void bind_studies(py::module_& module);

}  // namespace volery::core
