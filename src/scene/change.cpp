#include "scene/change.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort.hpp"
#include "base/words.hpp"
#include "scene/edit.hpp"
#include "scene/likeness.hpp"
#include "scene/rules.hpp"
#include "scene/sections.hpp"
#include "scene/slots.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// A newer file may have any keys, so this goes before every other complaint.
Status check_format(std::span<const Setting> settings) {
  const auto last = std::find_if(settings.rbegin(), settings.rend(),
                                 [](const Setting& setting) { return setting.key == "format"; });
  if (last == settings.rend()) return {};
  const auto* format = std::get_if<double>(&last->value.held);
  if (format == nullptr || !std::isfinite(*format) || *format <= kSceneFormat) return {};
  return error_at(last->origin, "format is " + write_number(*format) +
                                    ", but this release reads only up to format " +
                                    std::to_string(kSceneFormat) + ". It needs a newer Volery.");
}

// An empty table, such as a bare [species.hawk], arrives as its own name with an empty list.
Status add_settings(std::vector<Edit>& edits, std::span<const Setting> settings,
                    std::string_view fallback_origin) {
  for (const Setting& setting : settings) {
    const std::string_view origin = setting.origin.empty() ? fallback_origin : setting.origin;
    const auto address = parse_address(setting.key);
    if (!address.ok()) return error_at(origin, address.error().message);
    const bool named = has_names(address->table);
    if (address->key.empty() && setting.value != Value{Value::List{}}) {
      const std::string heading =
          named && address->name != kFlock ? dotted({address->table, "NAME"}) : setting.key;
      return error_at(origin, setting.key + " is " + excerpt(write_value(setting.value)) +
                                  "; it must be a table, [" + heading + "], with keys such as " +
                                  heading + "." + std::string(keys_of(address->table, {})[0].name) +
                                  ".");
    }
    if (!named || !address->name.empty()) edits.push_back({*address, &setting.value, origin});
  }
  return {};
}

// The top level and the world come first, since the other sections depend on them.
Status apply(Scene& scene, std::vector<Edit>& edits, Event* spelled) {
  const auto section_name = [](const Edit& edit) {
    return std::pair(edit.address.table, edit.address.name);
  };
  stable_sort_by(edits, section_name);
  std::vector<Edits> sections;
  for (auto first = edits.begin(); first != edits.end();) {
    const auto last =
        std::ranges::upper_bound(first, edits.end(), section_name(*first), {}, section_name);
    sections.emplace_back(first, last);
    first = last;
  }
  VOLERY_TRY(order_by_likeness(sections));
  Likenesses likenesses;
  for (Edits& section : sections) {
    VOLERY_TRY(likenesses.spell_out(scene, section, /*is_event=*/spelled != nullptr));
    VOLERY_TRY(edit_section(scene, section, spelled));
  }
  for (const Edits section : sections) VOLERY_TRY(check_section(scene, section));
  return check_color_by(scene, edits);
}

Result<Address> removable(Scene& scene, const std::string& name) {
  auto address = parse_address(name);
  if (!address.ok()) return address;
  const bool flock = address->table == Table::species && address->name == kFlock;
  if (address->key.empty() && (address->name.empty() || flock)) {
    return bad_input("cannot remove " + name +
                     "; name one key, or one table such as obstacles.NAME.");
  }
  if (find_section(scene, *address) == nullptr) {
    return bad_input("cannot remove " + excerpt(name) + ": " + missing_section(scene, *address));
  }
  return address;
}

}  // namespace

Result<Scene> make_scene(std::span<const Setting> settings) {
  VOLERY_TRY(check_format(settings));
  std::vector<Edit> edits;
  VOLERY_TRY(add_settings(edits, settings, {}));
  Scene scene;
  scene.species.emplace_back().name = kFlock;
  for (const Table table : {Table::top, Table::world, Table::measure, Table::view}) {
    edits.push_back({{table}});
  }
  edits.push_back({{Table::species, kFlock}});
  VOLERY_TRY(apply(scene, edits, nullptr));
  return scene;
}

Result<Event> change_scene(Scene& scene, const Event& event) {
  Event spelled{.step = event.step, .at_once = event.at_once, .origin = event.origin};
  std::vector<Edit> edits;
  for (const std::string& name : event.remove) {
    const auto address = removable(scene, name);
    if (!address.ok()) return error_at(event.origin, address.error().message);
    edits.push_back({*address, nullptr, event.origin});
  }
  // A table may be named twice, or along with its own keys: it goes once, and they with it.
  bool species_gone = false;
  for (const Edit& edit : edits) {
    if (!edit.address.key.empty() || find_section(scene, edit.address) == nullptr) continue;
    erase_section(scene, edit.address);
    spelled.remove.push_back(dotted(edit.address));
    species_gone = species_gone || edit.address.table == Table::species;
  }
  std::erase_if(edits,
                [&](const Edit& edit) { return find_section(scene, edit.address) == nullptr; });

  VOLERY_TRY(add_settings(edits, event.set, event.origin));
  VOLERY_TRY(apply(scene, edits, &spelled));
  if (const Status lists = species_gone ? check_species_lists(scene, event.origin) : Status{};
      !lists.ok()) {
    return bad_input(lists.error().message + " Take a species out of such lists as you remove it.");
  }
  return spelled;
}

std::vector<Setting> settings_of(const Scene& scene) {
  std::vector<Setting> settings;
  for (const Section& section : sections_of(scene)) {
    const Address& address = section.address;
    for_each_key(section, [&](const Key& key) {
      if (auto value = load(key, section.owner, scene.dimensions())) {
        settings.push_back({dotted({address.table, address.name, key.name}), std::move(*value)});
      }
    });
  }
  return settings;
}

}  // namespace volery::core
