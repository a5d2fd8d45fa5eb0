#pragma once

#include <span>
#include <string>

#include "base/result.hpp"
#include "command.hpp"

namespace volery::core {

// Runs the command that the words name, or prints the help or the version. `name` is the program's.
Status run_command_line(const std::string& name, std::span<const Command> commands,
                        std::span<char*> words);

}  // namespace volery::core
