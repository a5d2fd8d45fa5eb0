// What a picture holds besides birds and sky.
#pragma once

#include "draw/picture.hpp"
#include "draw/stage.hpp"

namespace volery::core {

// Points along a circle, from one angle to another in turns, both included.
void add_arc(Figures& figures, Pixel center, float radius, float from = 0, float to = 1);

// Specks that hang still in the air, without which a flock and a camera that travel together would
// seem to stay in place.
void draw_motes(const Stage& stage, Figures& figures);
void draw_obstacles(const Stage& stage, Figures& figures);
void draw_fields(const Stage& stage, Figures& figures);

// Shades the screen beyond a flat world, or draws the edges of a box in 3D. Returns what is left
// unshaded.
Rectangle draw_bounds(const Stage& stage, Figures& figures);

}  // namespace volery::core
