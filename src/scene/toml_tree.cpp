#include "scene/toml_tree.hpp"

#include <algorithm>
#include <cstdint>

#include "base/sort.hpp"
#include "base/toml_library.hpp"
#include "base/words.hpp"
#include "scene/toml_guard.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

const toml::node& unwrap(const TomlNode& view) {
  return *static_cast<const toml::node*>(view.node);
}

// Quotes the offending line, then the parser's message.
Error syntax_error(std::string_view text, std::string_view source, std::size_t lines_before,
                   const toml::parse_error& error) {
  const std::size_t line = error.source().begin.line;
  for (std::size_t passed = 1; passed < line; ++passed) text.remove_prefix(text.find('\n') + 1);
  const std::string_view found = trimmed(text.substr(0, text.find('\n')));
  const std::string subject = found.empty() ? "" : "cannot read `" + excerpt(found) + "`. ";
  // The parser's words do not help with curly quotes, a unit, a decimal comma or a Windows path.
  const bool has_value = found.find('=') != std::string_view::npos &&
                         error.description().find("redefine") == std::string_view::npos;
  const char* const end =
      has_value ? R"(. Write values like 0.5, [3, 4] or "art/logo.svg", with straight quotes.)"
                : ".";
  return error_at(origin_of(source, lines_before + line),
                  subject + excerpt(error.description(), 200) + end);
}

}  // namespace

bool TomlNode::is_table() const { return unwrap(*this).is_table(); }
bool TomlNode::is_list() const { return unwrap(*this).is_array(); }
std::size_t TomlNode::line() const { return lines_before + unwrap(*this).source().begin.line; }

std::vector<TomlNode> TomlNode::children() const {
  std::vector<TomlNode> children;
  if (const toml::array* list = unwrap(*this).as_array()) {
    children.reserve(list->size());
    for (const toml::node& item : *list) children.push_back({&item, {}, lines_before});
  } else if (const toml::table* table = unwrap(*this).as_table()) {
    children.reserve(table->size());
    for (const auto& [name, entry] : *table) children.push_back({&entry, name.str(), lines_before});
    sort_by(children, [](const TomlNode& child) {
      const auto [line, column] = unwrap(child).source().begin;
      return std::pair(line, column);
    });
  }
  return children;
}

std::optional<Value> TomlNode::value() const {
  const toml::node& held = unwrap(*this);
  if (const auto* number = held.as_floating_point()) return Value{number->get()};
  if (const auto* whole = held.as_integer()) return Value{static_cast<double>(whole->get())};
  if (const auto* flag = held.as_boolean()) return Value{flag->get()};
  if (const auto* text = held.as_string()) return Value{text->get()};
  if (!is_list()) return std::nullopt;
  Value::List list;
  for (const TomlNode& child : children()) {
    auto item = child.value();
    if (!item) return std::nullopt;
    list.push_back(std::move(*item));
  }
  return Value{std::move(list)};
}

Result<TomlTree> parse_toml(std::string_view text, std::string_view source) {
  VOLERY_TRY(check_parsed_size(text.size(), source));
  const auto strict = guard_toml(text, source);
  VOLERY_TRY(strict);
  return parse_strict_toml(strict->text, source);
}

Result<TomlTree> parse_strict_toml(std::string_view text, std::string_view source,
                                   std::size_t lines_before) {
  toml::parse_result parsed = toml::parse(text);
  if (parsed.failed()) return syntax_error(text, source, lines_before, parsed.error());
  const auto table = std::make_shared<const toml::table>(std::move(parsed).table());
  return TomlTree{table, {static_cast<const toml::node*>(table.get()), {}, lines_before}};
}

}  // namespace volery::core
