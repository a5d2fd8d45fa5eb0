// Adds, removes and converts a scene's species, obstacles and fields, so that the scene stays
// whole.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "scene/address.hpp"
#include "scene/script.hpp"

namespace volery::core {

// `stem`, or that with the first number that makes it new in the table.
std::string unused_name(const Scene& scene, Table table, const std::string& stem);

// Whether the name is the stem, "_" and a number, as those that the page gives.
bool is_numbered(std::string_view name, std::string_view stem);

// A species like the flock, or an obstacle or field of the first kind, around `middle`.
Event new_table_event(const Scene& scene, const Address& table, const Point& middle);

// Gives an obstacle another shape or a field another kind, with a value for each key that this
// requires and the table lacks.
Result<Event> new_kind_event(const Scene& scene, const Address& table, std::string_view kind,
                             const Point& middle);

// A species also leaves every list that names it.
Event removal_event(const Scene& scene, const Address& table);

// What turns the settings of one scene into those of another.
Event difference_event(const Scene& from, const Scene& to);

}  // namespace volery::core
