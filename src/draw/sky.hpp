// The sky as a panorama: its left and right edges join, and its bottom edge is the horizon.
#pragma once

#include <vector>

#include "draw/picture.hpp"
#include "scene/scene.hpp"

namespace volery::core {

// The image points into `pixels`. Its top row is of one color, which goes on above it.
Image paint_sky(Sky sky, std::vector<Rgba>& pixels);

}  // namespace volery::core
