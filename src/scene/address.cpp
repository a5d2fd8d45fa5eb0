#include "scene/address.hpp"

#include <algorithm>
#include <vector>

#include "base/words.hpp"
#include "scene/file_key.hpp"

namespace volery::core {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
// In the order of Table, and then the one species that has a table of its own.
constexpr std::string_view kTables[] = {"",       "world",   "species", "obstacles",
                                        "fields", "measure", "view",    kFlock};

// Takes the text before the first dot off `rest`.
std::string_view take_part(std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find('.'));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

Error unknown_table(std::string_view name, std::string_view key) {
  std::vector<std::string_view> known(std::begin(kTables) + 1, std::end(kTables));
  const std::string all = list_words(known, "and");
  known.insert(known.end(), {"events", "birds"});
  std::erase(known, name);
  std::string advice = did_you_mean(name, known);
  if (advice.empty() && find_key(Table::species, key) != nullptr) {
    advice = " A species' key looks like " + excerpt(dotted({Table::species, name, key})) + ".";
  }
  if (name == "params" || name == "ranges")
    advice = " Did you mean flock." + std::string(name) + "?";
  return bad_input(excerpt(name) + " is not a table of keys; those are " + all + "." + advice);
}

// As a scene file spells it; empty for the top level.
std::string_view table_name(Table table) { return kTables[static_cast<std::size_t>(table)]; }

Status check_name(const Address& address, std::string_view whole) {
  const std::string_view name = address.name;
  const bool has_stray_dot = address.key.find('.') != std::string_view::npos &&
                             find_key(address.table, address.key) == nullptr;
  if (name.empty() || name.size() > kMaxNameBytes || !is_printable(name) || has_stray_dot) {
    return bad_input(excerpt(whole) + " is not of the form " +
                     std::string(table_name(address.table)) +
                     ".NAME.KEY; a name is printable text of 1 to 64 bytes, without a dot.");
  }
  if (address.table == Table::species && name == kFlock) {
    return bad_input(excerpt(whole) + ": the name \"flock\" is taken; its keys go in [flock].");
  }
  return {};
}

// A key under the wrong heading, as when a line is added at the end of a file.
std::string other_home(const Address& address, Variant variant) {
  const bool by_model = &selector_of(address.table) == &selector_of(Table::top);
  for (const Table table :
       {Table::top, Table::world, Table::species, Table::measure, Table::view}) {
    if (find_key(table, address.key, by_model ? variant : Variant{}) == nullptr) continue;
    return " Did you mean " + dotted({table, table == Table::species ? kFlock : "", address.key}) +
           (table == Table::top ? ", above the first table?" : "?");
  }
  return {};
}

}  // namespace

Result<Address> parse_address(std::string_view dotted) {
  if (dotted.empty() || dotted.front() == '.' || dotted.back() == '.') {
    return bad_input("\"" + excerpt(dotted) + "\" is not a key; one looks like flock.count.");
  }
  std::string_view rest = dotted;
  const std::string_view head = take_part(rest);
  if (head == kFlock) return Address{Table::species, kFlock, rest};
  const auto* found = std::ranges::find(kTables, head);
  if (found == std::end(kTables)) {
    if (rest.empty()) return Address{Table::top, {}, head};
    return unknown_table(head, rest);
  }
  const auto table = static_cast<Table>(found - std::begin(kTables));
  if (!has_names(table) || rest.empty()) return Address{table, {}, rest};
  const std::string_view name = take_part(rest);
  const Address address{table, name, rest};
  VOLERY_TRY(check_name(address, dotted));
  return address;
}

const Key* find_dotted_key(std::string_view dotted) {
  const Result<Address> address = parse_address(dotted);
  return address.ok() ? find_key(address->table, address->key) : nullptr;
}

std::string dotted(const Address& address) {
  const bool flock = address.table == Table::species && address.name == kFlock;
  std::string text(flock ? "" : table_name(address.table));
  for (const std::string_view part : {address.name, address.key}) {
    if (!text.empty() && !part.empty()) text += '.';
    text += part;
  }
  return text;
}

std::string only_read_by(const Address& address, Variant variant,
                         std::span<const std::string_view> readers) {
  return excerpt(dotted(address)) + " is not read by the " +
         std::string(selector_of(address.table).name) + " " +
         std::string(name_of(address.table, variant)) + ", only by " + list_words(readers, "and") +
         ".";
}

std::string unknown_key(const Address& address, Variant variant) {
  if (is_file_key(address)) return refusal_of_file(address, variant);
  std::vector<std::string_view> readers;
  for (const Variant other : variants_of(address.table)) {
    if (find_key(address.table, address.key, other) != nullptr)
      readers.push_back(name_of(address.table, other));
  }
  if (!readers.empty()) return only_read_by(address, variant, readers);

  std::vector<std::string_view> names;
  for (const Key& key : keys_of(address.table, variant)) names.push_back(key.name);
  const std::string all = " The keys here are " + list_words(names, "and") + ".";
  if (address.table == Table::top)
    names.insert(names.end(), std::begin(kTables), std::end(kTables));
  std::string advice = other_home(address, variant);
  const std::string_view nearest = nearest_word(address.key, names);
  if (advice.empty() && !nearest.empty()) {
    advice = " Did you mean " + dotted({address.table, address.name, nearest}) + "?";
  }
  return excerpt(dotted(address)) + " is not a key." + (advice.empty() ? all : advice);
}

}  // namespace volery::core
