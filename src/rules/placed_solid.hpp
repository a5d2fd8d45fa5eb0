// From one obstacle of a scene to its solid. rules/solids.cpp keeps the list of them.
#pragma once

#include <memory>
#include <vector>
#include "rules/solids.hpp"

namespace volery::core {

// Null for a convex shape.
std::shared_ptr<const Mesh> cook_mesh(const Obstacle& obstacle, const Arena& arena);

// As the step meets it: within a wrapped world, and with its skin.
Solid solid_in(const SolidsContext& context, const Obstacle& obstacle, const Mesh* mesh);

bool has_thick_skin(const Solid& solid, const Arena& arena);

// With all that it will pass while birds look ahead.
Box swept_box_of(const Solid& solid, const SolidsContext& context);

void outline_solid(const Solid& solid, const std::shared_ptr<const Mesh>& mesh,
                   std::vector<Outline>& outlines);

// Whether the line passes within about `slack` of the solid's mesh; in 2D, whether `from` lies
// there or in it. It is here, and not with the page's tools, since the linker keeps one copy of the
// mesh's queries, and theirs would be compiled for size.
bool line_meets_mesh(const Solid& solid, const Point& from, const Point& to, float slack);

}  // namespace volery::core
