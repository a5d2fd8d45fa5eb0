// The colors that go with a view's sky or background.
#pragma once

#include <span>

#include "frame/color.hpp"
#include "scene/scene.hpp"
#include "world/inspection.hpp"

namespace volery::core {

struct Theme {
  Color bird, hunter;
  Color haze;        // what far things fade toward
  float haziness;    // unless view.haze is given
  Color solid;       // an obstacle in the shade
  Color solid_top;   // and where it faces the light
  Color solid_edge;  // its outline in 2D
  Color perch;
  Color mark;          // of fields, dust and the inspected bird
  Color wheel_center;  // the colors of headings, groups and species lie on a circle around this
  float wheel_radius;
  std::span<const Color> speeds;  // from slow to fast
  float trail_opacity;
  float solid_opacity = 1;  // also of perches

  // In a flat world the hunter is in the thick of the flock, where a dark one would be lost.
  Color flat_hunter() const;
};

const Theme& theme_of(Sky sky);

// The sky's, or one that shows on view.background; with view.obstacle_color and view.haze.
Theme theme_of(const View& view);

// Of the arrow for each of an inspection's urges.
Rgba color_of_urge(Urge urge, const View& view);

}  // namespace volery::core
