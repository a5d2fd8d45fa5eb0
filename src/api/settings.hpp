#pragma once

#include <cstddef>
#include <vector>

#include "base/result.hpp"
#include "scene/value.hpp"
#include "volery/volery.h"

namespace volery::core {

// The C interface's settings, for the key table to judge.
Result<std::vector<Setting>> read_settings(std::size_t count, const volery_setting* settings);

Value point_value(const float* point, std::size_t dimensions);

}  // namespace volery::core
