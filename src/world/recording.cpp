#include "world/recording.hpp"

#include <algorithm>
#include <iterator>

#include "scene/text.hpp"

namespace volery::core {

bool Recording::has_room(std::size_t bytes, std::int64_t step) {
  const std::size_t used = events_.size() + marks_.size() * sizeof(Mark);
  if (!ending_ && bytes > max_bytes_ - used) ending_ = {step, "it is full"};
  return !ending_;
}

void Recording::add(const Event& event) {
  const std::string entry = write_timeline_entry(event);
  if (has_room(entry.size(), event.step)) events_.insert(events_.end(), entry.begin(), entry.end());
}

void Recording::mark(std::uint64_t checksum, std::int64_t step) {
  if (has_room(sizeof(Mark), step)) marks_.push_back({checksum, events_.size()});
}

void Recording::roll_back(std::uint64_t checksum, std::int64_t step) {
  const auto mark = std::ranges::find(marks_.rbegin(), marks_.rend(), checksum, &Mark::checksum);
  if (mark == marks_.rend()) {
    if (!ending_) ending_ = {step, "a snapshot of another flight was restored"};
    return;
  }
  events_.resize(mark->length);
  while (marks_.back().length > events_.size()) marks_.pop_back();
  ending_.reset();
}

std::string Recording::text(std::int64_t steps, std::span<const Event> to_come) const {
  std::string text;
  if (ending_) {
    steps = ending_->step;
    to_come = {};
    text = "# This take ends at step " + std::to_string(steps) + ", where " +
           std::string(ending_->cause) + ".\n";
  }
  Script start = start_;
  start.scene.steps = steps;
  text += write_script(start);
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
