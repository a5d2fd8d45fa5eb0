# Writes the source of page_template(): cmake -DPAGE=in.html -DSOURCE=out.cpp -P embed_page.cmake
# Every byte is an escape, so that nothing in the page can end the string or be recoded.
file(READ "${PAGE}" digits HEX)
string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
file(CONFIGURE OUTPUT "${SOURCE}" @ONLY CONTENT [[
#include "page_template.hpp"

std::string_view volery::core::page_template() {
  static constexpr char kPage[] = "@escapes@";
  return {kPage, sizeof kPage - 1};
}
]])
