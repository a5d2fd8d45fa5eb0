// What happens to TOML text before the parser sees it, and after it gives up.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace volery::core {

// Refuses text that is too large, has too many tables, or is so deep that the parser would overflow
// the stack. Returns it without comments, with plain line ends and, outside strings, plain spaces
// and minus signs.
Result<std::string> screen_toml(std::string_view text, std::string_view source);

// The parser's complaint with the line that it is about, and advice on the common slips.
Error syntax_error(std::string_view text, std::string_view source, std::size_t line,
                   std::string_view complaint);

// "my.toml:12"
std::string origin_of(std::string_view source, std::size_t line);

std::string_view trimmed(std::string_view text);

}  // namespace volery::core
