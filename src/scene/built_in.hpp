// The files of scenes/, embedded by the build.
#pragma once

#include <span>
#include <string_view>

#include "base/result.hpp"

namespace volery::core {

struct BuiltInScene {
  std::string_view name;
  std::string_view summary;  // the comment on the file's first line
  std::string_view toml;
};

// The default scene comes first.
std::span<const BuiltInScene> built_in_scenes();

// The error lists the names and suggests the nearest.
Result<BuiltInScene> find_built_in_scene(std::string_view name);

}  // namespace volery::core
