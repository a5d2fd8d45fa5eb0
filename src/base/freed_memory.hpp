#pragma once

#include <cstdlib>  // defines __GLIBC__ where it applies

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace volery::core {

// glibc keeps what was freed in the middle of its heap. After arrays of very many birds, that adds
// much to a process's peak.
inline void give_back_freed_memory([[maybe_unused]] std::size_t birds) {
#ifdef __GLIBC__
  if (birds >= 500'000) malloc_trim(0);
#endif
}

}  // namespace volery::core
