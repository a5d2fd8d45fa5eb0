#include "scene/slots.hpp"

#include <algorithm>

#include "scene/array_keys.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

using Names = std::vector<std::string>;
using Colors = std::vector<HexColor>;

template <class T>
T& slot(const Key& key, void* owner) {
  return *static_cast<T*>(key.slot(owner));
}

template <class T>
const T& slot(const Key& key, const void* owner) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): one accessor serves to read and write.
  return slot<T>(key, const_cast<void*>(owner));
}

template <class Slot, class T>
bool put(const Key& key, void* owner, std::optional<T> judged) {
  if (judged) slot<Slot>(key, owner) = std::move(*judged);
  return judged.has_value();
}

Value angles_value(const Point& angles, int dimensions) {
  return dimensions == 3 ? point_value(angles, 3) : Value{short_double(angles[2])};
}

bool put_member(const Key& key, void* owner, const Value& value, int dimensions) {
  const int count = key.type == KeyType::pair ? 2 : dimensions;
  NamedNumbers& members = slot<NamedNumbers>(key, owner);
  if (const auto number = as_float(value, key.range); number && key.type == KeyType::numbers) {
    members[std::string(key.name)] = {*number};
    return true;
  }
  const auto point = as_point(value, key.range, count);
  if (point) members[std::string(key.name)].assign(point->begin(), point->begin() + count);
  return point.has_value();
}

std::optional<Value> member_value(const Key& key, const void* owner) {
  const auto found = members_of(key, owner).find(key.name);
  if (found == members_of(key, owner).end()) return std::nullopt;
  const std::vector<float>& numbers = found->second;
  if (numbers.size() == 1) return Value{short_double(numbers[0])};
  Point point{};
  std::ranges::copy(numbers, point.begin());
  return point_value(point, static_cast<int>(numbers.size()));
}

}  // namespace

std::optional<Value> load(const Key& key, const void* owner, int dimensions) {
  Value::List list;
  switch (key.type) {
    case KeyType::number: return Value{short_double(slot<float>(key, owner))};
    case KeyType::whole: return Value{static_cast<double>(slot<std::int64_t>(key, owner))};
    case KeyType::flag: return Value{slot<bool>(key, owner)};
    case KeyType::choice: return Value{std::string(key.choices[slot<unsigned char>(key, owner)])};
    case KeyType::point: return point_value(slot<Point>(key, owner), dimensions);
    case KeyType::points:
      for (const Point& point : slot<std::vector<Point>>(key, owner)) {
        list.push_back(point_value(point, dimensions));
      }
      return Value{std::move(list)};
    case KeyType::names:
      for (const std::string& name : slot<Names>(key, owner)) list.emplace_back().held = name;
      return Value{std::move(list)};
    case KeyType::optional_number:
      if (const auto& number = slot<std::optional<float>>(key, owner)) {
        return Value{short_double(*number)};
      }
      break;
    case KeyType::optional_point:
      if (const auto& point = slot<std::optional<Point>>(key, owner)) {
        return point_value(*point, dimensions);
      }
      break;
    case KeyType::text: return Value{slot<std::string>(key, owner)};
    case KeyType::numbers:
    case KeyType::pair: return member_value(key, owner);
    case KeyType::angles: return angles_value(slot<Point>(key, owner), dimensions);
    case KeyType::array:
      return slot<Array>(key, owner).empty() ? Value{list} : Value{slot<Array>(key, owner)};
    case KeyType::optional_shape:
      if (const auto& shape = slot<std::optional<BirdShape>>(key, owner)) {
        return Value{std::string(key.choices[static_cast<std::size_t>(*shape)])};
      }
      break;
    case KeyType::optional_color:
      if (const auto& color = slot<std::optional<HexColor>>(key, owner)) {
        return Value{write_color(*color)};
      }
      break;
    case KeyType::colors:
      for (const HexColor& color : slot<Colors>(key, owner))
        list.emplace_back().held = write_color(color);
      return Value{std::move(list)};
  }
  return std::nullopt;
}

bool store(const Key& key, void* owner, const Value& value, int dimensions) {
  switch (key.type) {
    case KeyType::number: return put<float>(key, owner, as_float(value, key.range));
    case KeyType::whole: return put<std::int64_t>(key, owner, as_whole(value, key.range));
    case KeyType::flag: return put<bool>(key, owner, as_flag(value));
    case KeyType::choice: return put<unsigned char>(key, owner, as_choice(value, key));
    case KeyType::point: return put<Point>(key, owner, as_point(value, key.range, dimensions));
    case KeyType::points:
      return put<std::vector<Point>>(key, owner, as_points(value, key.range, dimensions));
    case KeyType::names: return put<Names>(key, owner, as_names(value, key));
    case KeyType::optional_number:
      return put<std::optional<float>>(key, owner, as_float(value, key.range));
    case KeyType::optional_point:
      return put<std::optional<Point>>(key, owner, as_point(value, key.range, dimensions));
    case KeyType::text:
      return put<std::string>(
          key, owner, key.choices.empty() && !key.is_species ? as_lines(value) : as_text(value));
    case KeyType::numbers:
    case KeyType::pair: return put_member(key, owner, value, dimensions);
    case KeyType::angles: return put<Point>(key, owner, as_angles(value, key.range, dimensions));
    case KeyType::array: {
      const Result<Array> array = as_array(value, key, dimensions);
      return array.ok() && put<Array>(key, owner, std::optional(*array));
    }
    case KeyType::optional_shape: {
      const auto choice = as_choice(value, key);
      if (choice) slot<std::optional<BirdShape>>(key, owner) = static_cast<BirdShape>(*choice);
      return choice.has_value();
    }
    case KeyType::optional_color: return put<std::optional<HexColor>>(key, owner, as_color(value));
    case KeyType::colors: return put<Colors>(key, owner, as_colors(value));
  }
  return false;
}

const NamedNumbers& members_of(const Key& family, const void* owner) {
  return slot<NamedNumbers>(family, owner);
}

void clear(const Key& key, void* owner) {
  if (key.is_family()) slot<NamedNumbers>(key, owner).erase(std::string(key.name));
  if (key.type == KeyType::optional_number) slot<std::optional<float>>(key, owner).reset();
  if (key.type == KeyType::optional_point) slot<std::optional<Point>>(key, owner).reset();
  if (key.type == KeyType::optional_shape) slot<std::optional<BirdShape>>(key, owner).reset();
  if (key.type == KeyType::optional_color) slot<std::optional<HexColor>>(key, owner).reset();
}

std::optional<Value> default_of(const Key& key, int dimensions) {
  if (key.preset.required || key.is_optional()) return std::nullopt;
  const auto& [x, y, z] = key.preset.numbers;
  switch (key.type) {
    case KeyType::flag: return Value{x != 0};
    case KeyType::choice:
    case KeyType::text:
      return Value{
          std::string(key.choices.empty() ? "" : key.choices[static_cast<std::size_t>(x)])};
    case KeyType::angles: return angles_value({}, dimensions);
    case KeyType::array:
    case KeyType::points:
    case KeyType::colors:
    case KeyType::names: return Value{Value::List{}};
    case KeyType::point:
      if (dimensions == 3 || (dimensions == 0 && z != 0)) return Value{Value::List{{x}, {y}, {z}}};
      return Value{Value::List{{x}, {y}}};
    default: return Value{x};
  }
}

}  // namespace volery::core
