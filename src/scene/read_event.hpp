// From parsed TOML to settings and events. `source` names the text in errors.
#pragma once

#include <string>
#include <vector>
#include "scene/script.hpp"
#include "scene/toml_tree.hpp"

namespace volery::core {

// Turns tables into dotted keys. An empty table stays, as an empty list.
Status flatten(const TomlNode& node, const std::string& key, std::string_view source,
               std::vector<Setting>& settings);

// With 0 dimensions the event stands alone, outside any script.
Result<Event> read_event_table(const TomlNode& table, std::string_view source, int dimensions);

}  // namespace volery::core
