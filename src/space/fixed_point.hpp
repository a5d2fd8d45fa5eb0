// Sums over neighbors are taken in whole numbers, so they do not depend on the order of their
// terms: any index, thread count or vector width gives the same bits.
//
// Adding a "grid" of 3 × 2^e to a float below 2^e rounds it to a multiple of 2^(e - 22), and the
// low bits of the result are that multiple.
#pragma once

#include <cstdint>

namespace volery::core {

inline constexpr std::int32_t kExponentBits = 0x7F800000;
inline constexpr std::int32_t kBoundToGridBits = 0x01400000;  // 2^(e-1) to 3 × 2^e
inline constexpr float kGridToQuantum = 3 * 0x1p22F;          // divides a grid into its step
inline constexpr float kUnitGrid = 3;                         // for terms up to 1
inline constexpr float kSmallestBound = 1e-20F;

// Terms are at most 2^22 in size, so this many fit in 32 bits beside a remainder of 16 bits.
inline constexpr std::uint32_t kTermsPerCarry = 496;

}  // namespace volery::core
