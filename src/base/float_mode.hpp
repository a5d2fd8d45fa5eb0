#pragma once

#include <cstdint>

namespace volery::core {

// Rounds to nearest and keeps denormals while it lives, whatever mode the host runs in.
// Every entry point and worker task holds one.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::uint64_t host_mode_;
};

}  // namespace volery::core
