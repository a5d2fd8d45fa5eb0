#pragma once

#include "arguments.hpp"
#include "assets/disk_files.hpp"
#include "base/result.hpp"
#include "world/world.hpp"

namespace volery::core {

// The world that `volery run` begins with: a scene, its birds from --from, or a --resume snapshot.
Result<World> start_world(const Arguments& arguments, const Runtime& runtime);
// From --resume. `files` reads those that --set names.
Result<World> resume_world(const Arguments& arguments, const Runtime& runtime, DiskFiles& files);

}  // namespace volery::core
