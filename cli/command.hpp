#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "base/result.hpp"

namespace volery::core {

struct Option {
  std::string names;  // the long one last: "-o,--output"; without dashes, it is positional
  std::string value;  // its name in the help; empty: the option takes none
  std::string help;
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::string examples;
  std::function<Status(const Arguments&)> run;
};

Command run_command();
Command page_command();
Command measure_command();
Command render_command();
Command scenes_command();

}  // namespace volery::core
