#include "rules/model.hpp"

#include <array>
#include <utility>

namespace volery::core {
namespace {

template <std::size_t... kNumbers>
auto rules_of_all(std::index_sequence<kNumbers...> /*numbers*/) {
  return std::array{rules_for<static_cast<Model>(kNumbers)>()...};
}

}  // namespace

const Rules& rules_of(Model model) {
  static const auto all = rules_of_all(std::make_index_sequence<std::size(kModels)>());
  return all[static_cast<std::size_t>(model)];
}

}  // namespace volery::core
