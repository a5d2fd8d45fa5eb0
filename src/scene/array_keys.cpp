#include "scene/array_keys.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/array_text.hpp"
#include "scene/slots.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

std::pair<std::size_t, std::size_t> columns_allowed(const ArrayForm& form, int dimensions) {
  if (form.most_columns > 0) return {form.fewest_columns, form.most_columns};
  return dimensions == 0 ? std::pair(2, 3) : std::pair(dimensions, dimensions);
}

Error holds_in_row(const Value& item, std::size_t row) {
  return bad_input("holds " + excerpt(write_value(item)) + " in row " + std::to_string(row));
}

Result<Array> gather_rows(const Value::List& rows, const Range& range) {
  std::vector<float> numbers;
  std::size_t columns = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const auto* list = std::get_if<Value::List>(&rows[row].held);
    const auto items = list != nullptr ? std::span(*list) : std::span(&rows[row], 1);
    if (row == 0) columns = items.size();
    if (items.empty()) return holds_in_row(rows[row], row);
    if (items.size() != columns) {
      return bad_input(holds_in_row(rows[row], row).message + ", but row 0 has a length of " +
                       std::to_string(columns));
    }
    for (const Value& item : items) {
      const auto number = as_float(item, range);
      if (!number) return holds_in_row(item, row);
      numbers.push_back(*number);
    }
  }
  return Array(std::move(numbers), columns);
}

Result<Array> any_array(const Value& value, const Range& range) {
  if (const auto* array = std::get_if<Array>(&value.held)) return *array;
  if (const auto* rows = std::get_if<Value::List>(&value.held)) return gather_rows(*rows, range);
  const auto* text = std::get_if<std::string>(&value.held);
  if (auto unpacked = text != nullptr ? unpack_array(*text) : std::nullopt) return *unpacked;
  return bad_input("is " + excerpt(write_value(value)));
}

std::string count_text(std::size_t fewest, std::size_t most) {
  return std::to_string(fewest) + (fewest == most ? "" : " to " + std::to_string(most));
}

}  // namespace

Result<Array> as_array(const Value& value, const Key& key, int dimensions) {
  Result<Array> given = any_array(value, key.range);
  if (!given.ok() || (given->empty() && !key.preset.required)) return given;
  Array array = *given;
  const ArrayForm& form = key.form;
  const auto [fewest, most] = columns_allowed(form, dimensions);
  if (array.columns() == 1 && fewest == most && array.rows() % most == 0)
    array = Array({array.numbers().begin(), array.numbers().end()}, most);
  if (array.rows() < form.fewest_rows || array.rows() > form.most_rows ||
      array.columns() < fewest || array.columns() > most) {
    return bad_input("has " + std::to_string(array.rows()) + " by " +
                     std::to_string(array.columns()) + " numbers");
  }
  const auto is_wrong = [&](float number) {
    return !as_float({number}, key.range) || (form.is_whole && number != std::trunc(number));
  };
  if (!is_wrong(array.lowest()) && !is_wrong(array.highest()) &&
      (!form.is_whole || array.is_whole()))
    return array;
  const std::span<const float> numbers = array.numbers();
  const auto at =
      static_cast<std::size_t>(std::ranges::find_if(numbers, is_wrong) - numbers.begin());
  return holds_in_row({short_double(numbers[at])}, at / array.columns());
}

std::string allowed_rows(const Key& key, int dimensions) {
  const auto [fewest, most] = columns_allowed(key.form, dimensions);
  return "a list of " + count_text(key.form.fewest_rows, key.form.most_rows) + " rows, each of " +
         count_text(fewest, most) + (key.form.is_whole ? " whole numbers " : " numbers ");
}

Value listed(const Array& array) {
  Value::List rows(array.rows());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Value::List numbers;
    for (const float number : array.row(row)) numbers.emplace_back().held = short_double(number);
    rows[row].held = std::move(numbers);
  }
  return {std::move(rows)};
}

}  // namespace volery::core
