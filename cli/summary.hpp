#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "measure/measures.hpp"
#include "world/world.hpp"

namespace volery::core {

struct Effort {
  std::int64_t steps = 0;
  double seconds = 0;  // of stepping alone
};

// Members of an object, each led by a comma.
std::string measures_json(const Measures& measures);
std::string measures_text(const Measures& measures);
std::string summary_line(std::string_view name, std::string_view value);

std::string summary_json(World world, Effort effort);
std::string summary_text(World world, Effort effort);

}  // namespace volery::core
