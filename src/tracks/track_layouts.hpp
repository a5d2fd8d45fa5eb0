// How the trackers that we know lay out their tables. docs/files.md lists them for users.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "tables/heading.hpp"

namespace volery::core {

// How the headings name the parts of a body.
enum class PartSpelling : std::uint8_t {
  unknown,
  stacked,     // in rows of their own: the animal, above the part, above the axis
  dotted,      // head.x
  hash_tagged  // X#wcentroid
};

// Headings are spelled as read_heading() does, and "a|b" is a or, failing that, b.
struct TrackerLayout {
  std::string_view name{};
  std::string_view signs{};        // headings that it always has; "#a" is any that holds "#a"
  std::string_view columns{};      // ROLE=HEADING, where the usual names would miss or mislead
  std::string_view subheadings{};  // as in TableRows::HeaderRule
  PartSpelling parts = PartSpelling::unknown;
  std::string_view plain_part{};  // the part that has the plain x and y
  bool pads_z = false;            // flat tracks have a z of 0
  bool needs_time_unit = false;   // times with no unit may count frames
  bool logs_events = false;       // rows may repeat, or be of sensors that give no position
  std::string_view on_repeats{};  // why an animal may be in one frame twice
};

// With no name if the header is no known tracker's.
const TrackerLayout& layout_of(std::span<const Heading> headings);

}  // namespace volery::core
