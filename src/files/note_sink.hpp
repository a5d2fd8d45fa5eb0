#pragma once

#include <functional>
#include <string>

namespace volery::core {

// Takes a note for the user: something that was decided, left out or is likely a mistake.
using NoteSink = std::function<void(const std::string&)>;

}  // namespace volery::core
