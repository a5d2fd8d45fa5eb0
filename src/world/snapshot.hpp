// A world as bytes, the same on every platform. docs/files.md gives the format.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/result.hpp"
#include "world/state.hpp"
#include "world/world.hpp"

namespace volery::core {

// Of all but the last eight bytes, which hold it.
std::uint64_t snapshot_checksum(std::span<const std::byte> bytes);

// That of a whole snapshot.
std::uint64_t checksum_in(std::span<const std::byte> snapshot);

std::vector<std::byte> write_snapshot(const WorldState& world);

// Into a world that holds nothing but its runtime.
Status read_snapshot(std::span<const std::byte> bytes, WorldState& world);

}  // namespace volery::core
