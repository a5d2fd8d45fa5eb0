#include "gpu/emulated_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "gpu/emulated_gpu.hpp"

namespace volery::test::emulated {
namespace {

// The history of four bytes: one of these, or the number of the thread that wrote them last.
using Stamp = std::uint32_t;
constexpr Stamp kUnallocated = 0;
constexpr Stamp kUnwritten = 1;
constexpr Stamp kWritten = 2;
#ifdef VOLERY_WATCHES_MEMORY
constexpr Stamp kRubbish = kUnwritten;
#else
constexpr Stamp kRubbish = kWritten;  // since a thread's stores would leave no stamp
#endif

constexpr std::size_t kAddresses = std::size_t{16} << 30;
constexpr std::size_t kPage = std::size_t{64} << 10;  // a multiple of any machine's
constexpr std::size_t kStackBytes = std::size_t{64} << 10;

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the compiler's hooks need them
std::byte* memory_begin = nullptr;  // the stamps follow it
std::size_t next_block = 0;
Kernel running{};
Stamp first_thread = kWritten + 1;  // of the running kernel
Stamp thread = kWritten + 1;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

std::map<void*, std::size_t>& blocks() {
  static std::map<void*, std::size_t> sizes;
  return sizes;
}

[[noreturn]] void fail(const char* misstep) {
  std::fprintf(stderr, "%s %s\n", running.name != nullptr ? running.name : "the host", misstep);
  std::abort();
}

std::byte* map_zeros(void* at, std::size_t bytes) {
  void* const memory =
      mmap(at, bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != nullptr ? MAP_FIXED : 0), -1, 0);
  if (memory == MAP_FAILED) fail("cannot map the emulated GPU's memory");
  return static_cast<std::byte*>(memory);
}

std::size_t distance(const void* from, const void* to) {
  return reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from);
}

bool is_on_device(const void* at) {
  return memory_begin != nullptr && distance(memory_begin, at) < kAddresses;
}

std::span<Stamp> stamps_of(const void* at, std::size_t bytes) {
  const std::size_t offset = distance(memory_begin, at);
  auto* const stamps = reinterpret_cast<Stamp*>(memory_begin + kAddresses);
  return {stamps + offset / 4, stamps + (offset + bytes + 3) / 4};
}

std::span<Stamp> allocated(const void* at, std::size_t bytes) {
  if (bytes == 0) return {};
  if (!is_on_device(at)) fail("takes the host's memory for the GPU's");
  const std::span<Stamp> stamps = stamps_of(at, bytes);
  for (const Stamp stamp : stamps) {
    if (stamp == kUnallocated) fail("touches memory that is not allocated");
  }
  return stamps;
}

void check_written(const void* at, std::size_t bytes) {
  if (std::ranges::count(allocated(at, bytes), kUnwritten) > 0)
    fail("reads memory that nothing has written");
}

void mark_written(void* at, std::size_t bytes) {
  std::ranges::fill(allocated(at, bytes), kWritten);
}

void check_apart(const void* one, const void* other, std::size_t bytes) {
  if (std::min(distance(one, other), distance(other, one)) < bytes)
    fail("passes arrays that overlap");
}

[[maybe_unused]] inline void check_access(const void* at, std::size_t bytes, bool writes) {
  if (distance(at, running.stack_top) < kStackBytes) return;
  if (running.name == nullptr) {
    if (is_on_device(at)) fail("touches the GPU's memory");
    return;
  }
  for (Stamp& stamp : allocated(at, bytes)) {
    if (stamp >= first_thread && stamp != thread) fail("touches what another thread has written");
    if (writes) stamp = thread;
    if (stamp == kUnwritten) fail("reads memory that nothing has written");
  }
}

}  // namespace

// No address is used again while any block lives, so a stale pointer stays dead.
void* allocate(std::size_t bytes) {
  if (memory_begin == nullptr) memory_begin = map_zeros(nullptr, 2 * kAddresses);
  if (blocks().empty()) next_block = 0;
  if (bytes > emulated_gpu.largest_block || next_block + bytes + kPage > kAddresses) return nullptr;
  std::byte* const memory = memory_begin + next_block;
  next_block += (bytes / kPage + 2) * kPage;
  std::ranges::fill(stamps_of(memory, bytes), kWritten);
  spoil(memory, bytes);
  blocks()[memory] = bytes;
  std::size_t total = 0;
  for (const auto& block : blocks()) total += block.second;
  emulated_gpu.most_bytes = std::max(emulated_gpu.most_bytes, total);
  return memory;
}

void release(void* memory) {
  const auto block = blocks().find(memory);
  if (block == blocks().end()) fail("frees memory that is not allocated");
  map_zeros(memory, block->second);
  map_zeros(stamps_of(memory, 0).data(), block->second);
  blocks().erase(block);
}

void upload(void* to, const void* from, std::size_t bytes) {
  if (is_on_device(from)) fail("takes the GPU's memory for the host's");
  emulated_gpu.bytes_sent += bytes;
  mark_written(to, bytes);
  std::memcpy(to, from, bytes);
}

void download(void* to, const void* from, std::size_t bytes) {
  if (is_on_device(to)) fail("takes the GPU's memory for the host's");
  emulated_gpu.bytes_fetched += bytes;
  std::memcpy(to, from, allocated(from, bytes).size_bytes());
}

void copy(void* to, const void* from, std::size_t bytes) {
  check_apart(to, from, bytes);
  std::ranges::copy(allocated(from, bytes), allocated(to, bytes).begin());
  std::memcpy(to, from, bytes);
}

void zero(void* memory, std::size_t bytes) {
  mark_written(memory, bytes);
  std::memset(memory, 0, bytes);
}

void spoil(void* memory, std::size_t bytes) {
  std::ranges::fill(allocated(memory, bytes), kRubbish);
  std::memset(memory, 0xA5, bytes);
}

void exclusive_sum(const std::uint32_t* terms, std::uint32_t* sums, std::size_t count) {
  check_written(terms, 4 * count);
  mark_written(sums, 4 * count);
  std::exclusive_scan(terms, terms + count, sums, 0U);
}

int sort(std::uint64_t* const (&keys)[2], std::uint32_t* const (&values)[2], std::size_t count,
         int bits) {
  check_apart(keys[0], keys[1], 8 * count);
  check_apart(values[0], values[1], 4 * count);
  check_written(keys[0], 8 * count);
  check_written(values[0], 4 * count);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> pairs;
  pairs.reserve(count);
  for (std::size_t index = 0; index < count; ++index)
    pairs.emplace_back(keys[0][index], values[0][index]);
  std::ranges::stable_sort(pairs, {}, [&](const auto& pair) { return pair.first << (64 - bits); });
  const int result = toss() ? 1 : 0;
  spoil(keys[1 - result], 8 * count);
  spoil(values[1 - result], 4 * count);
  mark_written(keys[result], 8 * count);
  mark_written(values[result], 4 * count);
  for (std::size_t index = 0; index < count; ++index)
    std::tie(keys[result][index], values[result][index]) = pairs[index];
  return result;
}

void launch(const Kernel& kernel, std::size_t first, std::size_t end) {
  // Every third one, or every one, forward or backward.
  const std::size_t stride = toss() ? 3 : 1;
  const bool backward = toss();
  running = kernel;
  first_thread = thread + 1;
  for (std::size_t start = first; start < first + stride; ++start) {
    for (std::size_t index = start; index < end; index += stride) {
      ++thread;
      kernel.run(kernel.body,
                 static_cast<std::uint32_t>(backward ? first + end - 1 - index : index));
    }
  }
  running = {};
  if (emulated_gpu.after_launch) emulated_gpu.after_launch();
}

std::uint32_t atomic_add(std::uint32_t* sum, std::uint32_t term) {
  check_written(sum, sizeof *sum);
  return std::exchange(*sum, *sum + term);
}

void atomic_add(unsigned long long* sum, unsigned long long term) {
  check_written(sum, sizeof *sum);
  *sum += term;
}

void atomic_max(std::uint32_t* highest, std::uint32_t own) {
  check_written(highest, sizeof *highest);
  *highest = std::max(*highest, own);
}

std::uint32_t atomic_exchange(std::uint32_t* held, std::uint32_t own) {
  check_written(held, sizeof *held);
  return std::exchange(*held, own);
}

void count_read(const void* from, std::size_t alignment) {
  if (distance(nullptr, from) % alignment != 0) fail("reads from a misaligned address");
  ++emulated_gpu.reads;
}

bool toss() {
  static std::minstd_rand random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must repeat
  return random() % 2 == 0;
}

// With -fsanitize=kernel-address, GCC calls these before every load and store.
#ifdef VOLERY_WATCHES_MEMORY
#define VOLERY_HOOKS(bytes)                                                             \
  void __asan_load##bytes##_noabort(const void* at) { check_access(at, bytes, false); } \
  void __asan_store##bytes##_noabort(const void* at) { check_access(at, bytes, true); }
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
extern "C" {
VOLERY_HOOKS(1)
VOLERY_HOOKS(2)
VOLERY_HOOKS(4)
VOLERY_HOOKS(8)
VOLERY_HOOKS(16)
void __asan_loadN_noabort(const void* at, std::size_t bytes) { check_access(at, bytes, false); }
void __asan_storeN_noabort(const void* at, std::size_t bytes) { check_access(at, bytes, true); }
void __asan_handle_no_return() {}
void __asan_before_dynamic_init(const char* /*file*/) {}
void __asan_after_dynamic_init() {}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-dcl37-c,cert-dcl51-cpp)
#endif

}  // namespace volery::test::emulated
