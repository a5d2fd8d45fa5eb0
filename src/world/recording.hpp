// A take as it grows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "scene/script.hpp"

namespace volery::core {

// One that has ended keeps the flight until then, and ignores the rest.
class Recording {
 public:
  Recording(Script start, std::size_t max_bytes)
      : start_(std::move(start)), max_bytes_(max_bytes) {}

  bool has_ended() const { return ending_.has_value(); }
  void add(const Event& event);

  // Notes that the flight so far leads to the snapshot with this checksum.
  void mark(std::uint64_t checksum, std::int64_t step);
  // Forgets all since that mark, an end included. Without one, it ends at `step`.
  void roll_back(std::uint64_t checksum, std::int64_t step);

  // A scene that replays so many steps, and then goes on with those events.
  std::string text(std::int64_t steps, std::span<const Event> to_come) const;

 private:
  struct Mark {
    std::uint64_t checksum;
    std::size_t length;  // of events_
  };
  struct Ending {
    std::int64_t step;
    std::string_view cause;
  };

  bool has_room(std::size_t bytes, std::int64_t step);

  Script start_;
  std::size_t max_bytes_;
  std::deque<char> events_;  // as text, in small blocks, so that its size is what memory holds
  std::deque<Mark> marks_;   // by rising length
  std::optional<Ending> ending_;
};

}  // namespace volery::core
