#include "base/float_mode.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace volery::core {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t kStandardMode = 0x1F80;  // MXCSR at power-on
std::uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t kStandardMode = 0;  // FPCR at power-on
std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
#else
// WebAssembly has one mode only.
constexpr std::uint64_t kStandardMode = 0;
std::uint64_t read_mode() { return kStandardMode; }
void write_mode(std::uint64_t /*mode*/) {}
#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : host_mode_(read_mode()) { write_mode(kStandardMode); }
StandardFloatMode::~StandardFloatMode() { write_mode(host_mode_); }

}  // namespace volery::core
