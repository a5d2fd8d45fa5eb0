// The rules that no single row of the key table can state.
#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "scene/edit.hpp"
#include "scene/sections.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// Its square is still a normal float, so a step can scale it to length 1.
constexpr float kShortestDirection = 1e-18F;

Error refuse(Edits edits, std::string_view key, const std::string& why) {
  const Edit* edit = find_edit(edits, key);
  const Edit& blamed = edit != nullptr ? *edit : edits.front();
  return error_at(blamed.origin,
                  dotted({blamed.address.table, blamed.address.name, key}) + " " + why);
}

Status check_list(const Scene& scene, Edits edits, std::string_view key,
                  const std::vector<std::string>& names) {
  const Address& section = edits.front().address;
  for (const std::string& name : names) {
    if (section.table == Table::species && section.name == name) {
      return refuse(edits, key, "names its own species; it must name others.");
    }
    if (std::ranges::find(scene.species, name, &Species::name) != scene.species.end()) continue;
    std::vector<std::string_view> known;
    known.reserve(scene.species.size());
    for (const Species& species : scene.species) known.emplace_back(species.name);
    return refuse(edits, key,
                  "names " + excerpt(write_string(name)) +
                      ", which is not a species; the scene has " + list_words(known, "and") + "." +
                      did_you_mean(name, known));
  }
  return {};
}

Status check_species(const Scene& scene, Edits edits, const Species& species) {
  if (species.min_speed > species.max_speed) {
    const std::string low = write_number(short_double(species.min_speed));
    const std::string high = write_number(short_double(species.max_speed));
    if (find_edit(edits, "min_speed") == nullptr) {
      return refuse(edits, "max_speed",
                    "is " + high + "; it must be at least min_speed, " + low + ".");
    }
    return refuse(edits, "min_speed",
                  "is " + low + "; it must be at most max_speed, " + high + ".");
  }
  if (scene.bird_count() > kMaxBirds) {
    return refuse(edits, "count",
                  "brings all species to " + std::to_string(scene.bird_count()) +
                      " birds; the limit is " + std::to_string(kMaxBirds) + ".");
  }
  VOLERY_TRY(check_list(scene, edits, "chases", species.chases));
  return check_list(scene, edits, "flees", species.flees);
}

Status check_field(const Scene& scene, Edits edits, const Field& field) {
  const auto is_nil = [](float part) { return std::abs(part) < kShortestDirection; };
  if (field.kind == FieldKind::wind && std::ranges::all_of(field.direction, is_nil)) {
    return refuse(edits, "direction", "is zero; it must point somewhere.");
  }
  return check_list(scene, edits, "species", field.species);
}

}  // namespace

Status check_section(Scene& scene, Edits edits) {
  const Address& address = edits.front().address;
  const void* owner = find_section(scene, address);
  switch (address.table) {
    case Table::species: return check_species(scene, edits, *static_cast<const Species*>(owner));
    case Table::fields: return check_field(scene, edits, *static_cast<const Field*>(owner));
    default: return {};
  }
}

Status check_species_lists(const Scene& scene, std::string_view origin) {
  for (const Species& species : scene.species) {
    const Edit section[] = {{{Table::species, species.name}, nullptr, origin}};
    VOLERY_TRY(check_species(scene, section, species));
  }
  for (const Field& field : scene.fields) {
    const Edit section[] = {{{Table::fields, field.name}, nullptr, origin}};
    VOLERY_TRY(check_field(scene, section, field));
  }
  return {};
}

}  // namespace volery::core
