#include "draw/plate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace volery::core {
namespace {

// Of the pixels that birds have crossed, this share has at most the usual weight.
constexpr double kUsualShare = 0.75;
// Its density, as in Beer's law, and the power of the weight with which densities grow. A few birds
// leave dark ribbons. A crowd must be lighter and have more contrast, or it would be one blot.
constexpr float kDensityOfFew = 2.2F;
constexpr float kDensityOfCrowd = 1.4F;
constexpr float kContrastOfFew = 0.75F;
constexpr float kContrastOfCrowd = 1.05F;

Color channels_of(Rgba color) {
  return {static_cast<float>(color & 255), static_cast<float>(color >> 8 & 255),
          static_cast<float>(color >> 16 & 255)};
}

float opacity_of(Rgba color) { return static_cast<float>(color >> 24) / 255; }

void lay_over(const Color& color, float opacity, Rgba& pixel) {
  const float below = opacity_of(pixel) * (1 - opacity);
  pixel = rgba(below > 0 ? mix(color, channels_of(pixel), below / (opacity + below)) : color,
               opacity + below);
}

}  // namespace

bool Plate::prepare(const Specks& layer) {
  const std::size_t runs = static_cast<std::size_t>(layer.width()) * layer.height() / kRun + 1;
  touched_.clear();
  if (!cells_.reserve(runs * kRun)) return false;
  touched_.resize(runs);
  width_ = layer.width();
  height_ = layer.height();
  scale_ = layer.scale();
  return true;
}

std::span<Plate::Cell> Plate::touch(int row, int column, std::size_t count) {
  const std::size_t first = static_cast<std::size_t>(row) * width_ + column;
  for (std::size_t run = first / kRun; run * kRun < first + count; ++run) {
    if (touched_[run] != 0) continue;
    touched_[run] = 1;
    std::fill_n(&cells_[run * kRun], kRun, Cell{});
  }
  return {&cells_[first], count};
}

inline void Plate::cover(Cell& cell, float share, const Color& color, float weight) const {
  const std::uint32_t hidden = cell.hidden - moment_ < 256 ? cell.hidden - moment_ : 0;
  const float shown = share * static_cast<float>(static_cast<int>(255 - hidden));
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround() is a call.
  cell.hidden = moment_ + hidden + static_cast<int>(shown + 0.5F);
  const float added = shown * (weight * (1.0F / 255));
  cell.color = cell.color + color * added;
  cell.weight += added;
}

void Plate::add(const Figures& figures, std::span<const Stroke> strokes, float weight) {
  moment_ += 256;
  for (std::size_t figure = figures.figures.size(); figure-- > 0;) {
    const Color color = channels_of(figures.figures[figure].color);
    const float opacity = opacity_of(figures.figures[figure].color);
    coverage_.trace(figures, figure, scale_, width_, height_);
    coverage_.take([&](int row, int column, FourFloats covers) {
      const std::span<Cell> cells = touch(row, column, std::min(4, width_ - column));
      for (std::size_t index = 0; index < cells.size(); ++index) {
        if (covers[index] > 1e-3F) cover(cells[index], covers[index] * opacity, color, weight);
      }
    });
  }
  for (const Stroke& stroke : strokes) add_stroke(stroke, weight);
}

void Plate::add_stroke(const Stroke& stroke, float weight) {
  const Color color = channels_of(stroke.color);
  const Dots dots = dots_of(stroke, scale_);
  const float share = dots.area * opacity_of(stroke.color);
  Pixel at = dots.first;
  for (int dot = 0; dot < dots.count; ++dot, at = at + dots.step) {
    if (!(at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(width_ - 1) &&
          at.y < static_cast<float>(height_ - 1)))
      continue;
    const Pixel part{at.x - std::floor(at.x), at.y - std::floor(at.y)};
    for (const int down : {0, 1}) {
      const std::span<Cell> cells = touch(static_cast<int>(at.y) + down, static_cast<int>(at.x), 2);
      const float in_row = share * (down == 0 ? 1 - part.y : part.y);
      cover(cells[0], std::min(in_row * (1 - part.x), 1.0F), color, weight);
      cover(cells[1], std::min(in_row * part.x, 1.0F), color, weight);
    }
  }
}

template <class Visit>
void Plate::for_each_covered(Visit visit) const {
  for (std::size_t run = 0; run < touched_.size(); ++run) {
    if (touched_[run] == 0) continue;
    for (std::size_t pixel = run * kRun; pixel < (run + 1) * kRun; ++pixel) {
      if (cells_[pixel].weight > 1e-20F) visit(pixel, cells_[pixel]);
    }
  }
}

void Plate::develop(float opaque, std::span<Rgba> layer) const {
  for_each_covered([&](std::size_t pixel, const Cell& cell) {
    lay_over(cell.color * (1 / cell.weight), std::min(cell.weight / opaque, 1.0F), layer[pixel]);
  });
}

float Plate::usual_weight() const {
  // A float's leading bits are nearly its logarithm, here in 16 parts to a doubling.
  constexpr int kDroppedBits = 19;
  std::vector<std::uint32_t> counts(1U << (31 - kDroppedBits));
  double left = 0;
  for_each_covered([&](std::size_t /*pixel*/, const Cell& cell) {
    ++counts[std::bit_cast<std::uint32_t>(cell.weight) >> kDroppedBits];
    left += kUsualShare;
  });
  std::uint32_t bin = 0;
  while (left > 0) left -= counts[bin++];
  return std::bit_cast<float>(bin << kDroppedBits);
}

void Plate::develop_paths(float opaque, float birds, std::span<Rgba> layer) const {
  const float usual = usual_weight();
  const float crowding = ease(4, 17, std::sqrt(birds));
  const float usual_density = mix(kDensityOfFew, kDensityOfCrowd, crowding);
  const float contrast = mix(kContrastOfFew, kContrastOfCrowd, crowding);
  for_each_covered([&](std::size_t pixel, const Cell& cell) {
    const float density = usual_density * std::pow(cell.weight / usual, contrast);
    const float opacity = std::max(1 - std::exp(-density), std::min(cell.weight / opaque, 1.0F));
    lay_over(cell.color * (1 / cell.weight), opacity, layer[pixel]);
  });
}

}  // namespace volery::core
