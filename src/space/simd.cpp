#include "space/simd.hpp"

#include <array>
#include <string>

#include "math/targets.hpp"

#if HWY_ARCH_X86
#include <hwy/targets.h>
#endif

namespace volery::core {

namespace {

std::int64_t targets_of_this_cpu() {
#if !HWY_ARCH_X86
  return HWY_TARGETS;
#elif defined(VOLERY_HEADERS_ONLY)
  // A cross build lacks Highway's library, so it asks the compiler's.
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return HWY_SCALAR | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0);
#else
  return HWY_SCALAR | hwy::SupportedTargets();
#endif
}

}  // namespace

std::vector<SimdTarget> simd_targets() {
  constexpr std::array<SimdTarget, 6> kKnown{{{HWY_AVX3, "avx512", 16},
                                              {HWY_AVX2, "avx2", 8},
                                              {HWY_SSE4, "sse4", 4},
                                              {HWY_NEON, "neon", 4},
                                              {HWY_WASM, "wasm", 4},
                                              {HWY_SCALAR, "scalar", 1}}};
  const std::int64_t usable = HWY_TARGETS & targets_of_this_cpu();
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
