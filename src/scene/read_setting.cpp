// KEY=VALUE as it is typed into a shell, which has usually taken the quotes away.
#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "scene/address.hpp"
#include "scene/text.hpp"
#include "scene/toml_tree.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// Nothing unless the text is TOML that sets exactly one key.
std::optional<Setting> read_strictly(std::string_view assignment) {
  const auto tree = parse_toml(assignment, "");
  if (!tree.ok()) return std::nullopt;
  std::string key;
  TomlNode node = tree->root;
  while (node.is_table()) {
    const std::vector<TomlNode> entries = node.children();
    if (entries.size() != 1) return std::nullopt;
    node = entries.front();
    key.append(".").append(node.key);
  }
  auto value = node.value();
  if (!value) return std::nullopt;
  return Setting{key.substr(1), std::move(*value)};
}

std::optional<Value> read_loosely(std::string_view text, bool may_be_list) {
  text = trimmed(text);
  if (text.empty()) return std::nullopt;
  std::string padded(text);
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.substr(sign).starts_with('.')) padded.insert(sign, "0");
  if (auto setting = read_strictly("v=" + padded); setting && setting->key == "v") {
    return std::move(setting->value);
  }
  if (text.find_first_of("[{\"'") != 0) return Value{std::string(text)};
  if (!may_be_list || !text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  Value::List items;
  for (std::string_view rest = text.substr(1, text.size() - 2); !trimmed(rest).empty();) {
    const std::string_view part = rest.substr(0, rest.find(','));
    auto item = read_loosely(part, false);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  }
  return Value{std::move(items)};
}

bool takes_text(std::string_view dotted_key) {
  const Key* const key = find_dotted_key(dotted_key);
  return key != nullptr && key->type == KeyType::text && !key->is_species;
}

bool is_text(const Setting& setting) {
  return std::holds_alternative<std::string>(setting.value.held);
}

}  // namespace

Result<Value> read_value_of(std::string_view dotted_key, std::string_view text,
                            std::string_view origin) {
  if (takes_text(dotted_key)) {
    const auto quoted = read_strictly("v=" + std::string(text));
    return quoted && is_text(*quoted) ? quoted->value : Value{std::string(text)};
  }
  if (auto value = read_loosely(text, true)) return std::move(*value);
  return error_at(origin,
                  "cannot read the value in `" +
                      excerpt(std::string(dotted_key).append("=").append(text)) +
                      "`; it must be a number, a word, true, false or a list such as [3, 4].");
}

std::optional<double> read_finite_number(std::string_view text) {
  const std::optional<Value> value = read_loosely(text, false);
  const double* const number = value ? std::get_if<double>(&value->held) : nullptr;
  return number != nullptr && std::isfinite(*number) ? std::optional(*number) : std::nullopt;
}

Result<Setting> read_setting(std::string_view assignment, std::string_view origin) {
  // Only TOML can tell where a quoted name ends.
  if (auto setting = read_strictly(assignment);
      setting && (is_text(*setting) || !takes_text(setting->key))) {
    setting->origin = origin;
    return std::move(*setting);
  }
  const std::size_t equals = assignment.find('=');
  std::string key(trimmed(assignment.substr(0, equals)));
  if (equals == std::string_view::npos || key.empty()) {
    return error_at(origin, "cannot read `" + excerpt(assignment) +
                                "`; it must be KEY=VALUE, as in flock.count=500.");
  }
  if (auto unquoted = read_strictly(key + "=0")) key = std::move(unquoted->key);
  Result<Value> value = read_value_of(key, trimmed(assignment.substr(equals + 1)), origin);
  VOLERY_TRY(value);
  return Setting{std::move(key), std::move(*value), std::string(origin)};
}

}  // namespace volery::core
