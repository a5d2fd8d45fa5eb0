#include "film/track_scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/limits.hpp"
#include "draw/geometry.hpp"
#include "scene/text.hpp"

namespace volery::core {
namespace {

struct Reach {
  Point low{}, high{};
  double mean_speed = 0;
  std::size_t most_animals = 1;
  std::size_t species = 1;
};

Reach reach_of(const Tracks& recording) {
  Reach reach;
  TrackFrame frame;
  double seen = 0;
  for (std::size_t index = 0; index < recording.frame_count(); ++index) {
    recording.read(index, frame);
    const BirdList& birds = frame.birds;
    reach.most_animals = std::max(reach.most_animals, birds.size());
    reach.species = std::max(reach.species, birds.species_names.size());
    for (std::size_t row = 0; row < birds.size(); ++row) {
      Point velocity{};
      for (int axis = 0; axis < birds.dimensions; ++axis) {
        const float at = birds.positions[row * birds.dimensions + axis];
        reach.low[axis] = seen == 0 ? at : std::min(reach.low[axis], at);
        reach.high[axis] = seen == 0 ? at : std::max(reach.high[axis], at);
        velocity[axis] = birds.velocities[row * birds.dimensions + axis];
      }
      reach.mean_speed += (length(velocity) - reach.mean_speed) / ++seen;
    }
  }
  return reach;
}

}  // namespace

Result<Staging> stage_around(const Tracks& recording, double frames_per_second,
                             bool keep_coordinates, std::span<const Setting> overrides) {
  const Reach reach = reach_of(recording);
  const int dimensions = recording.dimensions();
  const Point extent = reach.high - reach.low;
  const float longest = std::max(std::ranges::max(extent), 100 * kMinWorldSize);
  Point size{};
  for (int axis = 0; axis < dimensions; ++axis)
    size[axis] = std::max(extent[axis], 0.3F * longest) + 0.08F * longest;
  const float bird_size =
      longest / std::max(40.0F, 5 * std::sqrt(static_cast<float>(reach.most_animals)));
  // For view.color_by = "speed".
  const double top_speed = std::min<double>(
      2 * reach.mean_speed * (recording.is_timed() ? 1 : frames_per_second), kMaxSpeed);

  std::string toml = fmt::format(
      "[world]\nsize = [{:e}]\nedges = '{}'\n[flock]\nmin_speed = 0\nmax_speed = {:e}\n"
      "[view]\nbird_size = {:e}\nelevation = 20\ntrail_fade = {}\n",
      fmt::join(std::span(size).first(dimensions), ", "), keep_coordinates ? "open" : "bounce",
      top_speed, bird_size, reach.most_animals <= 500 ? 0.04 : 1);
  for (std::size_t species = 1; species < reach.species; ++species)
    toml += fmt::format("[species.kind{:02}]\n", species);
  Result<Script> script = read_script(toml, "the scene around " + recording.name(), overrides);
  VOLERY_TRY(script);
  const Point origin =
      keep_coordinates ? Point{} : reach.low - (script->scene.size() - extent) * 0.5F;
  return Staging{std::move(script->scene), origin, /*names_species=*/false};
}

}  // namespace volery::core
