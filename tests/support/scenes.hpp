#pragma once

#include <string>
#include <string_view>

#include "scene/script.hpp"
#include "support/birds.hpp"

namespace volery::test {

// 1200 by 800, and in 3D by 400.
Xyz roomy_size(int dimensions);

// Keys for a roomy world with everything in it: a predator, each shape and each kind of field.
std::string busy_keys(int dimensions);

// That world in any model, without the keys that the model does not read; then these keys.
Scene busy_scene(std::string_view model, int dimensions, std::string_view keys = "");

// With a flock of at most 1,000.
Script small_built_in_script(std::string_view name);

}  // namespace volery::test
