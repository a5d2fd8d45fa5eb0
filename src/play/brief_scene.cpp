#include "play/brief_scene.hpp"

#include <utility>

#include "scene/text.hpp"

namespace volery::core {

// A default may depend on the model and on other keys, so the reader judges each line.
std::string write_brief_script(const Script& script) {
  constexpr std::size_t kLongestShortened = 8000;  // the time grows with the square of the length
  std::string whole = write_script(script);
  if (whole.size() > kLongestShortened) return whole;
  // The lines up to this one say which release's defaults and arithmetic are meant.
  const std::size_t kept_end = whole.find('\n', whole.find("arithmetic"));
  std::string text = whole;
  // From the last line, so that a table is empty by the time its heading is tried.
  for (std::size_t end = text.size() - 1; end > kept_end;) {
    const std::size_t start = text.rfind('\n', end - 1);
    std::string shorter = text;
    shorter.erase(start, end - start);
    const Result<Script> read = read_script(shorter, "");
    if (read.ok() && write_script(*read) == whole) text = std::move(shorter);
    end = start;
  }
  return text;
}

}  // namespace volery::core
