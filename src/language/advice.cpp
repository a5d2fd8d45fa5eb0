#include "language/advice.hpp"
#include <algorithm>
#include <span>
#include <utility>
#include <vector>
#include "base/words.hpp"
#include "language/functions.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kNoQuotes = "A rule has only numbers and vectors, so leave quotes out.";

// What those who know other languages write, and what to write here.
constexpr std::pair<std::string_view, std::string_view> kOtherSpellings[] = {
    {"&&", "Write and."},
    {"||", "Write or."},
    {"!", "Write not."},
    {"**", "Write ^ for a power."},
    {"%", "Write mod(a, b)."},
    {"//", "A comment begins with #."},
    {"+=", "Write a = a + b."},
    {"-=", "Write a = a - b."},
    {"*=", "Write a = a * b."},
    {"/=", "Write a = a / b."},
    {"=", "Write == to compare, and put each assignment on a line of its own."},
    {"[", "Write a vector with vec, and its parts as .x and .y."},
    {"?", "Write if(condition, a, b)."},
    {",", "Write a decimal point, as in 0.5, and a vector with vec."},
    {")", "It closes no bracket."},
    {"\u00D7", "Write * for a product."},
    {"\u00B7", "Write * for a product."},
    {"\u2013", "Write - for a minus."},
    {"\u00F7", "Write / to divide."},
    {"\u2264", "Write <=."},
    {"\u2265", "Write >=."},
    {"\u2260", "Write !=."},
    {"\u00B2", "Write ^2."},
    {"\u221A", "Write sqrt(a)."},
    {"\u03C0", "Write pi."},
    {"&", "Write and."},
    {"|", "Write or, or length(a) for a vector's length."},
    {"if", "Write if(condition, a, b)."},
    {"\"", kNoQuotes},
    {"'", kNoQuotes},
    {"\u2018", kNoQuotes},
    {"\u2019", kNoQuotes},
    {"\u201C", kNoQuotes},
    {"\u201D", kNoQuotes},
};

// Words that begin a line in other languages.
constexpr std::string_view kNoBranches =
    "Every line runs. Choose a value, as in force = if(speed > 9, -velocity, velocity).";
constexpr std::string_view kNoLoops =
    "A rule has no loops. Write sum or mean, as in force = sum(other.offset).";
constexpr std::string_view kNoDeclarations = "Leave it out: a line begins with the name to set.";
constexpr std::pair<std::string_view, std::string_view> kOtherStatements[] = {
    {"if", kNoBranches},        {"else", kNoBranches},      {"for", kNoLoops},
    {"while", kNoLoops},        {"let", kNoDeclarations},   {"var", kNoDeclarations},
    {"const", kNoDeclarations}, {"float", kNoDeclarations}, {"return", "Set force or velocity."}};

constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"true", " Write 1."},
    {"false", " Write 0."},
    {"True", " Write 1."},
    {"False", " Write 0."},
    {"self", " A bird's own names stand alone, as in velocity."},
    {"this", " A bird's own names stand alone, as in velocity."}};

constexpr std::pair<std::string_view, std::string_view> kOtherFunctions[] = {
    {"normalize", "unit"}, {"norm", "length"}, {"magnitude", "length"},   {"average", "mean"},
    {"avg", "mean"},       {"ln", "log"},      {"pow", "a ^ b"},          {"rand", "random"},
    {"vec2", "vec"},       {"vec3", "vec"},    {"tan", "sin(a) / cos(a)"}};

std::string_view look_up(std::span<const std::pair<std::string_view, std::string_view>> pairs,
                         std::string_view word) {
  const auto found =
      std::ranges::find(pairs, word, &std::pair<std::string_view, std::string_view>::first);
  return found == pairs.end() ? std::string_view() : found->second;
}

}  // namespace

std::string_view advice_on_sign(std::string_view sign) { return look_up(kOtherSpellings, sign); }

std::string_view advice_on_statement(std::string_view word) {
  return look_up(kOtherStatements, word);
}

std::string_view advice_on_name(std::string_view name) { return look_up(kOtherNames, name); }

std::string advice_on_function(std::string_view name) {
  if (const std::string_view ours = look_up(kOtherFunctions, name); !ours.empty())
    return " Did you mean " + std::string(ours) + "?";
  std::vector<std::string_view> known;
  for (const RuleFunction& function : rule_functions()) known.push_back(function.name());
  const std::string advice = did_you_mean(name, known);
  return advice.empty() ? " Those are " + list_words(known, "and") + "." : advice;
}

}  // namespace volery::core
