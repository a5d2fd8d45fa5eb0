#pragma once

#include <string_view>

#include "base/result.hpp"

namespace volery::core {

// To standard output, which can be full or closed like any file.
Status print(std::string_view text);

// To standard error, as it is.
void print_aside(std::string_view text);

// To standard error, as one line under the program's name.
void tell(std::string_view message);

}  // namespace volery::core
