// Typed values as the settings of an event.
#pragma once

#include <string>
#include <vector>

#include "math/point.hpp"
#include "scene/value.hpp"
#include "scene/value_text.hpp"

namespace volery::core {

inline Value number_value(float number) { return {short_double(number)}; }

inline Value text_value(std::string_view text) { return {std::string(text)}; }

inline Value point_value(const Point& point, int dimensions) {
  Value::List axes;
  axes.reserve(point.size());
  for (int axis = 0; axis < dimensions; ++axis)
    axes.emplace_back().held = short_double(point[axis]);
  return {std::move(axes)};
}

inline Value names_value(const std::vector<std::string>& names) {
  Value::List list;
  for (const std::string& name : names) list.push_back(text_value(name));
  return {std::move(list)};
}

}  // namespace volery::core
