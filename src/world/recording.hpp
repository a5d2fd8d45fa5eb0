// A take as it grows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <utility>

#include "scene/script.hpp"

namespace volery::core {

class Recording {
 public:
  explicit Recording(Script start) : start_(std::move(start)) {}

  void add(const Event& event);
  std::size_t bytes() const { return events_.size(); }

  // A scene that replays so many steps, and then goes on with those events.
  std::string text(std::int64_t steps, std::span<const Event> to_come) const;

 private:
  Script start_;
  std::deque<char> events_;  // as text, in small blocks, so that bytes() is what memory holds
};

}  // namespace volery::core
