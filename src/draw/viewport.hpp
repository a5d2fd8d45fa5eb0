#pragma once

#include <algorithm>
#include <optional>

#include "draw/projection.hpp"
#include "draw/screen.hpp"
#include "frame/frame.hpp"
#include "frame/theme.hpp"

namespace volery::core {

struct Haze {
  Color color;
  float tinting, fading;  // how fast things take on its color, and how fast they turn see-through

  // A color as it shows from afar. `farness` is the distance, as a multiple of the target's.
  Rgba over(const Color& own, float opacity, float farness) const {
    const float depth = std::clamp(farness - 0.7F, 0.0F, 1.875F);
    return rgba(mix(own, color, std::min(depth * tinting, 0.95F)),
                opacity * (1 - std::min(depth * fading, 0.95F)));
  }
};

// A frame on a screen: what every part of one picture is drawn from.
struct Viewport {
  const Frame& frame;
  const Screen& screen;
  Projection projection{frame, screen};
  Theme theme = theme_of(frame.view);
  // The plain color behind everything; none where there is a sky.
  std::optional<HexColor> background = screen.transparent ? HexColor{} : frame.view.background;
  // A picture that is seen through has no color to fade toward.
  Haze haze = is_see_through() ? Haze{theme.haze, 0, frame.view.haze.value_or(0)}
                               : Haze{theme.haze, theme.haziness, 0};

  bool is_see_through() const { return background && (*background)[3] < 255; }

  Rgba hazed(const Color& color, float opacity, float farness) const {
    return haze.over(color, opacity, farness);
  }

  // Something within `reach` of the edge of a flat wrapped world shows at the opposite edge too.
  // Calls visit(shift) for the thing itself, with no shift, and for each such copy.
  template <class Visit>
  void for_each_copy(const Point& center, float reach, Visit visit) const {
    visit(Point{});
    if (!frame.flat() || !frame.arena.wraps()) return;
    const auto shift = [&](int axis) {
      const float side = frame.arena.size[axis];
      const float along = center[axis] - frame.arena.origin[axis];
      if (along < std::min(reach, side / 2)) return side;
      return along > side - reach ? -side : 0;
    };
    const float across = shift(0);
    const float down = shift(1);
    if (across != 0) visit(Point{across, 0, 0});
    if (down != 0) visit(Point{0, down, 0});
    if (across != 0 && down != 0) visit(Point{across, down, 0});
  }
};

}  // namespace volery::core
