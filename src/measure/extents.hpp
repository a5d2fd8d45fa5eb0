#pragma once

#include <optional>

#include "measure/largest_group.hpp"

namespace volery::core {

// The sides of the box around a group that lies along its principal axes, smallest first.
struct Extents {
  std::optional<double> thickness;  // 3D only
  std::optional<double> width;
  std::optional<double> length;
  std::optional<double> upright;  // |cos| between the thickness and z; none for birds in a line
};

Extents extents_of(const Group& group);

}  // namespace volery::core
