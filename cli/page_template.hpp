#pragma once

#include <string_view>

namespace volery::core {

// The one-file page, as embed_page.cmake found it at build time.
std::string_view page_template();

}  // namespace volery::core
