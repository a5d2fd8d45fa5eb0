// The page's lessons. Each is a whole scene: a built-in one with some keys changed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "scene/script.hpp"

namespace volery::core {

struct Experiment {
  std::string_view title;
  std::string_view watch_for;
  std::string_view scene;
  std::string_view changes;  // a line of KEY = VALUE for each
};

std::span<const Experiment> experiments();

// Everything that it changes in its scene.
Result<std::vector<Setting>> settings_of(const Experiment& experiment);

Result<Script> script_of(const Experiment& experiment);

}  // namespace volery::core
