#include "study/variation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "base/words.hpp"
#include "scene/address.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"
#include "tables/cells.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kOrigin = "--vary";

// At each separator outside brackets and quotes.
std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote != 0) {
      if (letter == quote) quote = 0;
      if (letter == '\\' && quote == '"') ++at;
    } else if (letter == '"' || letter == '\'') {
      quote = letter;
    } else if (letter == '[' || letter == '(') {
      ++depth;
    } else if (letter == ']' || letter == ')') {
      --depth;
    } else if (letter == separator && depth == 0) {
      parts.push_back(without_spaces(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  parts.push_back(without_spaces(text.substr(start)));
  return parts;
}

// The power of ten that makes all three whole. Counting in those units gives 0.3 where adding
// steps would give 0.30000000000000004.
std::optional<double> decimal_scale(const std::array<double, 3>& numbers) {
  constexpr int kExactPowers = 22;
  constexpr double kExactWholes = 1e15;
  double scale = 1;
  for (int places = 0; places <= kExactPowers; ++places) {
    const auto is_whole = [&](double number) {
      return std::abs(number * scale) < kExactWholes &&
             std::round(number * scale) / scale == number;
    };
    if (std::ranges::all_of(numbers, is_whole)) return scale;
    scale *= 10;
  }
  return std::nullopt;
}

Status add_range(std::string_view range, Variation& variation) {
  const auto refusal = [&](std::string_view rule) {
    return error_at(kOrigin,
                    fmt::format("{} has the range {}; {}", variation.key, in_quotes(range), rule));
  };
  const std::vector<std::string_view> parts = split(range, ':');
  std::array<double, 3> numbers{};
  for (std::size_t part = 0; part < numbers.size(); ++part) {
    const auto number =
        parts.size() == numbers.size() ? read_finite_number(parts[part]) : std::nullopt;
    if (!number) return refusal("it must be three numbers, FROM:TO:STEP, as in 0:2:0.5");
    numbers[part] = *number;
  }
  const auto [from, to, step] = numbers;
  if (step == 0 || (to - from) / step < 0) return refusal("its STEP must lead from FROM to TO");
  if (static_cast<double>(variation.values.size()) + (to - from) / step > kMaxRuns) {
    return too_many_runs();
  }
  const std::optional<double> scale = decimal_scale(numbers);
  if (!scale) return refusal("its values must have at most 15 digits");
  const std::int64_t first = std::llround(from * *scale);
  const std::int64_t stride = std::llround(step * *scale);
  const std::int64_t strides = (std::llround(to * *scale) - first) / stride;
  for (std::int64_t index = 0; index <= strides; ++index) {
    variation.values.emplace_back().held = static_cast<double>(first + index * stride) / *scale;
  }
  return {};
}

int depth_of(const Value& value) {
  const auto* list = std::get_if<Value::List>(&value.held);
  if (list == nullptr) return 0;
  return 1 + (list->empty() ? 0 : depth_of(list->front()));
}

// How deep in lists the key's own value lies.
int depth_of(const Address& address) {
  const Key* const key = find_key(address.table, address.key);
  if (key == nullptr) return 0;
  if (key->type == KeyType::points || key->type == KeyType::array) return 2;
  const bool is_point = key->type == KeyType::point || key->type == KeyType::optional_point;
  return is_point || key->type == KeyType::names || key->type == KeyType::colors ? 1 : 0;
}

Status add_item(std::string_view item, std::string_view name, int depth, Variation& variation) {
  if (split(item, ':').size() > 1) return add_range(item, variation);
  // A list of the key's values stands for those values, also if the key takes text, and an
  // empty item is a slip. The bare name is no such key.
  const Result<Value> value =
      read_value_of(item.starts_with('[') || item.empty() ? name : std::string_view(variation.key),
                    item, kOrigin);
  VOLERY_TRY(value);
  const auto* list = std::get_if<Value::List>(&value->held);
  if (list != nullptr && !list->empty() && depth_of(*value) > depth) {
    variation.values.insert(variation.values.end(), list->begin(), list->end());
  } else {
    variation.values.push_back(*value);
  }
  return {};
}

}  // namespace

Result<Variation> read_variation(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const Result<Setting> named =
      read_setting(fmt::format("{}=0", assignment.substr(0, equals)), kOrigin);
  if (equals == std::string_view::npos || !named.ok()) {
    return bad_input(fmt::format("--vary is {}; it must be KEY=A,B,C or KEY=FROM:TO:STEP",
                                 in_quotes(assignment)));
  }
  const Result<Address> address = parse_address(named->key);
  if (!address.ok()) return error_at(kOrigin, address.error().message);
  Variation variation{dotted(*address), {}};
  if (address->key.empty()) return error_at(kOrigin, variation.key + " is a table; name a key");
  const std::vector<std::string_view> items = split(assignment.substr(equals + 1), ',');
  // A param is a number or a vector: [1, 2] alone is two numbers, and beside others one vector.
  const int depth =
      address->key.starts_with("params.") && items.size() > 1 ? 1 : depth_of(*address);
  for (const std::string_view item : items)
    VOLERY_TRY(add_item(item, address->key, depth, variation));
  return variation;
}

Error too_many_runs() {
  return bad_input("the values of --vary times --seeds are past the limit of a million runs");
}

std::string label_of(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value.held)) return *text;
  if (const auto* number = std::get_if<double>(&value.held)) return fmt::format("{}", *number);
  return write_value(value);
}

}  // namespace volery::core
