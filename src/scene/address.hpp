// Dotted keys: "obstacles.tower.radius" is the key `radius` in the section `tower` of `obstacles`.
#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "scene/keys.hpp"

namespace volery::core {

inline constexpr std::string_view kFlock = "flock";

struct Address {
  Table table{};
  std::string_view name{};  // of a species, obstacle or field
  std::string_view key{};   // empty: the section itself
};

constexpr bool has_names(Table table) {
  return table == Table::species || table == Table::obstacles || table == Table::fields;
}

// Checks the table and the name, and leaves the key to whoever knows the variant.
Result<Address> parse_address(std::string_view dotted);

std::string dotted(const Address& address);

// That of the first variant that reads the dotted key, or null.
const Key* find_dotted_key(std::string_view dotted);

// "KEY is not read by the shape sphere, only by mesh and terrain."
std::string only_read_by(const Address& address, Variant variant,
                         std::span<const std::string_view> readers);

// Says who does read the key, or else suggests another.
std::string unknown_key(const Address& address, Variant variant);

}  // namespace volery::core
