#pragma once

#include <array>

namespace volery::core {

// A position, size or direction. In 2D z is 0 and y points down the page; in 3D z points up.
using Point = std::array<float, 3>;

// Below this a squared length has too few bits for a direction.
inline constexpr float kNoLength = 1e-30F;

}  // namespace volery::core
