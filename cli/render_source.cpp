#include "render_source.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "film/track_footage.hpp"
#include "scene_options.hpp"
#include "terminal.hpp"
#include "track_options.hpp"

namespace volery::core {
namespace {

// All but --fps, which is the film's.
std::vector<Option> reading_options() {
  std::vector<Option> options = with_track_options({});
  std::erase_if(options, [](const Option& option) { return option.names == "--fps"; });
  return options;
}

Result<Tracks> read_recording(const Arguments& arguments, const Scene& scene) {
  Result<TrackOptions> options = read_track_options(arguments, scene);
  VOLERY_TRY(options);
  options->fps.reset();
  for (const Species& species : scene.species) options->species.push_back(species.name);
  Result<std::vector<Tracks>> recordings = read_tracks(arguments.all("--tracks"), *options);
  VOLERY_TRY(recordings);
  if (recordings->size() != 1) {
    return bad_input(fmt::format(
        "--tracks names {} recordings; a film shows one file, or one file for each animal",
        recordings->size()));
  }
  for (const std::string& note : recordings->front().notes()) tell(note);
  return std::move(recordings->front());
}

Result<std::unique_ptr<Footage>> load_tracks(const Arguments& arguments, const Film& film,
                                             double skip, const Runtime& runtime) {
  Result<Staging> staging = Staging{};
  staging->scene.world.edges = Edges::open;
  if (arguments.has("SCENE")) {
    Result<Script> script = load_script(arguments);
    VOLERY_TRY(script);
    staging->scene = std::move(script->scene);
  }
  Result<Tracks> recording = read_recording(arguments, staging->scene);
  VOLERY_TRY(recording);
  if (!arguments.has("SCENE")) {
    const Result<std::vector<Setting>> overrides = read_overrides(arguments);
    VOLERY_TRY(overrides);
    staging = stage_around(*recording, film.rate.per_second(), is_points(film.format), *overrides);
    VOLERY_TRY(staging);
  }
  return film_tracks(std::move(*recording), std::move(*staging), film.rate, skip, runtime);
}

}  // namespace

std::vector<Option> source_options() {
  std::vector<Option> options = reading_options();
  options.insert(options.begin(),
                 {"--tracks", "FILE", "Show recorded tracks; repeat it for one file to an animal",
                  /*repeats=*/true});
  return options;
}

Result<std::unique_ptr<Footage>> load_footage(const Arguments& arguments, const Film& film,
                                              double skip, const Runtime& runtime) {
  if (arguments.has("--tracks")) return load_tracks(arguments, film, skip, runtime);
  for (const Option& option : reading_options()) {
    if (arguments.has(option.names)) return bad_input(option.names + " needs --tracks");
  }
  Result<Script> script = load_script(arguments);
  VOLERY_TRY(script);
  return film_flight(std::move(*script), runtime);
}

}  // namespace volery::core
