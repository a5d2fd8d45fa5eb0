// --maps, --leaders and their options.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "command.hpp"
#include "maps/leaders.hpp"
#include "maps/maps.hpp"
#include "outputs.hpp"
#include "world/runtime.hpp"

namespace volery::core {

// A command's own options, and these.
std::vector<Option> with_map_options(std::vector<Option> own);

// Only those that shape the maps of the option `needs`.
std::vector<Option> with_cell_options(std::vector<Option> own, const std::string& needs);
MapOptions read_map_options(const Arguments& arguments, const Runtime& runtime);

// Whether --maps is given, and names a figure and not a table.
bool draws_maps(const Arguments& arguments);

// Writes the tables of --leaders and --maps, whose outputs are open. Returns the maps, if any.
Result<std::vector<Maps>> map_tracks(const Arguments& arguments, std::span<const Tracks> recordings,
                                     const Runtime& runtime, Outputs& outputs);

}  // namespace volery::core
