// The layer of pixels that holds trails, and birds too small or too many for outlines.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "draw/coverage.hpp"
#include "draw/picture.hpp"
#include "draw/screen.hpp"
#include "frame/geometry.hpp"

namespace volery::core {

struct Stroke {
  Pixel from, to;
  float area;  // square pixels, spread evenly along it
  Rgba color;
};

// Those without area are left out.
struct StrokeBatch {
  Stroke at(std::size_t lane) const {
    return {from.at(lane), to.at(lane), areas[lane], colors[lane]};
  }
  void put(std::size_t lane, const Stroke& stroke) {
    from.put(lane, stroke.from);
    to.put(lane, stroke.to);
    areas[lane] = stroke.area;
    colors[lane] = stroke.color;
  }

  PixelBatch from, to;
  float areas[kBatchLanes];
  Rgba colors[kBatchLanes];
};

// A stroke as a row of dots. Their coordinates are whole at the middle of a layer's pixel.
struct Dots {
  Pixel first, step;
  int count;
  float area;  // of each
};

inline Dots dots_of(const Stroke& stroke, Pixel scale) {
  constexpr float kMostDots = 64;
  const Pixel run{(stroke.to.x - stroke.from.x) * scale.x, (stroke.to.y - stroke.from.y) * scale.y};
  const auto count =
      static_cast<int>(std::min(kMostDots, 1 + 0.8F * std::max(std::abs(run.x), std::abs(run.y))));
  const float share = 1 / static_cast<float>(count);
  const Pixel step = run * share;
  return {Pixel{stroke.from.x * scale.x - 0.5F, stroke.from.y * scale.y - 0.5F} + step * 0.5F, step,
          count, stroke.area * scale.x * scale.y * share};
}

// Coordinates are the screen's; the layer itself may be coarser.
class Specks {
 public:
  [[nodiscard]] bool resize(const Screen& screen);

  // Trails change once in each step.
  void clear_trails() { has_trails_ = false; }
  void fade_trails(float share);
  // Its ink at each end is a share of fresh ink.
  void add_trail(Pixel from, Pixel to, Rgba color, float from_ink, float to_ink);
  bool has_trails() const { return has_trails_; }

  // A frame starts from the trails, and takes strokes over them.
  void begin_frame();
  void add_stroke(const Stroke& stroke);
  void add_strokes(const StrokeBatch& strokes);
  // Paints them over what it holds.
  void add_figures(const Figures& figures);
  Image image() const;

  // For an exposure, which collects the strokes in a list (null ends that) and draws them itself.
  void divert_strokes(std::vector<Stroke>* list) { diverted_ = list; }
  int width() const { return width_; }
  int height() const { return height_; }
  Pixel scale() const { return scale_; }
  std::span<Rgba> pixels();

 private:
  int width_ = 0, height_ = 0;
  Pixel scale_{1, 1};
  float trail_width_ = 1;
  Buffer<Rgba> frame_;
  bool frame_in_use_ = false;
  std::vector<Stroke>* diverted_ = nullptr;
  Coverage coverage_;

  // A trail's opacity is ink_ / fresh_ink_, so fading only raises fresh_ink_ and touches no pixel.
  // Floats fade to zero, whereas 8 bits would stop at a faint remainder.
  Buffer<float> ink_;
  Buffer<Rgba> ink_color_;
  float fresh_ink_ = 1;
  bool has_trails_ = false;
};

}  // namespace volery::core
