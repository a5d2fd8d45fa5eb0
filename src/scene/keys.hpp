// The key table: each key's name, slot, unit, range, default and help stand once, in keys.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "scene/scene.hpp"

namespace volery::core {

// In the order of a scene file. `species` covers [flock] too.
enum class Table : std::uint8_t { top, world, species, obstacles, fields, measure, view };

enum class KeyType : std::uint8_t {
  number,           // float
  whole,            // std::int64_t
  flag,             // bool
  choice,           // an enum of one byte that counts from 0
  point,            // Point
  points,           // std::vector<Point>
  names,            // std::vector<std::string>: of the row's choices if it has any, else of species
  optional_number,  // std::optional<float>
  optional_point,   // std::optional<Point>
};

// Of a number, or of each number of a point. Both ends are allowed unless `above` is set.
struct Range {
  double low = 0;
  double high = 0;
  bool above = false;
};

// A default. `{}` is zero, false, the origin, an empty list or no value, as the type has it.
struct Preset {
  std::array<double, 3> numbers{};
  bool required = false;

  constexpr Preset() = default;
  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T>
  constexpr Preset(T value) : numbers{static_cast<double>(value)} {}
  constexpr Preset(double x, double y, double z = 0) : numbers{x, y, z} {}
};

// A table's variant is an obstacle's shape, a field's kind, and elsewhere the scene's model.
using Variant = std::uint8_t;

struct Key {
  std::string_view name;
  Table table{};
  KeyType type{};
  void* (*slot)(void* owner) = nullptr;  // from the table's struct to the key's member
  std::string_view unit;
  Range range;
  Preset preset;
  std::string_view help;
  std::span<const std::string_view> choices{};
  std::optional<Range> slider{};
  std::optional<double> named_preset{};  // the default in [species.NAME], if not that of [flock]
  std::uint32_t readers = ~0U;           // one bit for each variant
  bool is_fixed = false;                 // no event may change it
  bool is_selector = false;              // its value is the table's variant

  constexpr bool read_by(Variant variant) const { return (readers >> variant & 1U) != 0; }
  constexpr bool is_optional() const {
    return type == KeyType::optional_number || type == KeyType::optional_point;
  }
};

// A table's rows, in the order of a scene file. A name has at most one row for each variant.
std::span<const Key> keys_of(Table table);

// Null if that variant does not read the name.
const Key* find_key(Table table, std::string_view name, Variant variant);

// The row of `model`, `shape` or `kind`, whichever decides the keys that the table reads.
const Key& selector_of(Table table);

// The model's default playback speed: so many of its seconds look like one of a real bird's.
float time_scale_of(Model model);

}  // namespace volery::core
