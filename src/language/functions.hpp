// The functions that a rule can call.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "language/algebra.hpp"

namespace volery::core {

struct Call {
  Graph& graph;
  Algebra& algebra;
  std::span<const Expression> arguments;
  std::uint32_t stream;  // of its random numbers
  bool is_in_sum;

  const Expression& operator[](std::size_t place) const { return arguments[place]; }
  Algebra::Condition condition_at(std::size_t place) const {
    return place < arguments.size() ? Algebra::Condition(arguments[place]) : std::nullopt;
  }
};

struct RuleFunction {
  enum class Kind : std::uint8_t { plain, over_neighbors, random };

  // As in "limit(vector, number)", which is also how a message shows it.
  std::string_view usage;
  // A letter for each argument: n a number, v a vector, e either, s the same as the one before, and
  // c a number that may be left out. A lone d stands for a number for each of the dimensions.
  std::string_view takes;
  Expression (*apply)(const Call& call);
  Kind kind = Kind::plain;

  std::string_view name() const { return usage.substr(0, usage.find('(')); }
};

std::span<const RuleFunction> rule_functions();
// Null if there is none.
const RuleFunction* find_function(std::string_view name);

}  // namespace volery::core
