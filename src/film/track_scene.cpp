#include "film/track_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/limits.hpp"
#include "frame/geometry.hpp"
#include "scene/text.hpp"

namespace volery::core {
namespace {

struct TrackSurvey {
  Point low{}, high{};
  double mean_speed = 0;
  std::size_t most_animals = 1;
  std::size_t species = 1;
};

TrackSurvey survey_tracks(const Tracks& recording) {
  TrackSurvey survey;
  TrackFrame frame;
  double seen = 0;
  for (std::size_t index = 0; index < recording.frame_count(); ++index) {
    recording.read(index, frame);
    const BirdList& birds = frame.birds;
    survey.most_animals = std::max(survey.most_animals, birds.size());
    survey.species = std::max(survey.species, birds.species_names.size());
    for (std::size_t row = 0; row < birds.size(); ++row) {
      Point velocity{};
      for (int axis = 0; axis < birds.dimensions; ++axis) {
        const float at = birds.positions[row * birds.dimensions + axis];
        survey.low[axis] = seen == 0 ? at : std::min(survey.low[axis], at);
        survey.high[axis] = seen == 0 ? at : std::max(survey.high[axis], at);
        velocity[axis] = birds.velocities[row * birds.dimensions + axis];
      }
      survey.mean_speed += (length(velocity) - survey.mean_speed) / ++seen;
    }
  }
  return survey;
}

}  // namespace

Result<Tracks> read_tracks_to_film(std::span<const std::string> paths, TrackOptions options,
                                   const Scene& scene) {
  options.fps.reset();
  for (const Species& species : scene.species) options.species.push_back(species.name);
  Result<std::vector<Tracks>> recordings = read_tracks(paths, options);
  VOLERY_TRY(recordings);
  if (recordings->size() == 1) return std::move(recordings->front());
  return bad_input(fmt::format(
      "--tracks names {} recordings; a film shows one file, or one file for each animal",
      recordings->size()));
}

Result<TrackScene> scene_around(const Tracks& recording, double frames_per_second,
                                FilmFormat format, std::span<const Setting> overrides) {
  const bool keep_coordinates = is_points(format);
  const TrackSurvey survey = survey_tracks(recording);
  const int dimensions = recording.dimensions();
  const Point extent = survey.high - survey.low;
  const float longest = std::max(std::ranges::max(extent), 100 * kMinWorldSize);
  Point size{};
  for (int axis = 0; axis < dimensions; ++axis)
    size[axis] = std::max(extent[axis], 0.3F * longest) + 0.08F * longest;
  const float bird_size =
      longest / std::max(40.0F, 5 * std::sqrt(static_cast<float>(survey.most_animals)));
  // For view.color_by = "speed".
  const double top_speed = std::min<double>(
      2 * survey.mean_speed * (recording.is_timed() ? 1 : frames_per_second), kMaxSpeed);

  std::string toml = fmt::format(
      "[world]\nsize = [{:e}]\nedges = '{}'\n[flock]\nmin_speed = 0\nmax_speed = {:e}\n"
      "[view]\nbird_size = {:e}\nelevation = 20\ntrail_fade = {}\n",
      fmt::join(std::span(size).first(dimensions), ", "), keep_coordinates ? "open" : "bounce",
      top_speed, bird_size, survey.most_animals <= 500 ? 0.04 : 1);
  for (std::size_t species = 1; species < survey.species; ++species)
    toml += fmt::format("[species.kind{:02}]\n", species);
  Result<Script> script = read_script(toml, "the scene around " + recording.name(), overrides);
  VOLERY_TRY(script);
  const Point origin = keep_coordinates ? Point{}
                                        : survey.low - script->scene.world.origin -
                                              (script->scene.size() - extent) * 0.5F;
  // A flat picture's y points down, but north belongs at its top.
  std::optional<float> mirror_y;
  if (recording.is_y_up() && dimensions == 2 && holds_pictures(format))
    mirror_y = survey.low[1] + extent[1] / 2;
  // A camera is placed in the coordinates of the tracks.
  View& view = script->scene.view;
  for (std::optional<Point>* const place : {&view.camera_position, &view.camera_target}) {
    if (*place && mirror_y) (**place)[1] = 2 * *mirror_y - (**place)[1];
    if (*place) *place = **place - origin;
  }
  return TrackScene{.scene = std::move(script->scene),
                    .origin = origin,
                    .match_species_by_name = false,
                    .mirror_y = mirror_y};
}

}  // namespace volery::core
