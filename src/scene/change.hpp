// Validation: the only ways in which a Scene is made or changed.
#pragma once

#include <span>

#include "base/result.hpp"
#include "scene/script.hpp"

namespace volery::core {

// Defaults, with these settings over them. A later setting of a key wins.
Result<Scene> make_scene(std::span<const Setting> settings);

// Applies an event's `remove` and `set`, and leaves its birds to the world. After an error the
// scene is half changed, so give it a copy. Returns the event's `remove` and `set` spelled out:
// they make the same change without leaning on any default.
Result<Event> change_scene(Scene& scene, const Event& event);

// Every key that has a value, in the order of a scene file. make_scene() on them gives it back.
std::vector<Setting> settings_of(const Scene& scene);

}  // namespace volery::core
