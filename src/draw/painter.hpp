// Turns a world into pictures, by its scene's [view]. It never changes the flight.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "draw/palette.hpp"
#include "draw/picture.hpp"
#include "draw/screen.hpp"
#include "world/world.hpp"

namespace volery::core {

// Where a pixel is in the world. In 3D it takes the depth of the birds seen there.
struct Spot {
  Point position;
  float pixels_per_unit;
};

class Painter {
 public:
  Painter();
  Painter(Painter&&) noexcept;
  Painter& operator=(Painter&&) noexcept;
  ~Painter();

  Status resize(Screen screen);
  // For another flight, or birds that have jumped: forgets trails and where the camera looked.
  void restart();
  // After every step, drawn or not: trails and the camera advance by step.
  void follow(const World& world);

  // `behind` is how many steps before the world's present the picture shows, from 0 to 1.
  const Picture& paint(const World& world, float behind = 0, const Inspection* inspected = nullptr);

  // These three speak of the last picture.
  Spot spot_at(const World& world, Pixel pixel) const;
  std::optional<std::uint32_t> bird_at(const World& world, Pixel pixel, float within_pixels) const;
  std::vector<LegendEntry> legend(const World& world) const;  // empty where all are one color

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace volery::core
