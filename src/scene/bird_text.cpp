#include "scene/bird_text.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "scene/address.hpp"
#include "scene/slots.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kColumns[] = {"x", "y", "z", "vx", "vy", "vz", "id", "species"};
constexpr std::size_t kZ = 2, kVx = 3, kVz = 5, kId = 6, kSpecies = 7;
constexpr Range kFinite{-std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};

using Cells = std::array<std::optional<TomlNode>, std::size(kColumns)>;

Result<std::uint32_t> read_id(const TomlNode& node, std::string_view source, std::string_view key) {
  const auto value = node.value();
  const auto id = value ? as_whole(*value, {0, kMaxBirdId}) : std::nullopt;
  if (id) return static_cast<std::uint32_t>(*id);
  return wrong_value(node, source, key, "a whole number from 0 to " + std::to_string(kMaxBirdId));
}

class BirdReader {
 public:
  BirdReader(std::string_view source, std::string_view list, int dimensions)
      : source_(source), list_(list), dimensions_(dimensions) {}

  Status add(const TomlNode& row) {
    if (!row.is_table())
      return wrong_value(row, source_, subject(), "a table such as {x = 1, y = 2}");
    Cells cells;
    for (const TomlNode& cell : row.children()) {
      const auto* column = std::ranges::find(kColumns, cell.key);
      if (column == std::end(kColumns)) {
        return refuse(cell, "has the key " + excerpt(cell.key) + "; a bird's keys are " +
                                list_words(kColumns, "and") + "." +
                                did_you_mean(cell.key, kColumns));
      }
      cells[static_cast<std::size_t>(column - std::begin(kColumns))] = cell;
    }
    if (count_ == 0) choose_columns(cells);
    for (std::size_t column = 0; column < kSpecies; ++column) {
      if (cells[column].has_value() != expected_[column]) return misfit(row, column);
      if (const auto& cell = cells[column]) VOLERY_TRY(add_number(*cell, column));
    }
    if (const auto& cell = cells[kSpecies]) VOLERY_TRY(add_species(*cell));
    ++count_;
    return {};
  }

  Result<BirdList> finish(const TomlNode& list) {
    if (!birds_.species.empty()) VOLERY_TRY(fill_with_flock(list));
    return std::move(birds_);
  }

 private:
  std::string subject() const {
    return "bird " + std::to_string(count_ + 1) + " of " + std::string(list_);
  }

  Error refuse(const TomlNode& node, const std::string& why) const {
    return error_at(origin_of(source_, node.line()), subject() + " " + why);
  }

  void choose_columns(const Cells& first) {
    const bool deep = dimensions_ == 0 ? first[kZ].has_value() : dimensions_ == 3;
    const bool moving = first[kVx] || first[kVx + 1] || first[kVz];
    expected_ = {true, true, deep, moving, moving, moving && deep, first[kId].has_value()};
    birds_.dimensions = deep ? 3 : 2;
  }

  Error misfit(const TomlNode& row, std::size_t column) const {
    std::string rule = "give velocities and ids for all birds or for none.";
    if (column <= kZ || (column == kVz && expected_[kVx])) {
      rule = birds_.dimensions == 3 ? "in 3D a bird has x, y and z." : "in 2D a bird has x and y.";
    }
    return refuse(row, (expected_[column] ? "has no " : "has ") + std::string(kColumns[column]) +
                           "; " + rule);
  }

  Status add_number(const TomlNode& cell, std::size_t column) {
    if (column == kId) {
      const auto id = read_id(cell, source_, "id");
      VOLERY_TRY(id);
      birds_.ids.push_back(*id);
      return {};
    }
    const auto value = cell.value();
    const auto number = value ? as_float(*value, kFinite) : std::nullopt;
    if (!number) {
      return wrong_value(cell, source_, std::string(cell.key) + " of " + subject(),
                         "a finite number that fits a 32-bit float");
    }
    (column < kVx ? birds_.positions : birds_.velocities).push_back(*number);
    return {};
  }

  Status push_species(const TomlNode& node, std::string_view name) {
    auto& names = birds_.species_names;
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == kMaxSpecies) {
      return refuse(node, "passes the limit of " + std::to_string(kMaxSpecies) + " species.");
    }
    if (index == names.size()) names.emplace_back(name);
    birds_.species.push_back(static_cast<std::uint8_t>(index));
    return {};
  }

  // For the birds so far that named no species.
  Status fill_with_flock(const TomlNode& node) {
    while (birds_.species.size() < count_) VOLERY_TRY(push_species(node, kFlock));
    return {};
  }

  Status add_species(const TomlNode& cell) {
    const auto value = cell.value();
    const auto* name = value ? std::get_if<std::string>(&value->held) : nullptr;
    if (name == nullptr || !is_printable(*name)) {
      return wrong_value(cell, source_, "species of " + subject(), "the name of a species");
    }
    VOLERY_TRY(fill_with_flock(cell));
    return push_species(cell, *name);
  }

  std::string_view source_;
  std::string_view list_;
  int dimensions_;
  std::array<bool, kSpecies> expected_{};
  std::size_t count_ = 0;
  BirdList birds_;
};

}  // namespace

Error wrong_value(const TomlNode& node, std::string_view source, std::string_view key,
                  std::string_view allowed) {
  std::string found = node.is_table() ? "a table" : "a date or time";
  if (node.is_list()) found = "a list with a table or date in it";
  if (const auto value = node.value()) found = excerpt(write_value(*value));
  return error_at(origin_of(source, node.line()),
                  excerpt(key) + " is " + found + "; it must be " + std::string(allowed) + ".");
}

Result<BirdList> read_birds(const TomlNode& list, std::string_view source, int dimensions) {
  if (!list.is_list()) {
    return wrong_value(list, source, list.key,
                       "a list such as [{x = 1, y = 2}]. The number of birds is flock.count");
  }
  BirdReader reader(source, list.key, dimensions);
  for (const TomlNode& row : list.children()) VOLERY_TRY(reader.add(row));
  return reader.finish(list);
}

Result<std::vector<std::uint32_t>> read_bird_ids(const TomlNode& list, std::string_view source) {
  if (!list.is_list()) return wrong_value(list, source, list.key, "a list of ids, such as [0, 7]");
  const std::string subject = "an id of " + std::string(list.key);
  std::vector<std::uint32_t> ids;
  for (const TomlNode& item : list.children()) {
    const auto id = read_id(item, source, subject);
    VOLERY_TRY(id);
    ids.push_back(*id);
  }
  return ids;
}

Result<ForceList> read_forces(const TomlNode& list, std::string_view source, int dimensions) {
  constexpr std::string_view kAllowed = "a list of forces such as [{id = 7, x = 100, y = 0}]";
  if (!list.is_list()) return wrong_value(list, source, list.key, kAllowed);
  Result<BirdList> birds = read_birds(list, source, dimensions);
  VOLERY_TRY(birds);
  if (birds->ids.size() != birds->size() || !birds->velocities.empty() || !birds->species.empty()) {
    return error_at(origin_of(source, list.line()), "steer must be " + std::string(kAllowed) +
                                                        ", with just those keys and z in 3D.");
  }
  return ForceList{birds->dimensions, std::move(birds->ids), std::move(birds->positions)};
}

std::string write_forces(const ForceList& forces) {
  return write_birds({forces.dimensions, forces.forces, {}, forces.ids, {}, {}});
}

std::string write_birds(const BirdList& birds) {
  if (birds.positions.empty()) return "[]";
  const auto axes = static_cast<std::size_t>(birds.dimensions);
  std::string text = "[\n";
  const auto add = [&](std::size_t column, const std::string& value) {
    text.append(column == 0 ? "{" : ",").append(kColumns[column]).append("=").append(value);
  };
  for (std::size_t bird = 0; bird < birds.size(); ++bird) {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      add(axis, write_number(short_double(birds.positions[bird * axes + axis])));
    }
    for (std::size_t axis = 0; axis < axes && !birds.velocities.empty(); ++axis) {
      add(kVx + axis, write_number(short_double(birds.velocities[bird * axes + axis])));
    }
    if (!birds.ids.empty()) add(kId, std::to_string(birds.ids[bird]));
    if (!birds.species.empty())
      add(kSpecies, write_string(birds.species_names[birds.species[bird]]));
    text += "},\n";
  }
  return text + "]";
}

}  // namespace volery::core
