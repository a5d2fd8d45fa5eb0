#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace volery::core {

// What the user typed after a command's name, by each option's long name: "--output", "SCENE".
class Arguments {
 public:
  void add(const std::string& name, std::string value);

  bool has(std::string_view name) const { return !all(name).empty(); }
  std::span<const std::string> all(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;
  // In decimal digits alone.
  Result<std::optional<std::int64_t>> whole_number(std::string_view name, std::int64_t least,
                                                   std::int64_t most) const;
  Result<std::optional<double>> number(std::string_view name, double least, double most) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

}  // namespace volery::core
