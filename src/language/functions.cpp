#include "language/functions.hpp"
#include <algorithm>

namespace volery::core {
namespace {

template <Op kOp>
Expression of_one(const Call& call) {
  return call.graph.apply(kOp, {call[0]});
}

template <Op kOp>
Expression of_two(const Call& call) {
  return call.graph.apply(kOp, {call[0], call[1]});
}

template <Expression (Algebra::*kMethod)(Expression)>
Expression with_one(const Call& call) {
  return (call.algebra.*kMethod)(call[0]);
}

template <Expression (Algebra::*kMethod)(Expression, Expression)>
Expression with_two(const Call& call) {
  return (call.algebra.*kMethod)(call[0], call[1]);
}

template <Expression (Algebra::*kMethod)(Expression, Expression, Expression)>
Expression with_three(const Call& call) {
  return (call.algebra.*kMethod)(call[0], call[1], call[2]);
}

template <Expression (Algebra::*kMethod)(Expression, const Algebra::Condition&)>
Expression with_condition(const Call& call) {
  return (call.algebra.*kMethod)(call[0], call.condition_at(1));
}

template <Expression (Algebra::*kMethod)(std::uint32_t, bool)>
Expression with_stream(const Call& call) {
  return (call.algebra.*kMethod)(call.stream, call.is_in_sum);
}

Expression make_vector(const Call& call) {
  return call.graph.each_axis([&](int axis) { return call[axis]; });
}

Expression choose(const Call& call) {
  return call.graph.apply(Op::choose, {call[0], call[1], call[2]});
}

Expression count_neighbors(const Call& call) { return call.algebra.count(call.condition_at(0)); }

constexpr auto kOverNeighbors = RuleFunction::Kind::over_neighbors;
constexpr auto kRandom = RuleFunction::Kind::random;

constexpr RuleFunction kFunctions[] = {
    {"sum(value) or sum(value, condition)", "ec", with_condition<&Algebra::sum>, kOverNeighbors},
    {"mean(value) or mean(value, condition)", "ec", with_condition<&Algebra::mean>, kOverNeighbors},
    {"lowest(number) or lowest(number, condition)", "nc", with_condition<&Algebra::lowest>,
     kOverNeighbors},
    {"highest(number) or highest(number, condition)", "nc", with_condition<&Algebra::highest>,
     kOverNeighbors},
    {"count() or count(condition)", "c", count_neighbors, kOverNeighbors},
    {"if(condition, a, b), where a and b are both numbers or both vectors", "nes", choose},
    {"vec(x, y) in 2D and vec(x, y, z) in 3D", "d", make_vector},
    {"length(vector)", "v", with_one<&Algebra::length>},
    {"unit(vector)", "v", with_one<&Algebra::unit>},
    {"dot(vector, vector)", "vv", with_two<&Algebra::dot>},
    {"cross(vector, vector)", "vv", with_two<&Algebra::cross>},
    {"limit(vector, longest)", "vn", with_two<&Algebra::limit>},
    {"steer(vector, speed)", "vn", with_two<&Algebra::steer>},
    {"turn_toward(heading, wish, radians)", "vvn", with_three<&Algebra::turn_toward>},
    {"abs(number)", "n", of_one<Op::abs>},
    {"min(number, number)", "nn", of_two<Op::min>},
    {"max(number, number)", "nn", of_two<Op::max>},
    {"clamp(number, low, high)", "nnn", with_three<&Algebra::clamp>},
    {"floor(number)", "n", of_one<Op::floor>},
    {"mod(number, number)", "nn", with_two<&Algebra::mod>},
    {"sqrt(number)", "n", of_one<Op::sqrt>},
    {"exp(number)", "n", of_one<Op::exp>},
    {"log(number)", "n", of_one<Op::log>},
    {"tanh(number)", "n", of_one<Op::tanh>},
    {"sin(radians)", "n", of_one<Op::sin>},
    {"cos(radians)", "n", of_one<Op::cos>},
    {"acos(number)", "n", with_one<&Algebra::acos>},
    {"atan2(y, x)", "nn", of_two<Op::atan2>},
    {"random()", "", with_stream<&Algebra::random>, kRandom},
    {"gaussian()", "", with_stream<&Algebra::gaussian>, kRandom},
    {"random_direction()", "", with_stream<&Algebra::random_direction>, kRandom},
};

}  // namespace

std::span<const RuleFunction> rule_functions() { return kFunctions; }

const RuleFunction* find_function(std::string_view name) {
  const auto* const found = std::ranges::find(kFunctions, name, &RuleFunction::name);
  return found == std::end(kFunctions) ? nullptr : found;
}

}  // namespace volery::core
