#include "tracks/track_start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/freed_memory.hpp"

namespace volery::core {
namespace {

// An animal whose track ends in this frame takes its velocity from the frame before.
void fill_from_before(const TrackFrame& before, TrackFrame& now) {
  const auto axes = static_cast<std::size_t>(now.birds.dimensions);
  for (std::size_t old = 0; old < before.birds.size(); ++old) {
    if (!before.has_velocity[old]) continue;
    // A forward difference is there only if the animal is in the next frame too.
    const auto bird = static_cast<std::size_t>(
        std::ranges::lower_bound(now.birds.ids, before.birds.ids[old]) - now.birds.ids.begin());
    if (now.has_velocity[bird]) continue;
    std::copy_n(&before.birds.velocities[old * axes], axes, &now.birds.velocities[bird * axes]);
    now.has_velocity[bird] = true;
  }
}

Result<StartingBirds> read_starting_birds(const TrackStart& start, double dt) {
  Result<std::vector<Tracks>> groups = read_tracks(start.paths, start.options);
  VOLERY_TRY(groups);
  if (groups->size() != 1) return bad_input("--from takes one file, or files of one animal each");
  return starting_birds(std::move(groups->front()), start.frame, dt);
}

}  // namespace

Result<StartingBirds> starting_birds(Tracks recording, std::size_t frame, double dt) {
  const std::size_t frames = recording.frame_count();
  if (frame >= std::max<std::size_t>(frames, 1)) {
    return bad_input(fmt::format("--frame is {}, but the last frame of {} is {}, counted from 0",
                                 frame, recording.name(), std::max<std::size_t>(frames, 1) - 1));
  }
  const std::string name = recording.name();
  const std::size_t animals = recording.animal_count();
  const bool has_steps = !recording.gives_velocities() && !recording.is_timed();
  StartingBirds start{{}, recording.notes(), {}, recording.summary()};
  TrackFrame before;
  if (!recording.gives_velocities() && frame > 0) recording.read(frame - 1, before);
  TrackFrame now;
  now.birds.dimensions = recording.dimensions();
  start.lines = std::move(recording).release(frame, now);
  const std::size_t count = now.birds.size();
  if (count == 0 && animals > 0) {
    return bad_input(fmt::format("{}: frame {} holds only gaps; --frame 0 to {} chooses another",
                                 name, frame, frames - 1));
  }
  fill_from_before(before, now);
  const auto moving = static_cast<std::size_t>(std::ranges::count(now.has_velocity, true));

  start.birds = std::move(now.birds);
  const auto note = [&](const std::string& text) { start.notes.push_back(name + ": " + text); };
  if (frames > 1) {
    note(fmt::format("starting from step {}, of {} frames; --frame 0 to {} chooses", now.step,
                     frames, frames - 1));
  }
  if (count < animals) note(fmt::format("that frame has {} of the {} animals", count, animals));
  if (moving == 0) {
    start.birds.velocities.clear();
    return start;
  }
  if (moving < count) note(fmt::format("{} with no known velocity start at rest", count - moving));
  if (has_steps) {
    for (float& value : start.birds.velocities) value = static_cast<float>(value / dt);
    note("it has no times, so a frame lasts one step of the scene; --fps sets its rate");
  }
  return start;
}

Result<World> world_from_tracks(Script script, TrackStart start, const Runtime& runtime) {
  for (const Species& species : script.scene.species) start.options.species.push_back(species.name);
  Result<StartingBirds> read = read_starting_birds(start, script.scene.dt);
  VOLERY_TRY(read);
  if (start.on_note) start.on_note(read->summary);
  if (start.on_note) std::ranges::for_each(read->notes, start.on_note);
  give_back_freed_memory(read->birds.size());
  script.birds = std::move(read->birds);
  Result<World> world = World::create(std::move(script), runtime);
  if (!world.ok()) return read->lines.locate(world.error());
  return world;
}

}  // namespace volery::core
