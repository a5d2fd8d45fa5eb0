// Tracks as plain Python objects, for a pickle.
#pragma once

#include "conversions.hpp"
#include "tracks/tracks.hpp"

namespace volery::core {

py::dict state_of(const Tracks& tracks);
Tracks tracks_from_state(const py::dict& state);

}  // namespace volery::core
