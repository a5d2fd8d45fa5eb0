#include "scene/typed_values.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
#include "base/words.hpp"
#include "language/rule.hpp"
#include "scene/array_keys.hpp"

namespace volery::core {

std::optional<bool> as_flag(const Value& value) {
  const auto* flag = std::get_if<bool>(&value.held);
  return flag != nullptr ? std::optional(*flag) : std::nullopt;
}

std::optional<std::string> as_text(const Value& value) {
  const auto* text = std::get_if<std::string>(&value.held);
  if (text == nullptr || text->size() > kMaxWordBytes || !is_printable(*text)) return std::nullopt;
  return *text;
}

std::optional<std::string> as_lines(const Value& value) {
  const auto* text = std::get_if<std::string>(&value.held);
  if (text == nullptr || text->size() > 2 * kMaxRuleBytes) return std::nullopt;
  std::string lines;
  for (std::size_t at = 0; at < text->size(); ++at) {
    if (text->compare(at, 2, "\r\n") != 0) lines += (*text)[at] == '\r' ? '\n' : (*text)[at];
  }
  std::string flat = lines;
  std::ranges::replace_if(flat, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return lines.size() <= kMaxRuleBytes && is_printable(flat) ? std::optional(lines) : std::nullopt;
}

std::optional<unsigned char> as_choice(const Value& value, const Key& key) {
  const auto* word = std::get_if<std::string>(&value.held);
  if (word == nullptr) return std::nullopt;
  const auto found = std::ranges::find(key.choices, std::string_view(*word));
  if (found == key.choices.end()) return std::nullopt;
  return static_cast<unsigned char>(found - key.choices.begin());
}

std::optional<Point> as_point(const Value& value, const Range& range, int dimensions) {
  const auto* list = std::get_if<Value::List>(&value.held);
  if (list == nullptr || list->size() < 2 || list->size() > 3) return std::nullopt;
  if (dimensions != 0 && std::ssize(*list) != dimensions) return std::nullopt;
  Point point{};
  for (std::size_t axis = 0; axis < list->size(); ++axis) {
    const auto number = as_float((*list)[axis], range);
    if (!number) return std::nullopt;
    point[axis] = *number;
  }
  return point;
}

std::optional<Point> as_angles(const Value& value, const Range& range, int dimensions) {
  const auto angle = as_float(value, range);
  if (angle && dimensions != 3) return Point{0, 0, *angle};
  return dimensions == 2 ? std::nullopt : as_point(value, range, 3);
}

std::optional<std::vector<Point>> as_points(const Value& value, const Range& range,
                                            int dimensions) {
  const auto* array = std::get_if<Array>(&value.held);
  if (array != nullptr && array->rows() <= kMaxPathPoints)
    return as_points(listed(*array), range, dimensions);
  const auto* list = std::get_if<Value::List>(&value.held);
  if (list == nullptr || list->size() < 2 || list->size() > kMaxPathPoints) return std::nullopt;
  std::vector<Point> points;
  for (const Value& item : *list) {
    const auto point = as_point(item, range, dimensions);
    if (!point) return std::nullopt;
    points.push_back(*point);
  }
  return points;
}

std::span<const Value> items_of(const Value& value) {
  const auto* list = std::get_if<Value::List>(&value.held);
  return list != nullptr ? std::span(*list) : std::span(&value, 1);
}

std::optional<std::vector<std::string>> as_names(const Value& value, const Key& key) {
  if (items_of(value).size() > kMaxNames) return std::nullopt;
  std::vector<std::string> names;
  for (const Value& item : items_of(value)) {
    auto name = as_text(item);
    if (!name || (!key.choices.empty() && !as_choice(item, key))) return std::nullopt;
    if (std::ranges::find(names, *name) == names.end()) names.push_back(std::move(*name));
  }
  return names;
}

std::optional<HexColor> as_color(const Value& value) {
  const auto* text = std::get_if<std::string>(&value.held);
  return text != nullptr ? read_color(*text) : std::nullopt;
}

std::optional<std::vector<HexColor>> as_colors(const Value& value) {
  if (items_of(value).size() > kMaxColors) return std::nullopt;
  std::vector<HexColor> colors;
  for (const Value& item : items_of(value)) {
    const auto color = as_color(item);
    if (!color) return std::nullopt;
    colors.push_back(*color);
  }
  return colors;
}

std::optional<std::int64_t> as_whole(const Value& value, const Range& range) {
  const auto* number = std::get_if<double>(&value.held);
  if (number == nullptr || *number != std::trunc(*number)) return std::nullopt;
  if (*number < range.low || *number > range.high) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::optional<float> as_float(const Value& value, const Range& range) {
  const auto* number = std::get_if<double>(&value.held);
  if (number == nullptr || !(std::abs(*number) <= std::numeric_limits<float>::max())) {
    return std::nullopt;
  }
  const auto rounded = static_cast<float>(*number);
  const auto low = static_cast<float>(range.low);
  if (rounded < low || (range.above && rounded == low)) return std::nullopt;
  if (rounded > static_cast<float>(range.high)) return std::nullopt;
  return rounded;
}

}  // namespace volery::core
