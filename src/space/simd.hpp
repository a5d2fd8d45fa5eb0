// Which vector instructions a world runs on. All give the same bits.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace volery::core {

struct SimdTarget {
  std::int64_t highway_bit = 0;
  std::string_view name;  // "avx512", "avx2", "sse4", "neon", "wasm", "scalar"
  int lanes = 0;
};

// Those that this build holds and this CPU runs, the fastest first.
std::vector<SimdTarget> simd_targets();

// By name, or "auto" for the fastest.
Result<SimdTarget> find_simd_target(std::string_view name);

}  // namespace volery::core
