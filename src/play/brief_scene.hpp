// A scene's text for people to paste, without the keys that are at their defaults.
#pragma once

#include <string>

#include "scene/script.hpp"

namespace volery::core {

// It reads back as the same script. One of more than 8,000 characters keeps all of its keys.
std::string write_brief_script(const Script& script);

}  // namespace volery::core
