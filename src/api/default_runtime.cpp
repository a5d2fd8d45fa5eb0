#include "api/default_runtime.hpp"

#include <algorithm>

namespace volery::core {

DefaultRuntime::DefaultRuntime(std::size_t threads) : DefaultRuntime(threads, usable_cores()) {}

DefaultRuntime::DefaultRuntime(std::size_t threads, std::size_t cores)
    : pool_(std::min(threads == 0 ? cores : threads, kMaxThreads), cores) {}

Runtime DefaultRuntime::runtime() const {
  return {.parallel = pool_.parallel_for(), .memory_bytes = usable_memory_bytes()};
}

}  // namespace volery::core
