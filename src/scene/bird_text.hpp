// Lists of birds as TOML: [{x = 1, y = 2, vx = 3, vy = 4, id = 5, species = "hawk"}, ...]
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "scene/bird_list.hpp"
#include "scene/toml_tree.hpp"

namespace volery::core {

// With 0 dimensions the first bird decides them. Species are numbered as they first appear.
Result<BirdList> read_birds(const TomlNode& list, std::string_view source, int dimensions);

Result<std::vector<std::uint32_t>> read_bird_ids(const TomlNode& list, std::string_view source);

// Forces are written as birds that have only a position and an id.
Result<ForceList> read_forces(const TomlNode& list, std::string_view source, int dimensions);

std::string write_birds(const BirdList& birds);
std::string write_forces(const ForceList& forces);

// "my.toml:12: KEY is VALUE; it must be ALLOWED."
Error wrong_value(const TomlNode& node, std::string_view source, std::string_view key,
                  std::string_view allowed);

}  // namespace volery::core
