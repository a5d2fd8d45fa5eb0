#include "play/tables.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/geometry.hpp"
#include "scene/change.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr float kNewSize = 0.12F;  // of the world's shorter side
constexpr double kNewBirds = 20;

float new_size(const Scene& scene) { return kNewSize * std::min(scene.size()[0], scene.size()[1]); }

// A pyramid or an arrowhead.
Array first_array(const Key& key, int axes, float size) {
  if (key.name == "triangles") return {{0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}, 3};
  if (axes == 2) return {{size, 0, -size, size, -size / 2, 0, -size, -size}, 2};
  return {{size, 0, -size, -size, size, -size, -size, -size, -size, 0, 0, size}, 3};
}

bool reaches_everywhere_by_default(const Key& key) {
  return key.name == "radius" && !key.preset.required && key.preset.numbers[0] == 0;
}

// Another kind's key of the same name may mean something else, as a path's points to a figure.
bool mean_the_same(const Key& a, const Key& b) {
  return (a.type == KeyType::array) == (b.type == KeyType::array) &&
         reaches_everywhere_by_default(a) == reaches_everywhere_by_default(b);
}

Value first_value(const Scene& scene, const Key& key, const Point& middle) {
  const int axes = scene.dimensions();
  const float size = new_size(scene);
  const Point aside{2 * size, 0, 0};
  if (key.type == KeyType::text) return text_value("Volery");
  if (key.type == KeyType::number)
    return number_value(reaches_everywhere_by_default(key) ? 0 : size);
  if (key.type == KeyType::array) return {first_array(key, axes, size)};
  if (key.type == KeyType::points)
    return {Value::List{point_value(middle - aside, axes), point_value(middle + aside, axes)}};
  if (key.is_direction) return point_value({1, 0, 0}, axes);
  if (key.range.low >= 0) return point_value({size, size, size}, axes);
  return point_value(key.name == "position" ? middle : middle + aside, axes);
}

// Hills over all of the world's floor, or in an open world below `middle`.
void add_terrain(const Scene& scene, const Address& table, const Point& middle, Event& event) {
  constexpr int kSide = 10;
  constexpr float kHeight = 0.3F;  // of the world's
  std::vector<float> heights;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const Point2 at{static_cast<float>(column), static_cast<float>(row)};
      heights.push_back(std::round(50 + 25 * (wave(at.x / 6) + wave(at.y / 7 + at.x / 11))) / 100);
    }
  }
  const Point size = scene.size();
  const Point corner = scene.world.edges == Edges::open ? middle - size * 0.5F : scene.world.origin;
  event.set.push_back({dotted(table) + ".heights", {Array(std::move(heights), kSide)}});
  event.set.push_back({dotted(table) + ".position", point_value(corner, 3)});
  event.set.push_back(
      {dotted(table) + ".size", point_value({size[0], size[1], kHeight * size[2]}, 3)});
}

// Each kind of field has a strength that suits it, unless someone has chosen one.
void add_usual_strength(const Scene& scene, const Address& table, Variant variant, Event& event) {
  const Address strength{table.table, table.name, "strength"};
  const auto usual = [](const Key& key) {
    return number_value(static_cast<float>(key.preset.numbers[0]));
  };
  const Key* const old = key_at(scene, strength);
  const Key* const next = find_key(table.table, strength.key, variant);
  if (old != nullptr && next != nullptr && value_of(scene, strength) == usual(*old))
    event.set.push_back({dotted(strength), usual(*next)});
}

Event event_for_variant(const Scene& scene, const Address& table, Variant variant, Point middle) {
  const auto address = [&](std::string_view key) { return Address{table.table, table.name, key}; };
  Event event{.set = {{dotted(address(selector_of(table.table).name)),
                       text_value(name_of(table.table, variant))}}};
  const bool was_terrain = key_at(scene, address("heights")) != nullptr;
  if (find_key(table.table, "heights", variant) != nullptr) {
    if (!was_terrain) add_terrain(scene, table, middle, event);
    return event;
  }
  // A terrain's corner and size would suit no other shape.
  const auto kept = [&](std::string_view key) {
    return was_terrain ? std::nullopt : value_of(scene, address(key));
  };
  if (const std::optional<Value> position = kept("position")) {
    const Value::List& axes = *std::get_if<Value::List>(&position->held);
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
      middle[axis] = static_cast<float>(*std::get_if<double>(&axes[axis].held));
  }
  for (const Key& key : keys_of(table.table, variant)) {
    // The default of a radius suits a world of one size only.
    const bool is_needed = key.preset.required || key.name == "radius" || key.name == "text" ||
                           (key.name == "position" && table.table == Table::obstacles);
    const Key* const old = key_at(scene, address(key.name));
    const bool differs = old != nullptr && !mean_the_same(*old, key);
    if (is_needed && (differs || !kept(key.name))) {
      event.set.push_back({dotted(address(key.name)), first_value(scene, key, middle)});
    } else if (differs) {
      event.set.push_back({dotted(address(key.name)), {Value::List{}}});
    }
  }
  add_usual_strength(scene, table, variant, event);
  return event;
}

}  // namespace

std::string unused_name(const Scene& scene, Table table, const std::string& stem) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem : stem + "_" + std::to_string(number);
    if (find_section(scene, {table, name}) == nullptr) return name;
  }
}

bool is_numbered(std::string_view name, std::string_view stem) {
  const std::string_view start = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return start != name && start.ends_with('_') && start.substr(0, start.size() - 1) == stem;
}

Event new_table_event(const Scene& scene, const Address& table, const Point& middle) {
  if (table.table != Table::species) return event_for_variant(scene, table, {}, middle);
  Event event;
  const auto set = [&](std::string_view key, Value value) {
    event.set.push_back({dotted({table.table, table.name, key}), std::move(value)});
  };
  set("like", text_value(kFlock));
  set("count", {kNewBirds});
  if (scene.species[0].start_radius > 0)
    set("start_position", point_value(middle, scene.dimensions()));
  return event;
}

Result<Event> new_kind_event(const Scene& scene, const Address& table, std::string_view kind,
                             const Point& middle) {
  for (const Variant variant : variants_of(table.table)) {
    if (name_of(table.table, variant) == kind)
      return event_for_variant(scene, table, variant, middle);
  }
  return bad_input(dotted(table) + " cannot be a " + std::string(kind));
}

Event removal_event(const Scene& scene, const Address& table) {
  Event event{.remove = {dotted(table)}};
  if (table.table != Table::species) return event;
  const auto strike = [&](const Address& list, std::vector<std::string> names) {
    if (std::erase(names, table.name) == 0) return;
    // An empty list would turn the field or obstacle on all others.
    if (list.table != Table::species && names.empty()) {
      event.remove.push_back(dotted({list.table, list.name}));
    } else {
      event.set.push_back({dotted(list), names_value(names)});
    }
  };
  for (const Species& species : scene.species) {
    if (species.name == table.name) continue;
    strike({Table::species, species.name, "chases"}, species.chases);
    strike({Table::species, species.name, "flees"}, species.flees);
    strike({Table::species, species.name, "flocks_with"}, species.flocks_with);
  }
  for (const Field& field : scene.fields) {
    if (field.follows == table.name) {
      event.remove.push_back(dotted({Table::fields, field.name}));
    } else {
      strike({Table::fields, field.name, "species"}, field.species);
    }
  }
  for (const Obstacle& obstacle : scene.obstacles)
    strike({Table::obstacles, obstacle.name, "species"}, obstacle.species);
  return event;
}

Event difference_event(const Scene& from, const Scene& to) {
  Event event;
  for (const Section& section : sections_of(from)) {
    if (find_section(to, section.address) == nullptr)
      event.remove.push_back(dotted(section.address));
  }
  for (const Setting& setting : settings_of(from)) {
    const Address address = *parse_address(setting.key);
    if (key_at(to, address) != nullptr && !value_of(to, address))
      event.remove.push_back(setting.key);
  }
  for (const Setting& setting : settings_of(to)) {
    if (value_of(from, *parse_address(setting.key)) != setting.value) event.set.push_back(setting);
  }
  return event;
}

}  // namespace volery::core
