// Prints the reference of one table's keys as Markdown: key_reference TABLE
#include <algorithm>
#include <cctype>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"
#include "scene/keys.hpp"
#include "scene/slots.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// In the order of Table.
constexpr std::string_view kPrefixes[] = {
    "", "world.", "flock.", "obstacles.NAME.", "fields.NAME.", "measure.", "view."};
constexpr std::string_view kArguments[] = {"top",    "world",   "species", "obstacles",
                                           "fields", "measure", "view"};

std::string code(std::string_view text) { return '`' + std::string(text) + '`'; }

std::string own_name(const Key& key) {
  return std::string(key.name) + (key.is_family() ? ".NAME" : "");
}

std::string full_name(const Key& key) {
  return std::string(kPrefixes[static_cast<std::size_t>(key.table)]) + own_name(key);
}

std::string link_to(const Key& key) {
  std::string anchor;
  for (const char letter : full_name(key)) {
    if (letter != '.') anchor += static_cast<char>(std::tolower(letter));
  }
  return '[' + code(own_name(key)) + "](#" + anchor + ')';
}

std::string meaning(const Key& key) { return std::string(key.help); }

std::string values(const Key& key) { return allowed_values(key, 0); }

std::string unit(const Key& key) { return key.unit.empty() ? "none" : std::string(key.unit); }

std::string preset(const Key& key) {
  if (const auto value = default_of(key, 0)) return code(write_value(*value));
  if (key.is_optional()) return "not set";
  return key.stand_in.empty() ? "required" : "required (unless " + code(key.stand_in) + " is set)";
}

// The variants that say the same about a key.
struct Group {
  std::string text;
  std::vector<std::string_view> variants;

  std::string names() const { return list_words(variants, "and"); }
};

template <class Describe>
std::vector<Group> groups_of(const Key& key, Describe describe) {
  std::vector<Group> groups;
  for (const Variant variant : variants_of(key.table)) {
    const Key* const own = find_key(key.table, key.name, variant);
    if (own == nullptr) continue;
    auto group = std::ranges::find(groups, describe(*own), &Group::text);
    if (group == groups.end()) group = groups.insert(group, {describe(*own), {}});
    group->variants.push_back(name_of(key.table, variant));
  }
  return groups;
}

Group readers_of(const Key& key) {
  return groups_of(key, [](const Key&) { return std::string(); }).front();
}

bool is_common(const Key& key) {
  return readers_of(key).variants.size() == variants_of(key.table).size();
}

template <class Describe>
std::string in_one_line(const Key& key, Describe describe) {
  const std::vector<Group> groups = groups_of(key, describe);
  if (groups.size() == 1) return groups.front().text;
  std::string line;
  for (const Group& group : groups)
    line += (line.empty() ? "" : "; ") + group.text + " for " + group.names();
  return line;
}

// A key whose meaning differs between variants gets a table, which also holds the defaults.
void print_entry(const Key& key) {
  std::cout << "\n### " << code(full_name(key)) << "\n\n";
  if (groups_of(key, meaning).size() > 1) {
    std::cout << "| " << selector_of(key.table).name
              << " | default | meaning |\n| --- | --- | --- |\n";
    const auto cells = [](const Key& own) { return preset(own) + " | " + meaning(own); };
    for (const Group& group : groups_of(key, cells))
      std::cout << "| " << group.names() << " | " << group.text << " |\n";
    std::cout << '\n';
  } else {
    std::cout << key.help << "\n\n";
    if (!is_common(key)) std::cout << "- Only for: " << readers_of(key).names() << '\n';
    std::cout << "- Default: " << in_one_line(key, preset);
    if (key.named_preset) std::cout << "; `" << *key.named_preset << "` in a named species";
    std::cout << '\n';
  }
  std::cout << "- Allowed: " << in_one_line(key, values) << '\n';
  if (in_one_line(key, unit) != "none") std::cout << "- Unit: " << in_one_line(key, unit) << '\n';
  if (key.is_fixed) std::cout << "- No event can change it.\n";
}

// Each name once, in the order of a scene file.
std::vector<Key> keys_in(Table table) {
  std::vector<Key> keys;
  for (const Variant variant : variants_of(table)) {
    auto place = keys.begin();
    for (const Key& key : keys_of(table, variant)) {
      const auto known = std::ranges::find(keys, key.name, &Key::name);
      place = std::next(known == keys.end() ? keys.insert(place, key) : known);
    }
  }
  return keys;
}

template <class Wanted>
std::string links_to(const std::vector<Key>& keys, Wanted is_wanted) {
  std::string links;
  for (const Key& key : keys) {
    if (is_wanted(key)) links += (links.empty() ? "" : " · ") + link_to(key);
  }
  return links;
}

void print_contents(Table table, const std::vector<Key>& keys) {
  if (std::ranges::all_of(keys, is_common)) {
    std::cout << links_to(keys, is_common) << '\n';
    return;
  }
  std::cout << "| " << selector_of(table).name << " | keys |\n| --- | --- |\n| any | "
            << links_to(keys, is_common) << " |\n";
  for (const Variant variant : variants_of(table)) {
    const auto is_own = [&](const Key& key) {
      return !is_common(key) && find_key(table, key.name, variant) != nullptr;
    };
    std::cout << "| " << code(name_of(table, variant)) << " | " << links_to(keys, is_own) << " |\n";
  }
}

int print_table(std::string_view name) {
  const auto* const found = std::ranges::find(kArguments, name);
  if (found == std::end(kArguments)) return 2;
  const auto table = static_cast<Table>(found - std::begin(kArguments));
  const std::vector<Key> keys = keys_in(table);
  print_contents(table, keys);
  for (const Key& key : keys) print_entry(key);
  return 0;
}

}  // namespace
}  // namespace volery::core

int main(int count, char** words) { return volery::core::print_table(count == 2 ? words[1] : ""); }
