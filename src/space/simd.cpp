#include "space/simd.hpp"

#include <array>
#include <string>

#include "math/targets.hpp"

#if HWY_ARCH_X86
#include <hwy/targets.h>
#endif

namespace volery::core {

std::vector<SimdTarget> simd_targets() {
  constexpr std::array<SimdTarget, 6> kKnown{{{HWY_AVX3, "avx512", 16},
                                              {HWY_AVX2, "avx2", 8},
                                              {HWY_SSE4, "sse4", 4},
                                              {HWY_NEON, "neon", 4},
                                              {HWY_WASM, "wasm", 4},
                                              {HWY_SCALAR, "scalar", 1}}};
  std::int64_t usable = HWY_TARGETS;
#if HWY_ARCH_X86
  usable &= hwy::SupportedTargets() | HWY_SCALAR;
#endif
  std::vector<SimdTarget> targets;
  for (const SimdTarget& target : kKnown) {
    if ((target.highway_bit & usable) != 0) targets.push_back(target);
  }
  return targets;
}

Result<SimdTarget> find_simd_target(std::string_view name) {
  std::string names = "auto";
  for (const SimdTarget& target : simd_targets()) {
    if (name == "auto" || name == target.name) return target;
    names.append(", ").append(target.name);
  }
  return bad_input("no vector target \"" + std::string(name) + "\" on this CPU; it runs " + names);
}

}  // namespace volery::core
