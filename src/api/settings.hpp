#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "scene/scene.hpp"
#include "scene/value.hpp"
#include "volery/volery.h"

namespace volery::core {

struct GivenKeys {
  std::size_t count = 0;
  const volery_setting* settings = nullptr;
  std::size_t array_count = 0;
  const volery_array* arrays = nullptr;
};

// Converts the C interface's settings. Keys and ranges are checked later, by the key table.
Result<std::vector<Setting>> read_settings(const GivenKeys& keys);

// Of a caller's 2 or 3 numbers.
inline Point point_from(const float* numbers, std::size_t dimensions) {
  return {numbers[0], numbers[1], dimensions == 3 ? numbers[2] : 0};
}

// Nothing for an optional key that is not set.
Result<std::optional<Value>> find_value(const Scene& scene, std::string_view key);

// A value in the C interface's form, with the memory that this points to.
class HeldValue {
 public:
  volery_value hold(const std::optional<Value>& value);

 private:
  Array numbers_;
  std::string text_;
};

}  // namespace volery::core
