#include "job.hpp"

#include "plots/plot_files.hpp"
#include "world/device.hpp"

namespace volery::core {

Result<Runtime> Job::runtime(const DefaultRuntime& host, const std::string& device) const {
  const Result<StepDevice> found = find_device(device);
  VOLERY_TRY(found);
  Runtime runtime = host.runtime();
  runtime.device = *found;
  runtime.stop = &stop_;
  return runtime;
}

std::optional<SceneSource> NamedArguments::scene() const {
  const std::optional<std::string> toml = find<std::string>("toml");
  if (!toml) return std::nullopt;
  return SceneSource{get<std::string>("source"), *toml, settings()};
}

PlotStyle NamedArguments::style() const {
  return {.title = find<std::string>("title"),
          .labels = get<std::vector<std::pair<std::string, std::string>>>("labels"),
          .log_axes = get<std::vector<std::string>>("log"),
          .width = find<double>("width"),
          .font = get<std::string>("font")};
}

MapOptions NamedArguments::map_options() const {
  MapOptions options{.reach = find<double>("reach"),
                     .cells = find<std::size_t>("cells"),
                     .rest_speed = find<double>("rest_speed"),
                     .is_y_up = get<bool>("y_up")};
  options.is_mirrored = get<bool>("mirror");
  options.min_samples = find<std::size_t>("min_samples").value_or(options.min_samples);
  return options;
}

OutputSet NamedArguments::outputs(const std::vector<OutputOption>& options) const {
  std::vector<UsedFile> inputs;
  for (const std::string& path : get<std::vector<std::string>>("inputs")) {
    inputs.push_back({"an input", path});
  }
  OutputSet outputs;
  for (const OutputOption& option : options) {
    const std::optional<std::string> name = find<std::string>(option.name.c_str());
    if (!name) continue;
    if (option.name == "--plot") check(check_plot_file(*name, option.name));
    check(outputs.add(option, *name, inputs));
  }
  return outputs;
}

void bind_job(py::module_& module) {
  py::class_<Job>(module, "Job", py::module_local())
      .def(py::init())
      .def("stop", &Job::stop)
      .def("share_done", &Job::share_done)
      .def("take_notes", [](Job& self) { return texts_of(self.take_notes()); });
}

}  // namespace volery::core
