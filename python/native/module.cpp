// volery._native. The package around it checks each array's type and shape, and holds each
// world's lock.
#include <cstdint>
#include <string>

#include "api/handle.hpp"
#include "array_measures.hpp"
#include "conversions.hpp"
#include "files/text_reader.hpp"
#include "job.hpp"
#include "scene/built_in.hpp"

namespace volery::core {
namespace {

void bind_functions(py::module_& module) {
  module.def("scene_names", [] {
    py::list names;
    for (const BuiltInScene& scene : built_in_scenes()) names.append(scene.name);
    return names;
  });
  module.def("built_in_scene",
             [](const std::string& name) { return value_of(find_built_in_scene(name)).toml; });
  module.def("read_scene_file", [](const std::string& path) {
    return value_of(without_gil([&] { return read_scene_text(path); }));
  });
  module.def("measure", [](int dimensions, const py::object& given_positions,
                           const py::object& given_velocities, const py::dict& given_settings) {
    const BufferView<double> positions(given_positions);
    const BufferView<double> velocities(given_velocities);
    const std::vector<Setting> settings = to_settings(given_settings);
    return dict_of(value_of(
        without_gil([&] { return measure_arrays(dimensions, positions, velocities, settings); })));
  });
}

}  // namespace

// Each world has its own lock. Free-threaded Python needs pybind11 2.13, which brought this option.
#ifdef Py_GIL_DISABLED
PYBIND11_MODULE(_native, module, py::mod_gil_not_used()) {
#else
PYBIND11_MODULE(_native, module) {
#endif
  module.attr("VERSION") = volery_version();
  module.attr("ARITHMETIC") = kArithmetic;
  module.attr("STEPS_BETWEEN_NOTES") = kStepsBetweenNotes;
  module.attr("MAX_THREADS") = kMaxThreads;
  py::list outcome_names;
  for (const std::string_view name : kOutcomeNames) outcome_names.append(name);
  module.attr("OUTCOME_NAMES") = outcome_names;
  py::list state_names;
  for (std::uint32_t state = 0; volery_state_name(state) != nullptr; ++state)
    state_names.append(volery_state_name(state));
  module.attr("STATE_NAMES") = state_names;
  bind_world(module);
  bind_functions(module);
  bind_job(module);
  bind_tracks(module);
  bind_analyses(module);
  bind_studies(module);
}

}  // namespace volery::core
