// Making, changing and reading a world.
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "api/handle.hpp"
#include "assets/disk_files.hpp"
#include "base/float_mode.hpp"
#include "conversions.hpp"
#include "job.hpp"
#include "scene/glide_text.hpp"
#include "scene/sections.hpp"
#include "scene/text.hpp"
#include "tracks/track_measures.hpp"
#include "tracks/track_recorder.hpp"
#include "tracks/track_start.hpp"
#include "world_page.hpp"

namespace volery::core {
namespace {

// Python answers Ctrl-C only between two calls, and may take 5 ms to hand the GIL back after each.
constexpr std::chrono::milliseconds kTimeSlice{50};

class Handle {
 public:
  // `open` takes the options and the place for the handle.
  template <class Open>
  Handle(const py::dict& host, Open open) {
    const NamedArguments given(host);
    const auto device = given.get<std::string>("device");
    const std::optional<std::string> simd = given.find<std::string>("simd");
    volery_options options{};
    options.size = sizeof options;
    options.threads = given.get<std::size_t>("threads");
    options.simd = simd ? c_name(*simd) : nullptr;
    options.max_take_bytes = given.get<std::size_t>("max_take_bytes");
    options.device = device.c_str();
    volery_world* made = nullptr;
    check(without_gil([&] { return open(&options, &made); }));
    world_.reset(made);
  }

  volery_world* get() const { return world_.get(); }
  HostedWorld& hosted() const { return *find_world(get()); }
  const World& world() const { return hosted().world(); }

  // The names of files are relative to it. Empty if the scene came from none.
  std::filesystem::path scene_file;

 private:
  struct Destroy {
    void operator()(volery_world* world) const { volery_destroy(world); }
  };

  std::unique_ptr<volery_world, Destroy> world_;
};

// With tracks, the birds start as in one of their frames, and `notes` gains what was decided.
Handle from_toml(const std::string& toml, const std::string& source, const py::dict& given,
                 const py::dict& host, const Tracks* tracks, std::size_t frame, py::list notes) {
  const std::vector<Setting> settings = to_settings(given);
  Result<StartingBirds> start = StartingBirds{};
  Handle handle(host, [&](const volery_options* options, volery_world** world) -> Status {
    const StandardFloatMode mode;
    DiskFiles files(source);
    Result<Script> script = read_script(toml, source, settings, &files);
    VOLERY_TRY(script);
    if (tracks == nullptr) return open_world(std::move(*script), options, world);
    const Result<Tracks> placed = tracks_in_scene(*tracks, script->scene);
    VOLERY_TRY(placed);
    start = starting_birds(*placed, frame, script->scene.dt);
    VOLERY_TRY(start);
    script->birds = std::move(start->birds);
    const Status opened = open_world(std::move(*script), options, world);
    return opened.ok() ? opened : start->lines.locate(opened.error());
  });
  if (tracks != nullptr) notes += texts_of(std::span(start->notes).subspan(tracks->notes().size()));
  if (std::error_code ignored; std::filesystem::is_regular_file(source, ignored))
    handle.scene_file = std::filesystem::absolute(source, ignored);
  return handle;
}

Handle from_snapshot(const py::buffer& snapshot, const py::dict& host) {
  const BufferView<std::byte> bytes(snapshot);
  return {host, [&](const volery_options* options, volery_world** world) {
            return volery_create_from_snapshot(bytes.data(), bytes.size(), options, world);
          }};
}

// Keeps a world's first state, and each so many steps after it.
class Recorder {
 public:
  Recorder(const Handle& handle, std::int64_t steps, std::int64_t every) : every_(every) {
    const World& world = handle.world();
    const std::int64_t frames = steps / every + 1;
    check(TrackRecorder::check_room(world, static_cast<double>(frames)));
    check(without_gil([&] {
      const StandardFloatMode mode;
      return world.rehearse(steps);
    }));
    check(see(handle.hosted()));
  }

  Status see(HostedWorld& hosted) {
    return seen_++ % every_ == 0 ? tracks_.add(hosted.world(), hosted.birds()) : Status{};
  }
  Tracks finish() {
    return value_of(without_gil([&] { return tracks_.finish(); }));
  }

 private:
  TrackRecorder tracks_{"flight"};
  std::int64_t every_;
  std::int64_t seen_ = 0;
};

// Steps for up to one time slice, and returns how many steps it took.
std::int64_t step_slice(const Handle& self, std::int64_t max_steps, Recorder* recorder) {
  std::int64_t taken = 0;
  check(without_gil([&]() -> Status {
    const auto end = std::chrono::steady_clock::now() + kTimeSlice;
    HostedWorld& hosted = self.hosted();
    do {
      VOLERY_TRY(hosted.step(max_steps - taken));
      if (recorder != nullptr) VOLERY_TRY(recorder->see(hosted));
    } while (++taken < max_steps && std::chrono::steady_clock::now() < end);
    return {};
  }));
  return taken;
}

void bind_changes(py::class_<Handle>& handle) {
  handle.def("step_slice", step_slice);
  handle.def("begin_steps", [](const Handle& self, std::int64_t steps) {
    check(self.world().check_steps(steps));
    self.hosted().outcomes.clear();
  });
  handle.def("set", [](const Handle& self, const py::dict& given, double over,
                       const std::string& ease_name) {
    const StandardFloatMode mode;
    const Ease ease = value_of(read_ease({ease_name}));
    over = value_of(read_seconds("over", {over}));
    std::vector<Setting> settings = to_settings(given);
    check(DiskFiles(self.scene_file).cook(settings, 0, &self.world().scene()));
    check(self.hosted().world_to_change().apply(
        {.set = std::move(settings), .over = over, .ease = ease}));
  });
  handle.def("remove", [](const Handle& self, const std::string& name) {
    check(volery_remove(self.get(), c_name(name)));
  });
  handle.def("move", [](const Handle& self, const std::string& name, const py::object& position) {
    check(volery_move(self.get(), c_name(name), BufferView<float>(position).data()));
  });
  handle.def("set_birds", [](const Handle& self, std::size_t count, const py::object& positions,
                             const py::object& velocities) {
    check(volery_set_birds(self.get(), count, BufferView<float>(positions).data(),
                           BufferView<float>(velocities).data()));
  });
  handle.def("add_birds", [](const Handle& self, const std::string& species, std::size_t count,
                             const py::object& positions, const py::object& velocities) {
    std::uint32_t first_id = 0;
    check(volery_add_birds(self.get(), c_name(species), count, BufferView<float>(positions).data(),
                           BufferView<float>(velocities).data(), &first_id));
    return first_id;
  });
  handle.def("remove_birds", [](const Handle& self, std::size_t count, const py::object& ids) {
    check(volery_remove_birds(self.get(), count, BufferView<std::uint32_t>(ids).data()));
  });
  handle.def("place_birds", [](const Handle& self, std::size_t count, const py::object& ids,
                               const py::object& positions, const py::object& velocities) {
    check(volery_place_birds(self.get(), count, BufferView<std::uint32_t>(ids).data(),
                             BufferView<float>(positions).data(),
                             BufferView<float>(velocities).data()));
  });
  handle.def("steer", [](const Handle& self, std::size_t count, const py::object& ids,
                         const py::object& forces) {
    check(volery_steer(self.get(), count, BufferView<std::uint32_t>(ids).data(),
                       BufferView<float>(forces).data()));
  });
  handle.def("restore", [](const Handle& self, const py::buffer& snapshot) {
    const BufferView<std::byte> bytes(snapshot);
    check(without_gil([&] { return volery_restore(self.get(), bytes.data(), bytes.size()); }));
  });
}

py::object get(const Handle& self, const std::string& key) {
  const Scene& scene = self.world().scene();
  const std::optional<Value> value = value_of(find_value(scene, key));
  if (!value) return py::none();
  const py::object plain = from_value(*value);
  return key_at(scene, *parse_address(key))->type == KeyType::whole ? py::object(py::int_(plain))
                                                                    : plain;
}

void bind_reads(py::class_<Handle>& handle) {
  handle.def("get", get);
  handle.def("bird_count", [](const Handle& self) { return self.world().bird_count(); });
  handle.def("dimensions", [](const Handle& self) { return self.world().scene().dimensions(); });
  handle.def("arithmetic", [](const Handle& self) { return self.world().scene().arithmetic; });
  handle.def("steps_taken", [](const Handle& self) { return self.world().steps_taken(); });
  handle.def("seconds", [](const Handle& self) { return self.world().seconds(); });
  handle.def("hash", [](const Handle& self) { return self.world().hash(); });
  handle.def("size", [](const Handle& self) {
    Point size{};
    check(volery_world_size(self.get(), size.data()));
    return py::make_tuple(size[0], size[1], size[2]);
  });
  handle.def("ids", [](const Handle& self) { return copy_of(self.hosted().birds().ids); });
  handle.def("positions",
             [](const Handle& self) { return copy_of(self.hosted().birds().positions); });
  handle.def("velocities",
             [](const Handle& self) { return copy_of(self.hosted().birds().velocities); });
  handle.def("species", [](const Handle& self) { return copy_of(self.hosted().birds().species); });
  handle.def("species_names", [](const Handle& self) {
    py::list names;
    for (const Species& species : self.world().scene().species) names.append(species.name);
    return names;
  });
  handle.def("birds_near", [](const Handle& self, const py::object& point, float radius) {
    std::size_t count = 0;
    const std::uint32_t* ids = nullptr;
    check(volery_birds_near(self.get(), BufferView<float>(point).data(), radius, &count, &ids));
    return copy_of(std::span(ids, count));
  });
  handle.def("outcomes",
             [](const Handle& self) { return copy_of(value_of(self.hosted().outcomes.all())); });
  handle.def("measures", [](const Handle& self) {
    return dict_of(without_gil([&] {
      const StandardFloatMode mode;
      return self.hosted().measures();
    }));
  });
  handle.def("notes", [](const Handle& self) {
    py::dict texts;
    for (const Note& note : self.world().notes()) texts[py::str(note.topic)] = note.text;
    return texts;
  });
  handle.def("scene_text", [](const Handle& self) {
    const char* toml = nullptr;
    check(volery_scene_text(self.get(), &toml));
    return toml;
  });
  handle.def("take_text", [](const Handle& self) {
    return value_of(without_gil([&] {
      const StandardFloatMode mode;
      return self.world().take();
    }));
  });
  handle.def("save", [](const Handle& self) {
    return copy_of<py::bytes>(without_gil([&] { return self.world().save(); }));
  });
  handle.def("page", [](const Handle& self, const std::string& page) {
    return value_of(without_gil([&] { return world_page(page, self.world()); }));
  });
}

// "" stands for all.
const char* c_species(const std::string& name) { return name.empty() ? nullptr : c_name(name); }

void bind_bird_reads(py::class_<Handle>& handle) {
  handle.def("transforms",
             [](const Handle& self, const std::string& species, double lag, bool y_up) {
               std::size_t count = 0;
               const float* matrices = nullptr;
               check(volery_transforms(self.get(), c_species(species), lag,
                                       y_up ? VOLERY_Y_UP : VOLERY_Z_UP, &count, &matrices));
               return copy_of(std::span(matrices, 16 * count));
             });
  handle.def("poses", [](const Handle& self, const std::string& species, double lag) {
    std::size_t count = 0;
    const volery_pose* poses = nullptr;
    check(volery_poses(self.get(), c_species(species), lag, &count, &poses));
    return copy_of(std::span(poses, count));
  });
  handle.def("neighbors", [](const Handle& self) {
    const std::uint32_t* starts = nullptr;
    const std::uint32_t* ids = nullptr;
    check(without_gil([&] { return volery_neighbors(self.get(), &starts, &ids); }));
    const std::size_t birds = self.world().bird_count();
    return py::make_tuple(copy_of(std::span(starts, birds + 1)),
                          copy_of(std::span(ids, starts[birds])));
  });
  handle.def("memory", [](const Handle& self, const std::string& name) {
    std::size_t columns = 0;
    const float* values = nullptr;
    check(volery_memory(self.get(), c_name(name), &columns, &values));
    return py::make_tuple(copy_of(std::span(values, columns * self.world().bird_count())), columns);
  });
}

}  // namespace

void bind_world(py::module_& module) {
  py::class_<Handle> handle(module, "Handle", py::module_local());
  bind_changes(handle);
  bind_reads(handle);
  bind_bird_reads(handle);
  py::class_<Recorder>(module, "Recorder", py::module_local())
      .def(py::init<const Handle&, std::int64_t, std::int64_t>())
      .def("finish", &Recorder::finish);
  module.def("from_toml", from_toml);
  module.def("from_snapshot", from_snapshot);
}

}  // namespace volery::core
