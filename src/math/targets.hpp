// The vector targets that we build, and how a world picks its own. Comes before any Highway header.
#pragma once

#include <cstdint>

// Vectors of unknown size (SVE, RVV) cannot be members of a struct, and the rest add little.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#define HWY_BROKEN_EMU128 1  // so that "scalar" has one lane with every compiler
#ifndef __wasm__
#define HWY_COMPILE_ALL_ATTAINABLE  // or -march=native would drop the narrower targets
#endif

#include <hwy/detect_targets.h>

namespace volery::core {

template <class Kernel>
struct KernelChoice {
  Kernel* avx512;
  Kernel* avx2;
  Kernel* sse4;
  Kernel* neon;
  Kernel* wasm;
  Kernel* scalar;

  Kernel* operator[](std::int64_t highway_bit) const {
    switch (highway_bit) {
      case HWY_AVX3: return avx512;
      case HWY_AVX2: return avx2;
      case HWY_SSE4: return sse4;
      case HWY_NEON: return neon;
      case HWY_WASM: return wasm;
      default: return scalar;
    }
  }
};

}  // namespace volery::core

// The build of a kernel for one SimdTarget. Highway's own dispatch is one for the whole process.
#define VOLERY_KERNEL(name, target)                                                               \
  (KernelChoice<decltype(HWY_STATIC_DISPATCH(name))>{                                             \
      HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_NEON(name), \
      HWY_CHOOSE_WASM(name), VOLERY_CHOOSE_SCALAR(name)}[(target).highway_bit])

#if HWY_TARGETS & HWY_SCALAR
#define VOLERY_CHOOSE_SCALAR(name) &N_SCALAR::name
#else
#define VOLERY_CHOOSE_SCALAR(name) nullptr
#endif
