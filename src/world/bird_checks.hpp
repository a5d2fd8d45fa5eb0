#pragma once

#include "base/result.hpp"
#include "scene/bird_list.hpp"
#include "scene/scene.hpp"

namespace volery::core {

// Whether the list's birds can join a world of this scene: numbers, bounds and ids.
Status check_birds(const BirdList& birds, const Scene& scene);

}  // namespace volery::core
