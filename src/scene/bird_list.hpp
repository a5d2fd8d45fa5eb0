#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace volery::core {

// Birds on their way into or out of a world. A list that a world fills has every column and is in
// id order; in one that a user gives, any column but the positions may be empty.
struct BirdList {
  int dimensions = 2;
  std::vector<float> positions;       // x, y (and z) of each bird in turn
  std::vector<float> velocities;      // empty: drawn from the seed
  std::vector<std::uint32_t> ids;     // empty: numbered in order
  std::vector<std::uint8_t> species;  // indexes species_names; empty: all are "flock"
  std::vector<std::string> species_names;

  std::size_t size() const { return positions.size() / static_cast<std::size_t>(dimensions); }
  bool operator==(const BirdList&) const = default;
};

// A force on each of some birds. An id may come more than once.
struct ForceList {
  int dimensions = 2;
  std::vector<std::uint32_t> ids{};
  std::vector<float> forces{};  // x, y (and z) for each id in turn
};

}  // namespace volery::core
