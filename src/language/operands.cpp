// The part of the Parser that reads what operators join: numbers, names, brackets and calls.
#include <limits>
#include <utility>
#include "base/words.hpp"
#include "language/advice.hpp"
#include "language/parser.hpp"

namespace volery::core {

Expression Parser::read_value() {
  if (next_->kind == Token::Kind::number) {
    const Token& token = take();
    if (token.number > std::numeric_limits<float>::max())
      return fail(token, excerpt(token.text) + " is too large; a number goes up to 3.4e38.");
    return graph_.constant(static_cast<float>(token.number));
  }
  if (next_->is("(")) {
    const Token& opening = take();
    const Expression value = nested(&Parser::read_or);
    close_bracket(opening);
    return value;
  }
  if (next_->kind != Token::Kind::name || next_->is("and") || next_->is("or") || next_->is("not"))
    return fail_unexpected("A number, a name or ( belongs here.");
  const Token& name = take();
  if (name.is("other")) return read_neighbor(name);
  return next_->is("(") ? read_call(name) : read_name(name);
}

Expression Parser::read_name(const Token& name) {
  if (const auto value = names_.find(name.text)) return *value;
  const std::string named = excerpt(name.text);
  if (const RuleFunction* const function = find_function(name.text))
    return fail(name, named + " is a function. Write " + std::string(function->usage) + ".");
  std::string advice = later_line_of(name.text);
  if (advice.empty() && names_.find_of_neighbor(name.text))
    advice = " Did you mean other." + named + ", in a sum?";
  if (advice.empty()) advice = advice_on_name(name.text);
  if (advice.empty()) advice = did_you_mean(name.text, names_.all());
  if (advice.empty()) advice = " Set it on a line above, or give the scene params." + named + ".";
  return fail(name, "unknown name " + named + "." + advice);
}

Expression Parser::read_neighbor(const Token& other) {
  if (!is_in_sum_) {
    return fail(other,
                "other means a neighbor only inside sum, mean, lowest, highest or count. Write, "
                "for instance, mean(other.velocity).");
  }
  const std::vector<std::string_view> known = names_.all_of_neighbor();
  const std::string all = " A neighbor has " + list_words(known, "and") + ".";
  if (!take_if(".") || next_->kind != Token::Kind::name)
    return fail(other, "say what of the neighbor, as in other.offset." + all);
  const Token& name = take();
  if (const auto value = names_.find_of_neighbor(name.text)) return *value;
  std::string advice = did_you_mean(name.text, known);
  if (name.is("position")) advice = " Write other.offset for the way from this bird to it.";
  if (advice.empty()) advice = all + " Declare a memory above the line that reads it.";
  return fail(name, "unknown name other." + excerpt(name.text) + "." + advice);
}

Expression Parser::read_call(const Token& name) {
  const RuleFunction* const function = find_function(name.text);
  if (function == nullptr) {
    return fail(name, "unknown function " + excerpt(name.text) + "." +
                          (names_.find(name.text) ? " To multiply, put * before the bracket."
                                                  : advice_on_function(name.text)));
  }
  const bool is_sum = function->kind == RuleFunction::Kind::over_neighbors;
  if (is_sum && is_in_sum_) {
    return fail(name, "sums do not nest. Give this " + std::string(name.text) +
                          " a name on a line above, and use that name here.");
  }
  std::vector<Expression> values;
  std::vector<const Token*> starts;
  const bool was_in_sum = std::exchange(is_in_sum_, is_in_sum_ || is_sum);
  read_arguments(values, starts);
  is_in_sum_ = was_in_sum;
  check_arguments(*function, name, values, starts);
  if (mistake_) return {};
  const Expression value = function->apply({graph_, algebra_, values, next_stream_, is_in_sum_});
  if (function->kind == RuleFunction::Kind::random) next_stream_ += Algebra::kStreamsPerCall;
  for (int axis = 0; axis < value.size; ++axis) {
    if (graph_.node_of(value[axis]).sweeps <= kMaxRuleSweeps) continue;
    fail(name,
         "this passes the limit of " + std::to_string(kMaxRuleSweeps) +
             " sums that each use the one before. Keep a result in a memory for the next step.");
  }
  return value;
}

void Parser::read_arguments(std::vector<Expression>& values, std::vector<const Token*>& starts) {
  const Token& opening = take();
  for (bool more = !next_->is(")"); more; more = take_if(",")) {
    starts.push_back(next_);
    values.push_back(nested(&Parser::read_or));
  }
  close_bracket(opening);
}

void Parser::check_arguments(const RuleFunction& function, const Token& name,
                             std::span<const Expression> values,
                             std::span<const Token* const> starts) {
  const std::string usage = " Write " + std::string(function.usage) + ".";
  const std::string takes =
      function.takes == "d" ? std::string(graph_.dimensions(), 'n') : std::string(function.takes);
  if (values.size() > takes.size() ||
      values.size() + (takes.ends_with('c') ? 1 : 0) < takes.size()) {
    fail(name, std::string(name.text) + " cannot take " + std::to_string(values.size()) +
                   (values.size() == 1 ? " value" : " values") +
                   (function.takes == "d" ? " in this " + std::to_string(takes.size()) + "D world."
                                          : ".") +
                   usage);
    return;
  }
  for (std::size_t place = 0; place < values.size(); ++place) {
    const char wanted = takes[place];
    const bool wants_vector = wanted == 's' ? values[place - 1].is_vector() : wanted == 'v';
    if (wanted == 'e' || wants_vector == values[place].is_vector()) continue;
    fail(*starts[place], "this is " + kind_of(values[place]) + ", where " + std::string(name.text) +
                             " needs " + (wants_vector ? "a vector." : "a number.") + usage);
  }
}

void Parser::close_bracket(const Token& opening) {
  if (take_if(")")) return;
  if (next_->kind == Token::Kind::end || next_->kind == Token::Kind::line_end ||
      next_->line > next_[-1].line) {
    fail(opening, "this bracket is never closed. Add a ) where it ends.");
  } else {
    fail_unexpected("Put a sign such as * or + before it, or close the bracket.");
  }
}

std::string Parser::later_line_of(std::string_view name) const {
  for (const Token* token = next_; token->kind != Token::Kind::end; ++token) {
    if (token->is(name) && token[1].is("=")) {
      return " It is only set further down, on line " + std::to_string(token->line) +
             "; move that line up, or declare it as a memory.";
    }
  }
  return {};
}

}  // namespace volery::core
