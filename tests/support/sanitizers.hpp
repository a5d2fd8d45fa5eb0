#pragma once

namespace volery::test {

// A sanitizer reserves terabytes of addresses and holds on to freed memory, so a test can neither
// cap nor measure memory under one.
#ifdef VOLERY_SANITIZED
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

}  // namespace volery::test
