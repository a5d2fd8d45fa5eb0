// libc++'s to_chars needs 100 KB of tables only to spell out a whole number beyond 2^53, or for a
// given precision. write_number() asks for neither, so the linker puts this in that routine's
// place.
#include <charconv>
#include <cstdint>

std::to_chars_result no_fixed_tables(
    char* first, char* last, double number,
    std::uint32_t precision) __asm__("__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");

std::to_chars_result no_fixed_tables(char* /*first*/, char* /*last*/, double /*number*/,
                                     std::uint32_t /*precision*/) {
  __builtin_trap();
}
