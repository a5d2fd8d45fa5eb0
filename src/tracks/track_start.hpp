#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "files/note_sink.hpp"
#include "tracks/tracks.hpp"
#include "world/world.hpp"

namespace volery::core {

struct StartingBirds {
  BirdList birds;                  // with no velocities, if none is known
  std::vector<std::string> notes;  // the recording's, and what was decided here
  SourceLines lines{};
  std::string summary{};  // the recording's
};

// One frame as the start of a flight. In a recording with no times, a frame lasts `dt` seconds.
Result<StartingBirds> starting_birds(Tracks recording, std::size_t frame, double dt);

struct TrackStart {
  std::vector<std::string> paths;  // one file, or files of one animal each
  TrackOptions options{};
  std::size_t frame = 0;
  NoteSink on_note{};
};

// The script's world with the birds of that frame. An error about a bird gives its line.
Result<World> world_from_tracks(Script script, TrackStart start, const Runtime& runtime);

}  // namespace volery::core
