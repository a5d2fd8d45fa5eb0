#include "scene/likeness.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/sort.hpp"
#include "scene/formats.hpp"
#include "scene/sections.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kLike = "like";

// Null if it names none. A value that is no text is left for the key to refuse.
const std::string* name_of_original(Edits section) {
  if (section.front().address.table != Table::species) return nullptr;
  const Edit* const edit = find_edit(section, kLike);
  if (edit == nullptr || edit->value == nullptr) return nullptr;
  const auto* const name = std::get_if<std::string>(&edit->value->held);
  return name != nullptr && !name->empty() ? name : nullptr;
}

// How many species must be edited before this one; none if they form a ring.
std::optional<std::size_t> depth_of(Edits section, std::span<const Edits> species) {
  for (std::size_t depth = 0; depth <= species.size(); ++depth) {
    const std::string* const name = name_of_original(section);
    if (name == nullptr) return depth;
    const auto original = std::ranges::find_if(
        species, [&](Edits other) { return other.front().address.name == *name; });
    if (original == species.end() || original->data() == section.data()) return depth + 1;
    section = *original;
  }
  return std::nullopt;
}

// A species is never on its own lists.
Value value_for(std::string_view species, const Key& key, Value value) {
  if (key.type == KeyType::names)
    std::erase(*std::get_if<Value::List>(&value.held), Value{std::string(species)});
  return value;
}

Section section_of(const Scene& scene, std::string_view species) {
  const Address address{Table::species, species};
  return {address, find_section(scene, address), scene.model};
}

}  // namespace

Status order_by_likeness(std::span<Edits> sections) {
  const std::span<Edits> species = std::ranges::equal_range(
      sections, Table::species, {}, [](Edits section) { return section.front().address.table; });
  std::vector<std::pair<std::size_t, Edits>> ordered;
  for (const Edits section : species) {
    const std::optional<std::size_t> depth = depth_of(section, species);
    if (!depth) {
      const Edit& like = *find_edit(section, kLike);
      return error_at(like.origin, dotted(like.address) +
                                       " leads to a ring of species that are like each other; "
                                       "one of them must give its own values.");
    }
    ordered.emplace_back(*depth, section);
  }
  stable_sort_by(ordered, [](const auto& one) { return one.first; });
  std::ranges::transform(ordered, species.begin(), [](const auto& one) { return one.second; });
  return {};
}

Status Likenesses::spell_out(const Scene& scene, Edits& section, bool is_event) {
  const std::string* const name = name_of_original(section);
  if (name == nullptr) return {};
  VOLERY_TRY(check_species_names(scene, section, kLike, {*name}));
  const Edit& like = *find_edit(section, kLike);
  const Section original = section_of(scene, *name);
  const Section own = section_of(scene, like.address.name);
  const bool flies = is_event && own.owner != nullptr;
  const int axes = scene.dimensions();

  std::vector<Edit>& edits = sections_.emplace_back(1, Edit{own.address, nullptr, like.origin});
  const auto add = [&](const Key& key, const std::optional<Value>& value) {
    const Setting& kept =
        settings_.emplace_back(Setting{std::string(key.name), value.value_or(Value{})});
    edits.push_back(
        {{Table::species, own.address.name, kept.key}, value ? &kept.value : nullptr, like.origin});
  };
  for_each_key(original, [&](const Key& key) {
    const std::optional<Value> value = load(key, original.owner, axes);
    const bool is_needless = flies ? key.name == "count" || value == load(key, own.owner, axes)
                                   : goes_unwritten(key, value, axes);
    if (value && !is_needless) add(key, value_for(own.address.name, key, *value));
  });
  if (flies) {
    for_each_key(own, [&](const Key& key) {
      if (load(key, own.owner, axes) && !load(key, original.owner, axes)) add(key, std::nullopt);
    });
  }
  for (const Edit& edit : section) {
    if (edit.address.key != kLike) edits.push_back(edit);
  }
  section = edits;
  return {};
}

}  // namespace volery::core
