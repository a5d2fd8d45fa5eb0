#include <cstring>
#include <vector>

#include "checks.hpp"
#include "world/snapshot.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace volery::core;
  const auto given = std::as_bytes(std::span(data, size));
  is_accepted(World::restore(given, kSmallWorld));

  // With a true checksum, the damage reaches the reader.
  std::uint64_t checksum = 0;
  if (size < sizeof checksum) return 0;
  std::vector<std::byte> bytes(given.begin(), given.end());
  checksum = snapshot_checksum(given.first(size - sizeof checksum));
  std::memcpy(&bytes[size - sizeof checksum], &checksum, sizeof checksum);
  if (Result<World> world = World::restore(bytes, kSmallWorld); is_accepted(world))
    check_flight(*world);
  return 0;
}
