// The colors of birds and of the marks around them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "draw/color.hpp"
#include "world/world.hpp"

namespace volery::core {

struct LegendEntry {
  std::string label;  // may be a user's text, or empty along a ramp
  Rgba color;
};

struct Theme {
  Color bird, hunter;
  Color haze;  // what far birds fade toward
  Color solid, solid_edge;
  Color mark;
  Color wheel_center;  // headings and groups circle round this
  float wheel_radius;
  std::span<const Color> speeds;
  float trail_opacity;
};

const Theme& theme_of(Sky sky);

// Of the arrow for each of an inspection's urges.
Rgba color_of_urge(Urge urge, const View& view);

class Palette {
 public:
  // Before colors are asked for. Finds the groups if they are shown, and not at every step.
  void update(const World& world);
  void restart() { groups_step_ = -1; }

  Color color_of_bird(const World& world, std::size_t species, std::uint32_t id,
                      const Point& velocity) const;
  std::vector<LegendEntry> legend(const World& world) const;

 private:
  Color on_wheel(Pixel direction) const;
  Color color_of_species(const World& world, std::size_t species) const;
  Color color_of_group(std::uint32_t first_id) const;

  const Theme* theme_ = &theme_of(Sky::night);
  ColorBy color_by_ = ColorBy::none;
  std::int64_t groups_step_ = -1;
  BirdList birds_;
  std::vector<std::uint32_t>
      first_ids_;  // of each listed bird's group, which keeps its color steady
  std::vector<std::pair<std::uint32_t, std::uint32_t>> largest_;  // size and first id
};

}  // namespace volery::core
