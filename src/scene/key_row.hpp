// How a row of the key table is written:
//   key<&Field::drift>("drift", "length", kLength, 0, "Help.").only(roost).slide(0, 500)
#pragma once

#include "scene/keys.hpp"

namespace volery::core {

struct KeyRow : Key {
  // The models, shapes or kinds that read it; without this, all do.
  template <class... Variants>
  constexpr KeyRow& only(Variants... variants) {
    readers = ((1U << static_cast<Variant>(variants)) | ...);
    return *this;
  }
  // For a key that all read: the row of those without one of their own, and so of a new model.
  template <class... Variants>
  constexpr KeyRow& except(Variants... variants) {
    readers = ~only(variants...).readers;
    return *this;
  }
  constexpr KeyRow& slide(double low, double high) {
    slider = Range{low, high};
    return *this;
  }
  constexpr KeyRow& of(std::span<const std::string_view> words) {
    choices = words;
    return *this;
  }
  constexpr KeyRow& in_named_species(double value) {
    named_preset = value;
    return *this;
  }
  constexpr KeyRow& fixed() {
    is_fixed = true;
    return *this;
  }
  constexpr KeyRow& selector() {
    is_selector = true;
    return *this;
  }
};

inline constexpr Preset kRequired = [] {
  Preset preset;
  preset.required = true;
  return preset;
}();

namespace key_row {

constexpr Table table_of(const Scene* /*owner*/) { return Table::top; }
constexpr Table table_of(const WorldSettings* /*owner*/) { return Table::world; }
constexpr Table table_of(const Species* /*owner*/) { return Table::species; }
constexpr Table table_of(const Obstacle* /*owner*/) { return Table::obstacles; }
constexpr Table table_of(const Field* /*owner*/) { return Table::fields; }
constexpr Table table_of(const MeasureSettings* /*owner*/) { return Table::measure; }
constexpr Table table_of(const View* /*owner*/) { return Table::view; }

constexpr KeyType type_of(const float* /*slot*/) { return KeyType::number; }
constexpr KeyType type_of(const std::int64_t* /*slot*/) { return KeyType::whole; }
constexpr KeyType type_of(const bool* /*slot*/) { return KeyType::flag; }
constexpr KeyType type_of(const Point* /*slot*/) { return KeyType::point; }
constexpr KeyType type_of(const std::vector<Point>* /*slot*/) { return KeyType::points; }
constexpr KeyType type_of(const std::vector<std::string>* /*slot*/) { return KeyType::names; }
constexpr KeyType type_of(const std::optional<float>* /*slot*/) { return KeyType::optional_number; }
constexpr KeyType type_of(const std::optional<Point>* /*slot*/) { return KeyType::optional_point; }
template <class Enum>
  requires std::is_enum_v<Enum> && (sizeof(Enum) == 1)
constexpr KeyType type_of(const Enum* /*slot*/) {
  return KeyType::choice;
}

template <auto kMember>
struct Member;

template <class Owner, class Slot, Slot Owner::* kMember>
struct Member<kMember> {
  static constexpr Table kTable = table_of(static_cast<Owner*>(nullptr));
  static constexpr KeyType kType = type_of(static_cast<Slot*>(nullptr));
  static void* reach(void* owner) { return &(static_cast<Owner*>(owner)->*kMember); }
};

}  // namespace key_row

// The member gives the row its table and its type.
template <auto kMember>
constexpr KeyRow key(std::string_view name, std::string_view unit, Range range, Preset preset,
                     std::string_view help) {
  using Member = key_row::Member<kMember>;
  return {{name, Member::kTable, Member::kType, &Member::reach, unit, range, preset, help}};
}

// For what has no unit or range: choices, flags and names.
template <auto kMember>
constexpr KeyRow key(std::string_view name, Preset preset, std::string_view help) {
  return key<kMember>(name, "", {}, preset, help);
}

}  // namespace volery::core
