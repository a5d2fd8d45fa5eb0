// What a key allows, and what is wrong with a value, in words.
#include <cmath>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "language/rule.hpp"
#include "scene/array_keys.hpp"
#include "scene/slots.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// A large power of ten reads better as 1e9.
std::string limit_text(double limit) {
  std::string text = write_number(short_double(static_cast<float>(limit)));
  if (std::abs(limit) > kMaxWholeNumber) {
    text = write_number(limit);
    return text.erase(text.find('+'), 1);
  }
  const std::size_t digits = text.find_last_not_of('0') + 1;
  if (text.size() - digits < 6 || digits == 0) return text;
  return text.substr(0, digits) + "e" + std::to_string(text.size() - digits);
}

std::string range_text(const Range& range) {
  return (range.above ? "above " : "from ") + limit_text(range.low) +
         (range.above ? ", up to " : " to ") + limit_text(range.high);
}

std::string advice(const Key& key, const Value& value) {
  for (const Value& item : items_of(value)) {
    const auto* text = std::get_if<std::string>(&item.held);
    if (text == nullptr || as_choice(item, key)) continue;
    if (!key.choices.empty()) return did_you_mean(*text, key.choices);
    const bool numeric = key.range.low != key.range.high && !text->empty() &&
                         text->find_first_not_of("0123456789+-.,e ") == std::string::npos;
    if (!numeric || text->find("..") != std::string::npos) continue;
    if (text->find(',') == std::string::npos) return " Write a plain number, without quotes.";
    return " Write a decimal point, as in 0.5, and lists in brackets, as in [3, 4].";
  }
  return {};
}

// Of a long list, the part that is at fault.
std::string what_was_found(const Key& key, const Value& value, int dimensions) {
  if (key.type == KeyType::array) return as_array(value, key, dimensions).error().message;
  if (key.type == KeyType::points) {
    const auto* const array = std::get_if<Array>(&value.held);
    const std::size_t count = array != nullptr ? array->rows() : items_of(value).size();
    if (count > kMaxPathPoints) return "has " + std::to_string(count) + " points";
    for (const Value& item : items_of(value)) {
      const bool is_list = std::holds_alternative<Value::List>(item.held);
      if (is_list && !as_point(item, key.range, dimensions))
        return "holds " + excerpt(write_value(item));
    }
  }
  return "is " + excerpt(write_value(value));
}

}  // namespace

std::string allowed_values(const Key& key, int dimensions) {
  const std::string numbers = (dimensions == 0 ? "2 or 3" : std::to_string(dimensions)) +
                              " numbers " + range_text(key.range);
  switch (key.type) {
    case KeyType::number:
    case KeyType::optional_number: return "a number " + range_text(key.range);
    case KeyType::whole:
      if (key.range.low == key.range.high) return write_number(key.range.low);
      return "a whole number from " + write_number(key.range.low) + " to " +
             write_number(key.range.high);
    case KeyType::flag: return "true or false";
    case KeyType::optional_shape:
    case KeyType::choice: return list_words(key.choices, "or");
    case KeyType::point:
    case KeyType::optional_point: return "a list of " + numbers;
    case KeyType::points:
      return "a list of 2 to " + write_number(kMaxPathPoints) + " points, each of " + numbers;
    case KeyType::names:
      if (!key.choices.empty()) return "a list of any of " + list_words(key.choices, "and");
      return "a list of up to " + write_number(kMaxNames) + " names of species";
    case KeyType::text:
      if (!key.choices.empty()) return list_words(key.choices, "or");
      if (key.is_species) return "the name of a species";
      return "text in quotes, of up to " + write_number(kMaxRuleBytes) +
             " bytes and with no control characters";
    case KeyType::numbers: return "a number " + range_text(key.range) + ", or a list of " + numbers;
    case KeyType::pair: return "a list of 2 numbers " + range_text(key.range);
    case KeyType::angles:
      if (dimensions == 0) return "in 2D a number, in 3D a list of 3, " + range_text(key.range);
      return (dimensions == 2 ? "a number " : "a list of 3 numbers ") + range_text(key.range);
    case KeyType::array: return allowed_rows(key, dimensions) + range_text(key.range);
    case KeyType::optional_color:
      return R"(a color in quotes: "#rgb", "#rrggbb", "#rrggbbaa" or "transparent")";
    case KeyType::colors:
      return "a list of up to " + write_number(kMaxColors) + R"( colors, such as "#0a7")";
  }
  return {};
}

std::string refusal(const Key& key, const Value& value, int dimensions) {
  std::string allowed = allowed_values(key, dimensions);
  // Whoever typed "35mm" would otherwise try 35.
  if (!key.unit.empty() && std::holds_alternative<std::string>(value.held))
    allowed.append(" (").append(key.unit).append(")");
  return what_was_found(key, value, dimensions) + "; it must be " + allowed + "." +
         advice(key, value);
}

}  // namespace volery::core
