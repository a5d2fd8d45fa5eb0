// What there is to draw, in terms that a Canvas 2D and Cairo both take. Coordinates are device
// pixels from the top left.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "frame/color.hpp"
#include "frame/geometry.hpp"
#include "pose/batch.hpp"

namespace volery::core {

using Pixel = Point2;

struct PixelBatch {
  Pixel at(std::size_t lane) const { return {x[lane], y[lane]}; }
  void put(std::size_t lane, Pixel pixel) {
    x[lane] = pixel.x;
    y[lane] = pixel.y;
  }

  float x[kBatchLanes], y[kBatchLanes];
};

struct Figure {
  Rgba color;
  float line_width;            // 0: fill its contours together, by the nonzero rule; else stroke
  std::uint32_t contours_end;  // it starts where the one before it ends
};

// Polygons and open lines (with round caps and joins), drawn in order.
struct Figures {
  std::vector<Figure> figures;
  std::vector<std::uint32_t> contour_ends;  // into points, likewise
  std::vector<Pixel> points;

  void clear() {
    figures.clear();
    contour_ends.clear();
    points.clear();
  }
  void end_contour() { contour_ends.push_back(static_cast<std::uint32_t>(points.size())); }
  void fill(Rgba color) { stroke(color, 0); }
  void stroke(Rgba color, float width) {
    figures.push_back({color, width, static_cast<std::uint32_t>(contour_ends.size())});
  }
};

struct Image {
  int width = 0, height = 0;
  std::span<const Rgba> pixels;  // row by row; empty: nothing to draw
};

struct Rectangle {
  float x, y, width, height;

  bool operator==(const Rectangle&) const = default;
};

// From back to front. It stays valid until the painter is next used.
struct Picture {
  // The backdrop: fill with `base`, stretch `sky` smoothly over `sky_place`, draw `land`.
  // A host keeps what it has drawn until the version changes.
  std::uint32_t backdrop_version = 0;
  Rgba base = 0;  // unless it is opaque, there is neither sky nor land
  Image sky;
  Rectangle sky_place{};  // it covers the screen
  Figures land;

  // Shaded obstacles, which a host likewise keeps.
  std::uint32_t solids_version = 0;
  Figures solids;

  Image specks;   // trails and birds too small for an outline, stretched over the whole screen
  Figures birds;  // and obstacles, fields, and the inspected bird's marks

  Rectangle window{};  // the screen, less the margins that `birds` shades around a flat world

  bool is_see_through() const { return base >> 24 < 255; }
};

}  // namespace volery::core
