// Reading, writing and looking into tracks.
#include "job.hpp"
#include "track_state.hpp"
#include "tracks/npy_writer.hpp"
#include "tracks/track_recorder.hpp"
#include "tracks/track_report.hpp"

namespace volery::core {
namespace {

TrackOptions track_options_of(Job& job, const NamedArguments& given) {
  TrackOptions options{.columns = given.get<std::map<std::string, std::string>>("columns"),
                       .decimal_mark = given.find<char>("decimal_mark"),
                       .fps = given.find<double>("fps"),
                       .scale = given.find<double>("scale").value_or(1),
                       .smooth = given.find<std::size_t>("smooth").value_or(1),
                       .wrap_size = given.find<Point>("wrap_size"),
                       .part = given.find<std::string>("part"),
                       .likelihood = given.find<double>("likelihood"),
                       .day_first = given.find<bool>("day_first")};
  options.should_stop = [&job] { return job.is_stopped(); };
  return options;
}

std::vector<Tracks> read_track_files(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const TrackOptions options = track_options_of(job, given);
  const auto paths = given.get<std::vector<std::string>>("paths");
  return *job.run([&] { return read_tracks(paths, options); });
}

Tracks read_track_array(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const TrackOptions options = track_options_of(job, given);
  const BufferView<float> positions(arguments["positions"]);
  const BufferView<float> velocities(arguments["velocities"]);
  const auto [frames, animals, axes] = given.get<std::array<std::size_t, 3>>("shape");
  const TrackArray array{"positions", frames,    animals, static_cast<int>(axes),
                         positions,   velocities};
  return *job.run([&] { return tracks_from_array(array, options); });
}

void save_tracks(Job& job, const py::dict& arguments) {
  const NamedArguments given(arguments);
  const Tracks tracks = *given.find<Tracks>("tracks");
  OutputSet outputs = given.outputs({{"--output", {".csv", ".npy"}}});
  job.perform([&]() -> Status {
    const Result<bool> is_array = names_array(*outputs.target("--output"));
    VOLERY_TRY(is_array);
    VOLERY_TRY(outputs.open());
    OutputFile& file = *outputs.file("--output");
    VOLERY_TRY(*is_array ? write_tracks_array(file, tracks) : write_tracks_table(file, tracks));
    return outputs.commit();
  });
}

// A row for each animal in each frame that has it.
py::dict rows_of_tracks(const Tracks& tracks) {
  std::vector<std::int64_t> steps, counts;
  std::vector<double> times;
  const BirdList rows = without_gil([&] {
    BirdList all;
    TrackFrame frame;
    const auto append = [](auto& to, const auto& from) {
      to.insert(to.end(), from.begin(), from.end());
    };
    for (std::size_t number = 0; number < tracks.frame_count(); ++number) {
      tracks.read(number, frame);
      frame.mark_unknown_velocities();
      steps.push_back(frame.step);
      times.push_back(frame.time);
      counts.push_back(std::ssize(frame.birds.ids));
      append(all.ids, frame.birds.ids);
      append(all.species, frame.birds.species);
      append(all.positions, frame.birds.positions);
      append(all.velocities, frame.birds.velocities);
    }
    all.species_names = frame.birds.species_names;
    return all;
  });
  using py::literals::operator""_a;
  return py::dict("steps"_a = copy_of(steps), "times"_a = copy_of(times),
                  "counts"_a = copy_of(counts), "ids"_a = copy_of(rows.ids),
                  "species"_a = copy_of(rows.species), "positions"_a = copy_of(rows.positions),
                  "velocities"_a = copy_of(rows.velocities),
                  "species_names"_a = texts_of(rows.species_names));
}

}  // namespace

void bind_tracks(py::module_& module) {
  py::class_<Tracks>(module, "Tracks", py::module_local())
      .def("dimensions", &Tracks::dimensions)
      .def("animal_count", &Tracks::animal_count)
      .def("frame_count", &Tracks::frame_count)
      .def("gap_count", &Tracks::gap_count)
      .def("is_timed", &Tracks::is_timed)
      .def("length_unit", &Tracks::length_unit)
      .def("name", [](const Tracks& self) { return text_of(self.name()); })
      .def("summary", [](const Tracks& self) { return text_of(self.summary()); })
      .def("notes", [](const Tracks& self) { return texts_of(self.notes()); })
      .def("timing_note", [](const Tracks& self) { return text_of(timing_note(self)); })
      .def("ids", [](const Tracks& self) { return copy_of(self.ids()); })
      .def("animal_name",
           [](const Tracks& self, std::uint32_t id) { return text_of(self.animal_name(id)); })
      .def("rows", rows_of_tracks)
      .def("state", state_of);
  module.def("tracks_from_state", tracks_from_state);
  module.def("read_track_files", read_track_files);
  module.def("read_track_array", read_track_array);
  module.def("save_tracks", save_tracks);
}

}  // namespace volery::core
