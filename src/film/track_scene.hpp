// The scene in which tracks are shown.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "film/format.hpp"
#include "scene/script.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

// How a recording is put into a scene.
struct TrackScene {
  Scene scene;
  Point origin{};                     // the scene's 0, in the recording's coordinates
  bool match_species_by_name = true;  // if not, by their order
  std::vector<Event> events{};        // only what they do to the look and the camera shows
  double first_seconds = 0;           // of flight, at step 0
  std::optional<float> mirror_y{};    // flat tracks are mirrored in the line of this y
};

// The one recording in these files, whose species must be among the scene's if it has any.
// `options.fps` is ignored: a recording without times is timed by the film.
Result<Tracks> read_tracks_to_film(std::span<const std::string> paths, TrackOptions options,
                                   const Scene& scene);

// A box with a margin around all the animals, seen with trails; or for points, which keep their
// coordinates, an open world. `frames_per_second` times a recording that has no times.
Result<TrackScene> scene_around(const Tracks& recording, double frames_per_second,
                                FilmFormat format, std::span<const Setting> overrides);

}  // namespace volery::core
