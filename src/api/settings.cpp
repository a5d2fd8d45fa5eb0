#include "api/settings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <utility>

#include "base/words.hpp"
#include "scene/sections.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

// Far more than every key of the largest scene: a larger count is a bug in the caller.
constexpr std::size_t kMaxSettings = 1'000'000;
constexpr std::size_t kMaxArrayNumbers = 100'000'000;

Result<Value> given_value(const volery_setting& given) {
  const auto refuse = [&](const std::string& why) { return bad_input(excerpt(given.key) + why); };
  const bool has_point = given.point != nullptr || given.dimensions != 0;
  if (int{given.number != 0} + int{has_point} + int{given.text != nullptr} > 1) {
    return refuse(" has more than one of number, point and text");
  }
  if (given.text != nullptr) return read_value_of(given.key, given.text, {});
  if (!has_point) return Value{given.number};
  if (given.point == nullptr) return refuse(" has dimensions, but its point is null");
  if (given.dimensions != 2 && given.dimensions != 3) {
    return refuse(" has a point of " + std::to_string(given.dimensions) +
                  " dimensions; it must have 2 or 3");
  }
  return point_value(point_from(given.point, given.dimensions), static_cast<int>(given.dimensions));
}

Result<Value> given_value(const volery_array& given) {
  const auto refuse = [&](const std::string& why) { return bad_input(excerpt(given.key) + why); };
  if (given.rows == 0 || given.columns == 0) return Value{Value::List{}};
  if (given.rows > kMaxArrayNumbers / given.columns) {
    return refuse(" has " + std::to_string(given.rows) + " by " + std::to_string(given.columns) +
                  " numbers, which is more than any key takes");
  }
  if ((given.numbers == nullptr) == (given.indices == nullptr))
    return refuse(" must have either numbers or indices");
  const std::size_t count = given.rows * given.columns;
  if (given.numbers != nullptr)
    return Value{Array({given.numbers, given.numbers + count}, given.columns)};
  std::vector<float> numbers(count);
  std::transform(given.indices, given.indices + count, numbers.begin(),
                 [](std::uint32_t index) { return static_cast<float>(index); });
  return Value{Array(std::move(numbers), given.columns)};
}

template <class Given>
Status add_settings(const std::string& name, std::size_t count, const Given* list,
                    std::vector<Setting>& read) {
  if (count > kMaxSettings) {
    return bad_input(std::to_string(count) + " " + name + " are over the limit of " +
                     std::to_string(kMaxSettings));
  }
  if (count > 0 && list == nullptr) return bad_input(name + " is null");
  for (std::size_t index = 0; index < count; ++index) {
    if (list[index].key == nullptr)
      return bad_input(name + "[" + std::to_string(index) + "].key is null");
    Result<Value> value = given_value(list[index]);
    VOLERY_TRY(value);
    read.push_back({list[index].key, std::move(*value)});
  }
  return {};
}

// Of a point or a list of them. Empty for any other list.
Array numbers_in(const Value::List& list) {
  std::vector<float> numbers;
  std::size_t columns = list.size();
  for (const Value& item : list) {
    const auto* const row = std::get_if<Value::List>(&item.held);
    if (row != nullptr) columns = row->size();
    for (const Value& cell : row != nullptr ? std::span(*row) : std::span(&item, 1)) {
      if (const auto* const number = std::get_if<double>(&cell.held))
        numbers.push_back(static_cast<float>(*number));
    }
  }
  return {std::move(numbers), columns};
}

}  // namespace

Result<std::vector<Setting>> read_settings(const GivenKeys& keys) {
  std::vector<Setting> read;
  VOLERY_TRY(add_settings("settings", keys.count, keys.settings, read));
  VOLERY_TRY(add_settings("arrays", keys.array_count, keys.arrays, read));
  return read;
}

Result<std::optional<Value>> find_value(const Scene& scene, std::string_view key) {
  const Result<Address> address = parse_address(key);
  VOLERY_TRY(address);
  if (address->key.empty()) return bad_input(excerpt(key) + " is a table; name one of its keys.");
  const void* const owner = find_section(scene, *address);
  if (owner == nullptr) return bad_input(missing_section(scene, *address));
  const Key* const known = key_at(scene, *address);
  if (known == nullptr)
    return bad_input(unknown_key(*address, variant_of(scene, address->table, owner)));
  std::optional<Value> value = value_of(scene, *address);
  if (!value && known->is_family()) return bad_input("there is no " + excerpt(key) + ".");
  return value;
}

volery_value HeldValue::hold(const std::optional<Value>& value) {
  volery_value plain{std::numeric_limits<double>::quiet_NaN(), nullptr, 0, 0, nullptr};
  if (!value) return plain;
  numbers_ = {};
  if (const auto* const number = std::get_if<double>(&value->held)) {
    plain.number = *number;
  } else if (const auto* const flag = std::get_if<bool>(&value->held)) {
    plain.number = *flag ? 1 : 0;
  } else if (const auto* const text = std::get_if<std::string>(&value->held)) {
    plain.text = (text_ = *text).c_str();
  } else if (const auto* const array = std::get_if<Array>(&value->held)) {
    numbers_ = *array;
  } else if (const auto* const list = std::get_if<Value::List>(&value->held)) {
    numbers_ = numbers_in(*list);
    if (numbers_.empty()) plain.text = (text_ = write_value(*value)).c_str();
  }
  plain.numbers = numbers_.numbers().data();
  plain.rows = numbers_.rows();
  plain.columns = numbers_.columns();
  return plain;
}

}  // namespace volery::core
