#pragma once

#include "draw/bird_shapes.hpp"
#include "draw/picture.hpp"
#include "draw/pose.hpp"

namespace volery::core {

// A bird on the screen: its center, and what its own three axes have become.
struct Placement {
  Pixel center, forward, right, up;
  float size;  // pixels from beak to tail, seen square on
};

// Of a point of the right wing, or with side = -1 of the left.
Pixel wing_point(const Plumage& plumage, const Placement& place, const Wings& wings,
                 ShapePoint point, float side);

// Adds its contours, all wound the same way, with as much detail as its size shows.
void add_outline(const Plumage& plumage, const Placement& place, const Wings& wings,
                 Figures& figures);

}  // namespace volery::core
