// What to write in a rule in place of the habits of other languages.
#pragma once

#include <string>
#include <string_view>

namespace volery::core {

// Each is empty unless it knows the word. The advice on a name begins with a space.
std::string_view advice_on_sign(std::string_view sign);
std::string_view advice_on_statement(std::string_view word);
std::string_view advice_on_name(std::string_view name);

// For any name that is no function. It begins with a space.
std::string advice_on_function(std::string_view name);

}  // namespace volery::core
