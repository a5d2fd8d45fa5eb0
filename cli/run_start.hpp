#pragma once

#include "arguments.hpp"
#include "base/result.hpp"
#include "world/world.hpp"

namespace volery::core {

// The world that `volery run` begins with: a scene, its birds from --from, or a --resume snapshot.
Result<World> start_world(const Arguments& arguments, const Runtime& runtime);

}  // namespace volery::core
