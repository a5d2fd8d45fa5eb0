#include "run_start.hpp"

#include <span>
#include <string>
#include <utility>

#include "files/input_file.hpp"
#include "scene_options.hpp"
#include "terminal.hpp"
#include "track_options.hpp"
#include "tracks/track_start.hpp"

namespace volery::core {
namespace {

Result<World> create_world(const Arguments& arguments, const Runtime& runtime) {
  Result<Script> script = load_script(arguments);
  VOLERY_TRY(script);
  if (!arguments.has("--from")) return World::create(std::move(*script), runtime);

  const std::size_t frame = arguments.number<std::size_t>("--frame").value_or(0);
  Result<TrackOptions> options = read_track_options(arguments, script->scene);
  VOLERY_TRY(options);
  const std::span<const std::string> paths = arguments.all("--from");
  return world_from_tracks(std::move(*script),
                           {{paths.begin(), paths.end()}, std::move(*options), frame, tell},
                           runtime);
}

Result<std::string> read_snapshot_file(const std::string& path, std::size_t max_bytes) {
  Result<InputFile> file = InputFile::open(path);
  VOLERY_TRY(file);
  std::string bytes;
  VOLERY_TRY(file->append_to(bytes));
  // The first block is enough to refuse any other file.
  if (bytes.starts_with(kSnapshotMagic)) VOLERY_TRY(file->append_rest(bytes, max_bytes));
  return bytes;
}

}  // namespace

Result<World> resume_world(const Arguments& arguments, const Runtime& runtime, DiskFiles& files) {
  if (arguments.has("SCENE") || arguments.has("--from")) {
    return bad_input(
        "--resume takes no scene and no --from: the snapshot holds the scene and the birds, and "
        "--set changes its keys");
  }
  const std::string path = *arguments.text("--resume");
  Result<std::vector<Setting>> overrides = read_overrides(arguments);
  VOLERY_TRY(overrides);
  const Result<std::string> snapshot = read_snapshot_file(path, runtime.memory_bytes / 2);
  VOLERY_TRY(snapshot);
  Result<World> world = World::restore(std::as_bytes(std::span(*snapshot)), runtime);
  if (!world.ok()) return Error{world.error().fault, path + ": " + world.error().message};
  note_other_arithmetic(world->scene(), path, tell);
  VOLERY_TRY(files.cook(*overrides, 0, &world->scene()));
  if (!overrides->empty()) VOLERY_TRY(world->apply({.set = *overrides}));
  for (const Setting& setting : *overrides) note_if_unused_param(world->scene(), setting.key, tell);
  return world;
}

Result<World> start_world(const Arguments& arguments, const Runtime& runtime) {
  if (!arguments.has("--resume")) return create_world(arguments, runtime);
  DiskFiles files({});
  return resume_world(arguments, runtime, files);
}

}  // namespace volery::core
