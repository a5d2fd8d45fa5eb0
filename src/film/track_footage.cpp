#include "film/track_footage.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "film/track_path.hpp"
#include "scene/change.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr double kStepsPerSecond = 60;  // about; trails and the camera advance by step

// The painter draws worlds. This one only keeps time: it steps while empty, and is then handed the
// animals. Every frame falls on a step.
class TrackFootage final : public Footage {
 public:
  TrackFootage(TrackPath path, Staging staging, World world, std::string name, double start,
               double step)
      : path_(std::move(path)),
        staging_(std::move(staging)),
        world_(std::move(world)),
        name_(std::move(name)),
        start_(start),
        step_(step) {
    path_.trail_to(start_ * speed());
  }

  const World& world() const override { return world_; }
  double length() const override { return path_.length() / speed(); }
  double now() const override { return start_ + static_cast<double>(world_.steps_taken()) * step_; }
  bool is_before(double time) const override { return now() < time - step_ / 2; }

  Status advance(Painter* painter) override {
    VOLERY_TRY(world_.apply({.birds = BirdList{}}));
    VOLERY_TRY(world_.step());
    if (painter == nullptr) return {};
    VOLERY_TRY(place(path_.trail_to(now() * speed())));
    painter->follow(world_);
    return {};
  }

  Result<Shot> shot_at(double time) override {
    VOLERY_TRY(place(path_.birds_at(time * speed())));
    return Shot{world_, 0};
  }

 private:
  double speed() const { return short_double(world_.scene().view.playback_speed); }

  Status place(BirdList birds) {
    for (std::size_t index = 0; index < birds.positions.size(); ++index)
      birds.positions[index] -= staging_.origin[index % birds.dimensions];
    for (std::size_t index = 0; index < birds.species_names.size() && !staging_.names_species;
         ++index)
      birds.species_names[index] = staging_.scene.species[index].name;
    Event event;
    event.birds = std::move(birds);
    event.origin = name_;
    return world_.apply(std::move(event));
  }

  TrackPath path_;
  Staging staging_;
  World world_;
  std::string name_;
  double start_, step_;
};

}  // namespace

Result<std::unique_ptr<Footage>> film_tracks(Tracks recording, Staging staging, FrameRate rate,
                                             double first_time, const Runtime& runtime) {
  Scene& scene = staging.scene;
  const double step =
      rate.time_of(1) / std::max(1.0, std::round(kStepsPerSecond * rate.time_of(1)));
  const Setting dt{"dt", {step * scene.view.playback_speed}, "--fps"};
  VOLERY_TRY(change_scene(scene, {.set = {dt}}));
  Result<World> world = World::create({scene, BirdList{}}, runtime);
  VOLERY_TRY(world);
  const auto wrap_size =
      scene.world.edges == Edges::wrap ? std::optional(scene.size()) : std::nullopt;
  std::string name = recording.name();
  return std::unique_ptr<Footage>(std::make_unique<TrackFootage>(
      TrackPath(std::move(recording), rate.per_second(), wrap_size), std::move(staging),
      std::move(*world), std::move(name), std::fmod(first_time, step), step));
}

}  // namespace volery::core
