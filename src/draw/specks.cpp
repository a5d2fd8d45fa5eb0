#include "draw/specks.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace volery::core {
namespace {

constexpr Rgba kColorBits = 0x00FFFFFF;
constexpr float kMostFreshInk = 1e24F;

// Adding this leaves the nearest whole number in the lowest 22 bits, which is much faster than a
// cast or floor().
constexpr float kRounder = 0x1.8p23F;

std::uint32_t rounded(float number) {
  return std::bit_cast<std::uint32_t>(number + kRounder) & 0x3FFFFF;
}
FourWords rounded(FourFloats numbers) {
  return std::bit_cast<FourWords>(numbers + kRounder) & 0x3FFFFF;
}

// A dot is shared among the four nearest pixels, so that a speck moves smoothly.
struct Dot {
  std::int32_t corner;   // the number of the top left pixel
  std::uint32_t covers;  // a byte for each, row by row; all 0 outside the layer
};

[[gnu::always_inline]] inline Dot dot_at(Pixel at, float weight, int width, int height) {
  const Pixel last{static_cast<float>(width - 1), static_cast<float>(height - 1)};
  const bool is_inside = at.x >= 0 && at.y >= 0 && at.x < last.x && at.y < last.y;
  const auto whole = [](float number) { return number - 0.5F + kRounder - kRounder; };
  const Pixel corner{whole(at.x), whole(at.y)};
  const float right = at.x - corner.x;
  const float below = weight * (at.y - corner.y);
  const float above = weight - below;
  const auto byte = [&](float amount) { return rounded(std::min(amount, 255.0F) - 0.499F); };
  const std::uint32_t covers = byte(above - above * right) | byte(above * right) << 8 |
                               byte(below - below * right) << 16 | byte(below * right) << 24;
  return {static_cast<std::int32_t>(rounded(corner.y) * width + rounded(corner.x)),
          is_inside ? covers : 0};
}

// A pixel takes the color of a dot that covers at least half as much as it holds.
[[gnu::always_inline]] inline void add_dot(Rgba* layer, int width, Dot dot, Rgba color) {
  using TwoPairs [[gnu::vector_size(16)]] = std::uint64_t;
  using FourBytes [[gnu::vector_size(4)]] = std::uint8_t;
  Rgba* const top = layer + dot.corner;
  std::uint64_t upper = 0;
  std::uint64_t lower = 0;
  std::memcpy(&upper, top, sizeof upper);
  std::memcpy(&lower, top + width, sizeof lower);
  const auto pixels = std::bit_cast<FourWords>(TwoPairs{upper, lower});
  const FourWords cover = __builtin_convertvector(std::bit_cast<FourBytes>(dot.covers), FourWords);
  const FourWords before = pixels >> 24;
  const FourWords after = before + ((cover * (256 - before)) >> 8);
  const auto keeps = std::bit_cast<FourInts>(before) > std::bit_cast<FourInts>(cover + cover);
  const auto rows =
      std::bit_cast<TwoPairs>(((keeps ? pixels : FourWords{} + color) & kColorBits) | after << 24);
  upper = rows[0];
  lower = rows[1];
  std::memcpy(top, &upper, sizeof upper);
  std::memcpy(top + width, &lower, sizeof lower);
}

// On four pixels in a row. `covers` are from 0 to 255.
void paint_over(Rgba* row, Rgba color, FourFloats covers) {
  FourWords pixels;
  std::memcpy(&pixels, row, sizeof pixels);
  const FourFloats held =
      __builtin_convertvector(std::bit_cast<FourInts>(pixels >> 24), FourFloats);
  const FourFloats after = covers + held * (1 - covers * (1.0F / 255));
  const FourWords share = rounded(256 * covers / (after + 1e-3F));
  // Red and blue are blended together, each in 16 bits.
  const auto blend = [&](Rgba mask) {
    return ((color & mask) * share + (pixels & mask) * (256 - share)) >> 8 & mask;
  };
  pixels = blend(0x00FF00FF) | blend(0x0000FF00) | rounded(after) << 24;
  std::memcpy(row, &pixels, sizeof pixels);
}

}  // namespace

bool Specks::resize(const Screen& screen) {
  // On a dense screen the page has no time to fill every device pixel in every frame.
  constexpr float kMostPixels = 2.2e6F;
  const float coarsest = screen.medium == Medium::page ? std::min(1 / screen.pixel_ratio, 1.0F) : 1;
  const float scale =
      std::clamp(std::sqrt(kMostPixels / (screen.right() * screen.bottom())), coarsest, 1.0F);
  const int width = std::max(1, static_cast<int>(screen.right() * scale));
  const int height = std::max(1, static_cast<int>(screen.bottom() * scale));
  const std::size_t count = static_cast<std::size_t>(width) * height;
  has_trails_ = frame_in_use_ = false;
  // Figures are painted four pixels at a time, which may pass the last.
  if (!frame_.reserve(count + 3) || !ink_.reserve(count) || !ink_color_.reserve(count))
    return false;
  std::fill_n(frame_.data() + count, 3, 0);
  width_ = width;
  height_ = height;
  scale_ = {static_cast<float>(width) / screen.right(),
            static_cast<float>(height) / screen.bottom()};
  trail_width_ = std::clamp(screen.pixel_ratio * scale * 1.1F, 1.1F, 6.0F);
  return true;
}

void Specks::fade_trails(float share) {
  const std::size_t count = static_cast<std::size_t>(width_) * height_;
  if (!has_trails_) {
    std::fill_n(ink_.data(), count, 0.0F);
    std::fill_n(ink_color_.data(), count, 0);
    fresh_ink_ = 1;
    has_trails_ = true;
  }
  fresh_ink_ /= 1 - share;
  if (fresh_ink_ < kMostFreshInk) return;
  const float faintest = fresh_ink_ / 1024;
  const float shrink = 1 / fresh_ink_;
  for (float& ink : std::span(ink_.data(), count)) ink = ink < faintest ? 0 : ink * shrink;
  fresh_ink_ = 1;
}

void Specks::add_trail(Pixel from, Pixel to, Rgba color, float from_ink, float to_ink) {
  from = {from.x * scale_.x, from.y * scale_.y};
  to = {to.x * scale_.x, to.y * scale_.y};
  // Walks along the longer axis, and shades the pixels across the line by their distance from it.
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    from = {from.y, from.x};
    to = {to.y, to.x};
  }
  if (to.x < from.x) {
    std::swap(from, to);
    std::swap(from_ink, to_ink);
  }
  const auto long_side = static_cast<float>(steep ? height_ : width_);
  const auto short_side = static_cast<float>(steep ? width_ : height_);
  const float slope = (to.y - from.y) / std::max(to.x - from.x, 1e-6F);
  const float half_width = 0.5F * trail_width_ * std::sqrt(1 + slope * slope);
  const float fresh = fresh_ink_ * static_cast<float>(color >> 24);
  const float ink_slope = (to_ink - from_ink) / std::max(to.x - from.x, 1.0F);
  const auto end = static_cast<int>(std::clamp(to.x + 0.5F, 0.0F, long_side));
  for (auto along = static_cast<int>(std::clamp(from.x + 0.5F, 0.0F, long_side)); along < end;
       ++along) {
    const float gone = static_cast<float>(along) + 0.5F - from.x;
    const float middle = from.y + gone * slope;
    const float strength = fresh * (from_ink + gone * ink_slope);
    const auto last = static_cast<int>(std::clamp(middle + half_width + 1, 0.0F, short_side));
    for (auto across = static_cast<int>(std::clamp(middle - half_width, 0.0F, short_side));
         across < last; ++across) {
      const float cover =
          std::min(1.0F, half_width + 0.5F - std::abs(static_cast<float>(across) + 0.5F - middle));
      const std::size_t pixel = steep ? static_cast<std::size_t>(along) * width_ + across
                                      : static_cast<std::size_t>(across) * width_ + along;
      if (cover * strength <= ink_[pixel]) continue;
      ink_[pixel] = cover * strength;
      ink_color_[pixel] = color & kColorBits;
    }
  }
}

void Specks::begin_frame() {
  frame_in_use_ = has_trails_;
  if (!has_trails_) return;
  const float to_opacity = 1 / fresh_ink_;
  const float* const ink = ink_.data();
  const Rgba* const colors = ink_color_.data();
  Rgba* const frame = frame_.data();
  for (std::size_t pixel = 0, count = static_cast<std::size_t>(width_) * height_; pixel < count;
       ++pixel) {
    frame[pixel] = colors[pixel] | rounded(ink[pixel] * to_opacity) << 24;
  }
}

std::span<Rgba> Specks::pixels() {
  const std::span all(frame_.data(), static_cast<std::size_t>(width_) * height_);
  if (!frame_in_use_) std::ranges::fill(all, 0);
  frame_in_use_ = true;
  return all;
}

void Specks::add_stroke(const Stroke& stroke) {
  if (stroke.area == 0) return;
  if (diverted_ != nullptr) return diverted_->push_back(stroke);
  Rgba* const layer = pixels().data();
  const Dots dots = dots_of(stroke, scale_);
  const float weight = dots.area * static_cast<float>(stroke.color >> 24);
  Pixel at = dots.first;
  for (int number = 0; number < dots.count; ++number, at = at + dots.step) {
    const Dot dot = dot_at(at, weight, width_, height_);
    if (dot.covers != 0) add_dot(layer, width_, dot, stroke.color);
  }
}

// It draws the first dot of every stroke, then every second one, and so on. No branch then depends
// on a stroke's length, and a dot seldom waits for the one before it to be stored.
void Specks::add_strokes(const StrokeBatch& strokes) {
  if (diverted_ != nullptr) {
    for (std::size_t lane = 0; lane < kBatchLanes; ++lane) add_stroke(strokes.at(lane));
    return;
  }
  Rgba* const layer = pixels().data();
  // Copies, since the compiler must assume that writing a pixel changes the members.
  const int width = width_;
  const int height = height_;
  PixelBatch places, steps;
  float weights[kBatchLanes];
  int counts[kBatchLanes];
  int most = 0;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Stroke stroke = strokes.at(lane);
    const Dots dots = dots_of(stroke, scale_);
    places.put(lane, dots.first);
    steps.put(lane, dots.step);
    weights[lane] = dots.area * static_cast<float>(static_cast<int>(stroke.color >> 24));
    counts[lane] = stroke.area == 0 ? 0 : dots.count;
    most = counts[lane] > most ? counts[lane] : most;
  }
  for (int number = 0; number < most; ++number) {
    std::int32_t corners[kBatchLanes];
    std::uint32_t covers[kBatchLanes];
    for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
      const Dot dot = dot_at(places.at(lane), weights[lane], width, height);
      corners[lane] = dot.corner;
      covers[lane] = number < counts[lane] ? dot.covers : 0;
      places.put(lane, places.at(lane) + steps.at(lane));
    }
    std::uint32_t drawn[kBatchLanes];
    std::size_t count = 0;
    for (std::uint32_t lane = 0; lane < kBatchLanes; ++lane) {
      drawn[count] = lane;
      count += covers[lane] != 0 ? 1 : 0;
    }
    for (const std::uint32_t lane : std::span(drawn, count))
      add_dot(layer, width, {corners[lane], covers[lane]}, strokes.colors[lane]);
  }
}

void Specks::add_figures(const Figures& figures) {
  Rgba* const layer = pixels().data();
  for (std::size_t figure = 0; figure < figures.figures.size(); ++figure) {
    const Rgba color = figures.figures[figure].color;
    const auto opacity = static_cast<float>(color >> 24);
    coverage_.trace(figures, figure, scale_, width_, height_);
    coverage_.take([layer, width = width_, color, opacity](int row, int column, FourFloats covers) {
      paint_over(layer + static_cast<std::size_t>(row) * width + column, color, covers * opacity);
    });
  }
}

Image Specks::image() const {
  if (!frame_in_use_) return {};
  return {width_, height_, {frame_.data(), static_cast<std::size_t>(width_) * height_}};
}

}  // namespace volery::core
