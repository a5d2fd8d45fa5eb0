// Volery's C++20 interface: a thin layer over volery.h, whose comments hold for it too. Errors are
// values, so it needs neither exceptions nor RTTI.
#ifndef VOLERY_VOLERY_HPP
#define VOLERY_VOLERY_HPP

#if !defined(__cpp_concepts)
#error "volery.hpp needs C++20; volery.h serves any C++"
#else

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "volery/volery.h"

namespace volery {

// A position or a velocity. A 2D world ignores z, so {x, y} will do.
using Point = std::array<float, 3>;

// Something that happened to a bird in a step. Its `kind` is a volery_outcome_kind.
using Outcome = volery_outcome;

// What a bird's animation needs. Its `state` is a volery_state.
using Pose = volery_pose;

// Which axis points up in your renderer, as volery_up describes it.
enum class Up : std::uint8_t { z = VOLERY_Z_UP, y = VOLERY_Y_UP };

// Which birds to draw, and at what moment.
struct Drawing {
  std::string species{};  // empty: all
  double lag = 0;         // seconds before the world's present, from 0 to dt
  Up up = Up::z;
};

// The value of a key, as volery_value describes it.
struct KeyValue {
  double number = 0;
  std::vector<float> numbers;
  std::size_t rows = 0, columns = 0;
  std::string text;
};

// For each bird, by its index, the ids of those that it heeds.
struct Neighbors {
  std::span<const std::uint32_t> starts, ids;

  std::size_t size() const { return starts.empty() ? 0 : starts.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t index) const {
    return ids.subspan(starts[index], starts[index + 1] - starts[index]);
  }
};

// What a call that can fail returns. It converts to true if all went well.
class [[nodiscard]] Status {
 public:
  Status(volery_status code, std::string message) : code_(code), message_(std::move(message)) {}
  // Takes the message from the C call that has just returned this code.
  Status(volery_status code) : Status(code, code == VOLERY_OK ? "" : volery_last_error()) {}

  explicit operator bool() const { return code_ == VOLERY_OK; }
  volery_status code() const { return code_; }
  const std::string& message() const { return message_; }

  // For a call that only a bug can fail: prints the message and ends the program.
  void or_abort() const {
    if (code_ == VOLERY_OK) return;
    (void)std::fprintf(stderr, "volery: %s\n", message_.c_str());
    std::abort();
  }

 private:
  volery_status code_;
  std::string message_;
};

// A Status, with a value if all went well. Asking a failed one for its value aborts.
template <class T>
class [[nodiscard]] Result : public Status {
 public:
  Result(Status status, T value) : Status(std::move(status)), value_(std::move(value)) {}

  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T operator*() && { return std::move(*operator->()); }
  T* operator->() { return Status::or_abort(), &value_; }
  const T* operator->() const { return Status::or_abort(), &value_; }
  T& or_abort() & { return **this; }
  const T& or_abort() const& { return **this; }
  T or_abort() && { return *std::move(*this); }

 private:
  T value_;
};

// One key of a scene and its value, in any of these forms:
//
//   {"flock.count", 500}
//   {"obstacles.tank.inside", true}
//   {"world.size", {800, 600}}
//   {"fields.a.position", point, 2}
//   {"world.edges", "bounce"}
//   {"flock.flees", "['hawk']"}
//   {"obstacles.rock.vertices", numbers, 3}
class Setting {
 public:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Setting(std::string key, Number number) : key_(std::move(key)) {
    if constexpr (std::same_as<Number, bool>) {
      text_ = number ? "true" : "false";
    } else {
      number_ = static_cast<double>(number);
    }
  }
  Setting(std::string key, std::initializer_list<float> point)
      : key_(std::move(key)), point_(point) {}
  Setting(std::string key, const Point& point, std::size_t dimensions)
      : key_(std::move(key)), point_(point.begin(), point.end()) {
    point_.resize(dimensions);
  }
  Setting(std::string key, std::string text) : key_(std::move(key)), text_(std::move(text)) {}
  // Floats or indices, in rows of so many columns.
  template <std::ranges::contiguous_range Numbers,
            class Number = std::ranges::range_value_t<Numbers>>
    requires std::same_as<Number, float> || std::integral<Number>
  Setting(std::string key, const Numbers& numbers, std::size_t columns)
      : key_(std::move(key)), columns_(columns) {
    if constexpr (std::integral<Number>) {
      for (const Number index : numbers) indices_.push_back(static_cast<std::uint32_t>(index));
    } else {
      point_.assign(std::ranges::begin(numbers), std::ranges::end(numbers));
    }
  }

 private:
  friend class World;

  std::string key_;
  double number_ = 0;
  std::vector<float> point_;
  std::optional<std::string> text_;
  std::optional<std::size_t> columns_;  // of an array, which is in point_ or indices_
  std::vector<std::uint32_t> indices_;
};

// One batch of a step's work, as the host's parallel-for gets it.
struct Task {
  volery_task function;
  void* context;

  void operator()(std::size_t index) const { function(context, index); }
};

// Lets your own job system run the steps. It must call task(i) once for each i below count, in any
// order and on any threads, and return when all have ended. It must not throw.
using ParallelFor = std::function<void(std::size_t count, Task task)>;

// Resources and limits of a world; none changes a flight.
struct Options {
  std::size_t threads = 0;         // 0: all cores; for parallel_for, how many it has
  std::string simd = "auto";       // or one of volery_simd_name()
  ParallelFor parallel_for{};      // empty: the world starts threads of its own
  std::size_t max_birds = 0;       // above 0: lowers the limit of 100 million
  std::size_t max_take_bytes = 0;  // above 0: records a take, which ends at this size
  std::string device = "cpu";      // where steps run; or "gpu" in a build with CUDA
};

// A running simulation: a scene, its birds and its clock. It can be moved, but not copied. Use it
// from one thread at a time, also for reading, since reads fill caches.
class World {
 public:
  // An empty world, like one that has been moved from: it holds no birds and refuses every change.
  World() = default;

  // Makes a world. `scene` is a built-in name or TOML text; "" leaves every key at its default.
  static Result<World> create(const std::string& scene, const std::vector<Setting>& settings = {},
                              Options options = {}) {
    const Result<Keys> keys = c_keys(settings);
    if (!keys) return {{keys.code(), keys.message()}, {}};
    return open(std::move(options), [&](const volery_options* c_options, volery_world** world) {
      return volery_create_with_arrays(scene.c_str(), keys->settings.size(), keys->settings.data(),
                                       keys->arrays.size(), keys->arrays.data(), c_options, world);
    });
  }
  // Makes a world from the bytes of save(), on any platform.
  static Result<World> create_from_snapshot(std::span<const std::byte> snapshot,
                                            Options options = {}) {
    return open(std::move(options), [&](const volery_options* c_options, volery_world** world) {
      return volery_create_from_snapshot(snapshot.data(), snapshot.size(), c_options, world);
    });
  }

  // Takes so many steps, each of the scene's dt.
  Status step(std::int64_t steps = 1) { return volery_step(handle(), steps); }
  // It takes a count of steps, not seconds.
  Status step(std::floating_point auto seconds) = delete;

  // Sets keys, all or none. One with a new name creates its table.
  Status set(const std::vector<Setting>& settings) {
    const Result<Keys> keys = c_keys(settings);
    if (!keys) return {keys.code(), keys.message()};
    return volery_set_with_arrays(handle(), keys->settings.size(), keys->settings.data(),
                                  keys->arrays.size(), keys->arrays.data());
  }
  // Removes a named table, such as "fields.player", or resets a single key to its default.
  Status remove(const std::string& name) { return volery_remove(handle(), name.c_str()); }
  // Moves "fields.NAME" or "obstacles.NAME", which must exist.
  Status move(const std::string& name, const Point& position) {
    return volery_move(handle(), name.c_str(), position.data());
  }
  // Applies an event now, given as TOML: `set = { "flock.cohesion" = 3 }`.
  Status apply(const std::string& event) { return volery_apply(handle(), event.c_str()); }

  // Replaces all birds by ones of "flock", with ids from 0. The seed fills in empty velocities.
  Status set_birds(std::span<const float> positions, std::span<const float> velocities = {}) {
    if (Status checked = check_birds(positions, velocities); !checked) return checked;
    return volery_set_birds(handle(), points_in(positions), positions.data(), or_null(velocities));
  }
  // Adds birds, and returns the first of their consecutive ids.
  Result<std::uint32_t> add_birds(std::span<const float> positions,
                                  std::span<const float> velocities = {},
                                  const std::string& species = "flock") {
    if (Status checked = check_birds(positions, velocities); !checked)
      return {std::move(checked), 0};
    std::uint32_t first_id = 0;
    return {volery_add_birds(handle(), species.c_str(), points_in(positions), positions.data(),
                             or_null(velocities), &first_id),
            first_id};
  }
  // Removes the birds with these ids. The others keep theirs.
  Status remove_birds(std::span<const std::uint32_t> ids) {
    return volery_remove_birds(handle(), ids.size(), ids.data());
  }
  // Adds one bird, and returns its id.
  Result<std::uint32_t> add_bird(const Point& position, const Point& velocity,
                                 const std::string& species = "flock") {
    return add_birds({position.data(), dimensions()}, {velocity.data(), dimensions()}, species);
  }
  // Removes one bird.
  Status remove_bird(std::uint32_t id) { return remove_birds({&id, 1}); }

  // Moves birds, which keep their ids and memories, and with empty `velocities` those too.
  Status place_birds(std::span<const std::uint32_t> ids, std::span<const float> positions,
                     std::span<const float> velocities = {}) {
    if (Status checked = check_length("positions", positions, ids.size()); !checked) return checked;
    if (Status checked = check_birds(positions, velocities); !checked) return checked;
    return volery_place_birds(handle(), ids.size(), ids.data(), positions.data(),
                              or_null(velocities));
  }
  // Moves one bird, which keeps its id and memories.
  Status place_bird(std::uint32_t id, const Point& position, const Point& velocity) {
    return place_birds({&id, 1}, {position.data(), dimensions()}, {velocity.data(), dimensions()});
  }

  // Gives each of these birds, or all in id order, a force in length/s^2 for the next step only.
  Status steer(std::span<const std::uint32_t> ids, std::span<const float> forces) {
    if (Status checked = check_length("forces", forces, ids.size()); !checked) return checked;
    return ids.empty() ? VOLERY_OK : volery_steer(handle(), ids.size(), ids.data(), forces.data());
  }
  Status steer(std::span<const float> forces) { return steer(ids(), forces); }

  // A snapshot of the whole state, which any platform can restore.
  std::vector<std::byte> save() const {
    const void* start = nullptr;
    std::size_t size = 0;
    (void)volery_save(handle(), &start, &size);
    return {static_cast<const std::byte*>(start), static_cast<const std::byte*>(start) + size};
  }
  // Replaces the world's state with a snapshot's.
  Status restore(std::span<const std::byte> snapshot) {
    return volery_restore(handle(), snapshot.data(), snapshot.size());
  }

  // The number of birds, of all species.
  std::size_t bird_count() const { return read(volery_bird_count); }
  // The world's number of dimensions: 2 or 3.
  std::size_t dimensions() const { return read(volery_dimensions); }
  // The number of steps since the start of the flight.
  std::int64_t steps_taken() const { return read(volery_steps_taken); }
  // The seconds of flight so far.
  double seconds() const { return read(volery_seconds); }
  // A hash of all ids, positions and velocities. It is the same on every platform.
  std::uint64_t hash() const { return read(volery_hash); }
  // The world's lengths along its axes.
  Point world_size() const {
    Point corner{};
    (void)volery_world_size(handle(), corner.data());
    return corner;
  }

  // Each bird's id, in rising order. Valid until the next change other than steer().
  std::span<const std::uint32_t> ids() const { return {read(volery_ids), bird_count()}; }
  // Each bird's x, y and in 3D z, in the order of ids() and valid as long.
  std::span<const float> positions() const { return {read(volery_positions), numbers()}; }
  // Each bird's velocity in length/s, laid out like positions() and valid as long.
  std::span<const float> velocities() const { return {read(volery_velocities), numbers()}; }
  // Each bird's species, as a number for species_name(). Valid as long as ids().
  std::span<const std::uint8_t> species() const { return {read(volery_species), bird_count()}; }

  // The name of a number in species(). Empty past the last.
  std::string species_name(std::size_t number) const {
    const char* name = nullptr;
    (void)volery_species_name(handle(), number, &name);
    return text(name);
  }
  // A bird's index in ids() and the other arrays.
  Result<std::size_t> index_of(std::uint32_t id) const {
    std::size_t index = 0;
    return {volery_index_of(handle(), id, &index), index};
  }
  // The ids of the birds no farther than `radius` from the point, also across a wrapped edge.
  Result<std::vector<std::uint32_t>> birds_near(const Point& point, float radius) const {
    std::size_t count = 0;
    const std::uint32_t* found = nullptr;
    Status status = volery_birds_near(handle(), point.data(), radius, &count, &found);
    return {std::move(status), {found, found + count}};
  }
  // What happened in the last step() call. Valid until the next step() or restore().
  Result<std::span<const Outcome>> outcomes() const {
    std::size_t count = 0;
    const Outcome* start = nullptr;
    Status status = volery_outcomes(handle(), &count, &start);
    return {std::move(status), {start, count}};
  }
  // One measure by its name, such as "polarization". It is NaN where it is undefined.
  Result<double> measure(const std::string& name) const {
    double value = 0;
    return {volery_measure(handle(), name.c_str(), &value), value};
  }

  // One key as it stands now, such as "flock.count".
  Result<KeyValue> get(const std::string& key) const {
    volery_value value{};
    Status status = volery_get(handle(), key.c_str(), &value);
    return {std::move(status),
            {value.number,
             {value.numbers, value.numbers + value.rows * value.columns},
             value.rows,
             value.columns,
             text(value.text)}};
  }

  // Each bird's matrix as 16 numbers, column by column, in id order. Valid until it is called
  // again.
  Result<std::span<const float>> transforms(const Drawing& drawing = {}) const {
    std::size_t count = 0;
    const float* start = nullptr;
    Status status = volery_transforms(handle(), or_null(drawing.species), drawing.lag,
                                      static_cast<std::uint32_t>(drawing.up), &count, &start);
    return {std::move(status), {start, 16 * count}};
  }
  // Each bird's pose, in id order. Valid until it is called again.
  Result<std::span<const Pose>> poses(const Drawing& drawing = {}) const {
    std::size_t count = 0;
    const Pose* start = nullptr;
    Status status = volery_poses(handle(), or_null(drawing.species), drawing.lag, &count, &start);
    return {std::move(status), {start, count}};
  }
  // Whom each bird heeds. Valid until it is called again.
  Result<Neighbors> neighbors() const {
    const std::uint32_t* starts = nullptr;
    const std::uint32_t* found = nullptr;
    Status status = volery_neighbors(handle(), &starts, &found);
    if (!status) return {std::move(status), {}};
    return {std::move(status), {{starts, bird_count() + 1}, {found, starts[bird_count()]}}};
  }
  // A memory of the birds' rules, in id order: one number for each bird, or for a vector one for
  // each axis. Valid until it is called again.
  Result<std::span<const float>> memory(const std::string& name) const {
    std::size_t columns = 0;
    const float* start = nullptr;
    Status status = volery_memory(handle(), name.c_str(), &columns, &start);
    return {std::move(status), {start, columns * bird_count()}};
  }

  // What keeps the flight from being what its scene asks for: a line for each cause, or "".
  std::string notes() const { return text(read(volery_notes)); }
  // Every key as it stands now, as TOML, without birds or events.
  std::string scene_text() const { return text(read(volery_scene_text)); }
  // A scene that replays the flight so far. It needs the option `max_take_bytes`.
  Result<std::string> take_text() const {
    const char* toml = nullptr;
    return {volery_take_text(handle(), &toml), text(toml)};
  }

  // The handle for the C interface. The World still owns it.
  volery_world* handle() const { return handle_.get(); }

 private:
  struct Destroy {
    void operator()(volery_world* world) const { (void)volery_destroy(world); }
  };

  struct Keys {
    std::vector<volery_setting> settings;
    std::vector<volery_array> arrays;
  };

  template <class Create>
  static Result<World> open(Options options, Create create) {
    World world;
    volery_options c_options{};
    c_options.size = sizeof c_options;
    c_options.threads = options.threads;
    c_options.simd = options.simd.c_str();
    c_options.max_birds = options.max_birds;
    c_options.max_take_bytes = options.max_take_bytes;
    c_options.device = options.device.c_str();
    if (options.parallel_for) {
      world.parallel_for_ = std::make_unique<ParallelFor>(std::move(options.parallel_for));
      c_options.host_context = world.parallel_for_.get();
      c_options.parallel_for = [](void* host, std::size_t count, volery_task task, void* context) {
        (*static_cast<ParallelFor*>(host))(count, {task, context});
      };
    }
    volery_world* made = nullptr;
    Status status = create(&c_options, &made);
    world.handle_.reset(made);
    return {std::move(status), std::move(world)};
  }

  static Result<Keys> c_keys(const std::vector<Setting>& settings) {
    Keys keys;
    for (const Setting& setting : settings) {
      if (!setting.columns_) {
        keys.settings.push_back({setting.key_.c_str(), setting.number_, or_null(setting.point_),
                                 setting.point_.size(),
                                 setting.text_ ? setting.text_->c_str() : nullptr});
        continue;
      }
      const std::size_t columns = *setting.columns_;
      const std::size_t count = setting.point_.size() + setting.indices_.size();
      if (columns == 0 || count % columns != 0) {
        std::string message = setting.key_;
        message.append(" holds ")
            .append(std::to_string(count))
            .append(" numbers, which do not fill rows of ");
        return {{VOLERY_BAD_INPUT, message.append(std::to_string(columns))}, {}};
      }
      keys.arrays.push_back({setting.key_.c_str(), count / columns, columns,
                             or_null(setting.point_),
                             setting.indices_.empty() ? nullptr : setting.indices_.data()});
    }
    return {VOLERY_OK, std::move(keys)};
  }

  template <class Handle, class T>
  T read(volery_status (*function)(Handle*, T*)) const {
    T value{};
    (void)function(handle(), &value);
    return value;
  }

  static std::string text(const char* start) { return start != nullptr ? start : ""; }
  static const float* or_null(std::span<const float> array) {
    return array.empty() ? nullptr : array.data();
  }
  static const char* or_null(const std::string& name) {
    return name.empty() ? nullptr : name.c_str();
  }
  std::size_t numbers() const { return bird_count() * dimensions(); }
  std::size_t points_in(std::span<const float> array) const {
    return handle_ ? array.size() / dimensions() : 0;
  }

  Status check_length(std::string name, std::span<const float> array, std::size_t birds) const {
    if (!handle_) return {VOLERY_BAD_INPUT, "the world is empty, or has been moved from"};
    if (array.size() == birds * dimensions()) return VOLERY_OK;
    name.append(" holds ").append(std::to_string(array.size())).append(" numbers; it needs ");
    return {VOLERY_BAD_INPUT, name.append(std::to_string(dimensions())).append(" for each bird")};
  }
  Status check_birds(std::span<const float> positions, std::span<const float> velocities) const {
    Status checked = check_length("positions", positions, points_in(positions));
    if (!checked || velocities.empty()) return checked;
    return check_length("velocities", velocities, points_in(positions));
  }

  std::unique_ptr<ParallelFor> parallel_for_;
  std::unique_ptr<volery_world, Destroy> handle_;
};

}  // namespace volery

#endif
#endif
