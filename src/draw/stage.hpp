#pragma once

#include "draw/camera.hpp"
#include "draw/palette.hpp"
#include "draw/screen.hpp"
#include "world/world.hpp"

namespace volery::core {

// What every part of one picture is drawn from.
struct Stage {
  const World& world;
  const Screen& screen;
  const Camera& camera;
  const Palette& palette;
  float lag;  // seconds before the world's present

  const Scene& scene() const { return world.scene(); }
  const Theme& theme() const { return theme_of(scene().view.sky); }
  double seconds() const { return world.seconds() - lag; }

  // Calls visit(shift) with no shift, and with each lap of a flat wrapped world by which something
  // this near to `center` shows again at the far edge.
  template <class Visit>
  void for_each_lap(const Point& size, const Point& center, float reach, Visit visit) const {
    visit(Point{});
    if (!camera.flat() || scene().world.edges != Edges::wrap) return;
    const auto lap = [&](int axis) {
      if (center[axis] < std::min(reach, size[axis] / 2)) return size[axis];
      return center[axis] > size[axis] - reach ? -size[axis] : 0;
    };
    const float across = lap(0);
    const float down = lap(1);
    if (across != 0) visit(Point{across, 0, 0});
    if (down != 0) visit(Point{0, down, 0});
    if (across != 0 && down != 0) visit(Point{across, down, 0});
  }
};

}  // namespace volery::core
