// What the options of `volery render` ask for.
#pragma once

#include <memory>
#include <vector>

#include "command.hpp"
#include "film/reel.hpp"

namespace volery::core {

struct Production {
  Film film;
  double skip = 0;  // seconds before the first frame
  std::unique_ptr<Footage> footage;
};

std::vector<Option> render_options();

// Touches no output.
Result<Production> plan_production(const Arguments& arguments, const Runtime& runtime);

}  // namespace volery::core
