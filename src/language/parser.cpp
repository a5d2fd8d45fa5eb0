#include "language/parser.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/words.hpp"
#include "language/advice.hpp"

namespace volery::core {

std::optional<RuleMistake> Parser::read() {
  while (next_->kind != Token::Kind::end) {
    if (next_->kind == Token::Kind::line_end) {
      take();
    } else {
      read_line();
    }
  }
  if (!mistake_) check_for_misspelled_result();
  return mistake_;
}

// `forse = heading` is a sound line, and would do nothing in silence.
void Parser::check_for_misspelled_result() {
  constexpr std::string_view kResults[] = {"force", "velocity"};
  if (names_.line_of("force") > 0 || names_.line_of("velocity") > 0) return;
  for (const Token& name : tokens_) {
    if (!names_.is_unused_vector(name.text)) continue;
    // A longer or shorter name, such as drag_force, is meant as it stands.
    const std::string_view meant = nearest_word(name.text, kResults);
    if (meant.empty() || std::abs(std::ssize(meant) - std::ssize(name.text)) > 1) continue;
    fail(name, "nothing uses " + excerpt(name.text) +
                   ", and the rule moves no bird. Did you mean " + std::string(meant) + "?");
  }
}

void Parser::read_line() {
  graph_.set_line(next_->line);
  if (next_->kind != Token::Kind::name) {
    fail_unexpected(
        "A line gives a name a value, as in force = -velocity. To go on in the next line, end this "
        "one with a sign such as +.");
  } else if (next_->is("memory") && next_[1].kind == Token::Kind::name) {
    take();
    read_memory();
  } else if (const std::string_view cure = advice_on_statement(next_->text);
             !cure.empty() && !next_[1].is("=")) {
    fail(*next_, std::string(next_->text) + " cannot begin a line. " + std::string(cure));
  } else {
    const Token& name = take();
    const Expression value = read_assigned(name);
    if (const auto fault = names_.fault_of_setting(name.text, value)) fail(name, *fault);
    if (!mistake_) names_.set(name.text, value, name.line);
  }
}

void Parser::read_memory() {
  const Token& name = take();
  if (const auto fault = names_.fault_of_memory(name.text)) fail(name, *fault);
  const Expression value = read_assigned(name);
  for (int axis = 0; axis < value.size; ++axis) {
    if (graph_.node_of(value[axis]).sweeps == 0) continue;
    fail(name,
         "a memory's value at birth cannot depend on neighbors. Start it at a plain value, and set "
         "it on a later line.");
  }
  if (mistake_) return;
  names_.add_memory(name.text, value.size, name.line);
  if (moment_ == Moment::birth) names_.set(name.text, value, name.line);
  first_values_.push_back(value);
}

Expression Parser::read_assigned(const Token& name) {
  if (next_->is(".")) {
    return fail(*next_, "a part of a vector cannot be set. Set all of " + excerpt(name.text) +
                            ", with vec.");
  }
  if (take_operator({"="}) == nullptr)
    return fail_unexpected("After " + excerpt(name.text) + " comes =, and then its value.");
  const Expression value = read_or();
  if (next_->kind != Token::Kind::line_end && next_->kind != Token::Kind::end)
    fail_unexpected("Put a sign such as * or + before it.");
  return value;
}

// These two leave out their right side where the left decides, as `if` does.
Expression Parser::read_or() {
  Expression value = read_and();
  while (const Token* const sign = take_operator({"or"})) {
    const Expression right = read_and();
    need_numbers(*sign, {value, right});
    value = graph_.apply(Op::choose, {value, graph_.constant(1), algebra_.is_true(right)});
  }
  return value;
}

Expression Parser::read_and() {
  Expression value = read_not();
  while (const Token* const sign = take_operator({"and"})) {
    const Expression right = read_not();
    need_numbers(*sign, {value, right});
    value = graph_.apply(Op::choose, {value, algebra_.is_true(right), graph_.constant(0)});
  }
  return value;
}

Expression Parser::read_not() {
  const Token* const sign = take_operator({"not"});
  if (sign == nullptr) return read_comparison();
  const Expression value = nested(&Parser::read_not);
  need_numbers(*sign, {value});
  return algebra_.is_zero(value);
}

Expression Parser::read_comparison() {
  const auto take_sign = [&] { return take_operator({"<", "<=", ">", ">=", "==", "!="}); };
  const Expression left = read_terms();
  const Token* const sign = take_sign();
  if (sign == nullptr) return left;
  const Expression right = read_terms();
  need_numbers(*sign, {left, right});
  if (const Token* const second = take_sign())
    return fail(*second, "comparisons do not chain. Write a < b and b < c.");
  if (sign->is("==")) return graph_.apply(Op::equal, {left, right});
  if (sign->is("!=")) return algebra_.is_zero(graph_.apply(Op::equal, {left, right}));
  const Op op = sign->text.ends_with('=') ? Op::at_most : Op::less;
  return sign->text.starts_with('<') ? graph_.apply(op, {left, right})
                                     : graph_.apply(op, {right, left});
}

Expression Parser::read_terms() {
  Expression value = read_factors();
  while (const Token* const sign = take_operator({"+", "-"})) {
    const Expression right = read_factors();
    if (value.size != right.size) {
      fail(*sign, std::string(sign->text) + " has " + kind_of(value) + " on its left and " +
                      kind_of(right) +
                      " on its right. Give the number a direction, as in heading * 2, or take the "
                      "length of the vector.");
    }
    value = graph_.apply(sign->is("+") ? Op::add : Op::subtract, {value, right});
  }
  return value;
}

Expression Parser::read_factors() {
  Expression value = read_signed();
  while (const Token* const sign = take_operator({"*", "/"})) {
    const Expression right = read_signed();
    if (value.is_vector() && right.is_vector()) {
      fail(*sign, std::string(sign->text) +
                      " has a vector on both sides. Use dot or cross, or their parts .x and .y.");
    }
    value = graph_.apply(sign->is("*") ? Op::multiply : Op::divide, {value, right});
  }
  return value;
}

Expression Parser::read_signed() {
  const Token* const sign = take_operator({"-", "+"});
  if (sign == nullptr) return read_power();
  const Expression value = nested(&Parser::read_signed);
  return sign->is("-") ? algebra_.negate(value) : value;
}

Expression Parser::read_power() {
  const Expression base = read_parts();
  const Token* const sign = take_operator({"^"});
  if (sign == nullptr) return base;
  const Expression exponent = nested(&Parser::read_signed);
  need_numbers(*sign, {base, exponent});
  return algebra_.power(base, exponent);
}

Expression Parser::read_parts() {
  Expression value = read_value();
  while (take_if(".")) {
    const Token& part = take();
    const std::size_t axis = std::string_view("xyz").substr(0, value.size).find(part.text);
    if (!value.is_vector()) return fail(part, "this is a number, and only a vector has parts.");
    if (part.text.size() != 1 || axis == std::string_view::npos) {
      return fail(part, value.size == 2 ? "a vector of this 2D world has the parts .x and .y."
                                        : "a vector has the parts .x, .y and .z.");
    }
    value = value[static_cast<int>(axis)];
  }
  if (std::ssize(graph_.nodes()) > kMaxRuleOperations) {
    return fail(next_[-1], "the rule passes the limit of " + std::to_string(kMaxRuleOperations) +
                               " operations on single numbers. Make it shorter.");
  }
  return value;
}

Expression Parser::nested(Expression (Parser::*read_inner)()) {
  if (depth_ == kMaxRuleDepth) {
    return fail(*next_, "this is nested deeper than the limit of " + std::to_string(kMaxRuleDepth) +
                            ". Give a part of it a name on a line above.");
  }
  ++depth_;
  const Expression value = (this->*read_inner)();
  --depth_;
  return value;
}

const Token& Parser::take() { return next_->kind == Token::Kind::end ? *next_ : *next_++; }

bool Parser::take_if(std::string_view word) {
  const bool is_next = next_->is(word);
  if (is_next) take();
  return is_next;
}

const Token* Parser::take_operator(std::initializer_list<std::string_view> words) {
  if (std::ranges::find(words, next_->text) == words.end()) return nullptr;
  const Token& sign = take();
  // Unless that line is an assignment, and so this one is unfinished.
  const Token* after = next_;
  while (after->is("\n")) ++after;
  if (after->kind != Token::Kind::end && !after[1].is("=") && !after->is("memory")) next_ = after;
  return &sign;
}

void Parser::need_numbers(const Token& sign, std::initializer_list<Expression> operands) {
  if (std::ranges::none_of(operands, &Expression::is_vector)) return;
  fail(sign, std::string(sign.text) +
                 " needs numbers, and has a vector. Take its length, or a part such as .x.");
}

Expression Parser::fail(const Token& at, const std::string& message) {
  if (!mistake_) mistake_ = {at.line, at.column, std::max(1, count_characters(at.text)), message};
  next_ = &tokens_.back();
  return {};
}

Expression Parser::fail_unexpected(const std::string& expected) {
  if (next_->kind == Token::Kind::end || next_->kind == Token::Kind::line_end)
    return fail(*next_, "the line ends too soon. " + expected);
  std::string cure(advice_on_sign(next_->text));
  if (next_->is(")") && depth_ > 0) cure.clear();
  if (cure.empty() && next_->kind == Token::Kind::unknown)
    cure = "Names have the letters a to z, digits and _.";
  return fail(*next_,
              excerpt(next_->text) + " cannot stand here. " + (cure.empty() ? expected : cure));
}

}  // namespace volery::core
