#include "world/recording.hpp"

#include <algorithm>
#include <iterator>

#include "scene/text.hpp"

namespace volery::core {

void Recording::add(const Event& event) {
  const std::string entry = write_timeline_entry(event);
  events_.insert(events_.end(), entry.begin(), entry.end());
}

std::string Recording::text(std::int64_t steps, std::span<const Event> to_come) const {
  Script start = start_;
  start.scene.steps = steps;
  std::string text = write_script(start);
  text.reserve(text.size() + events_.size());

  // Changes made after the last step must not wait for another.
  const std::string waiting = write_timeline_entry({.step = steps});
  const std::string at_once = write_timeline_entry({.step = steps, .at_once = true});
  for (auto rest = events_.begin(); rest != events_.end();) {
    const auto found = std::search(rest, events_.end(), waiting.begin(), waiting.end());
    std::copy(rest, found, std::back_inserter(text));
    if (found == events_.end()) break;
    const auto stop = std::mismatch(at_once.begin(), at_once.end(), found, events_.end()).first;
    rest = found + std::ssize(stop == at_once.end() ? at_once : waiting);
    text += at_once;
  }
  for (const Event& event : to_come) text += write_timeline_entry(event);
  return text;
}

}  // namespace volery::core
