#include "play/rule_editing.hpp"

#include <algorithm>
#include <cmath>
#include <variant>

#include "frame/round_numbers.hpp"
#include "scene/rules.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

// A letter that is not ASCII is a mistake of its own, so bytes before a name count its column.
std::string marked_text(std::string_view text, const RuleMistake& mistake) {
  for (int line = 1; line < mistake.line; ++line) text.remove_prefix(text.find('\n') + 1);
  const auto first = std::min(static_cast<std::size_t>(mistake.column - 1), text.size());
  return std::string(text.substr(first, static_cast<std::size_t>(mistake.length)));
}

}  // namespace

std::optional<RuleAdvice> advise_on_rule(const Scene& scene, const Species& species,
                                         std::string_view text) {
  RuleContext context = rule_context(scene, species);
  const auto compiled = compile_rule(text, context);
  const auto* const mistake = std::get_if<RuleMistake>(&compiled);
  if (mistake == nullptr) return std::nullopt;
  RuleAdvice advice{*mistake, marked_text(text, *mistake)};
  const auto param_mends = [&] {
    if (fault_of_name(advice.missing_param)) return false;
    context.params.insert({advice.missing_param, {1}});
    const auto again = compile_rule(text, context);
    const auto* const next = std::get_if<RuleMistake>(&again);
    return next == nullptr || next->line != mistake->line || next->column != mistake->column;
  };
  if (!param_mends()) advice.missing_param.clear();
  return advice;
}

Range slider_around(const Value& param) {
  const auto* const axes = std::get_if<Value::List>(&param.held);
  double largest = 0;
  bool is_signed = axes != nullptr;
  for (const Value& part : axes != nullptr ? *axes : Value::List{param}) {
    const double number = *std::get_if<double>(&part.held);
    largest = std::max(largest, std::abs(number));
    is_signed = is_signed || number < 0;
  }
  const double end = largest > 0 ? std::min(round_number_from(2 * largest), 1e30) : 1;
  const double high = short_double(static_cast<float>(end));
  return {is_signed ? -high : 0, high};
}

Event present_rule_event(const Scene& scene, const Species& species) {
  Event event{.set = {{dotted({Table::species, species.name, "rule"}), text_value(species.rule)}}};
  for (const auto& [key, numbers] : species.params) {
    const Address address{Table::species, species.name, key};
    if (const auto value = value_of(scene, address)) event.set.push_back({dotted(address), *value});
  }
  return event;
}

}  // namespace volery::core
