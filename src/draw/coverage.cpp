#include "draw/coverage.hpp"

#include <utility>

namespace volery::core {
namespace {

// Unlike those of single floats, these take no branch in WebAssembly.
FourFloats lesser(FourFloats a, FourFloats b) { return b < a ? b : a; }
FourFloats greater(FourFloats a, FourFloats b) { return a < b ? b : a; }
FourFloats four_times(float number) { return FourFloats{number, number, number, number}; }

}  // namespace

void Coverage::trace(const Figures& figures, std::size_t figure, Pixel scale, int width,
                     int height) {
  const auto start_of = [&](std::size_t contour) {
    return contour == 0 ? 0 : figures.contour_ends[contour - 1];
  };
  const std::size_t first_contour = figure == 0 ? 0 : figures.figures[figure - 1].contours_end;
  const std::size_t end_contour = figures.figures[figure].contours_end;
  const float half_width = figures.figures[figure].line_width * scale.x / 2;

  const Pixel all{static_cast<float>(width), static_cast<float>(height)};
  FourFloats least{all.x + half_width, all.y + half_width, half_width,
                   half_width};  // of x, y, -x and -y
  for (std::size_t index = start_of(first_contour); index < start_of(end_contour); ++index) {
    const Pixel at{figures.points[index].x * scale.x, figures.points[index].y * scale.y};
    if (!std::isfinite(at.x + at.y)) return;
    least = lesser(least, FourFloats{at.x, at.y, -at.x, -at.y});
  }
  const Pixel low{least[0] - half_width, least[1] - half_width};
  const Pixel high{half_width - least[2], half_width - least[3]};
  left_ = static_cast<int>(std::max(low.x, 0.0F));
  top_ = static_cast<int>(std::max(low.y, 0.0F));
  columns_ = static_cast<int>(std::min(high.x + 1, all.x)) - left_;
  const int rows = static_cast<int>(std::min(high.y + 1, all.y)) - top_;
  if (columns_ <= 0 || rows <= 0) return;
  spans_.assign(rows, {columns_, 0});
  changes_.resize(std::max(changes_.size(), rows * stride()));

  const auto in_box = [&](std::size_t index) {
    return Pixel{figures.points[index].x * scale.x - static_cast<float>(left_),
                 figures.points[index].y * scale.y - static_cast<float>(top_)};
  };
  for (std::size_t contour = first_contour; contour < end_contour; ++contour) {
    const std::size_t first = start_of(contour);
    const std::size_t end = start_of(contour + 1);
    for (std::size_t index = first; index < end; ++index) {
      if (half_width == 0) {
        add_edge(in_box(index == first ? end - 1 : index - 1), in_box(index));
      } else if (index > first) {
        add_line(in_box(index - 1), in_box(index), half_width);
      }
    }
  }
}

void Coverage::add_line(Pixel from, Pixel to, float half_width) {
  const Pixel along = (to - from) * (half_width / std::max(length(to - from), 1e-6F));
  const Pixel across{-along.y, along.x};
  add_edge(from + across, to + across);
  add_edge(to + across, to - across);
  add_edge(to - across, from - across);
  add_edge(from - across, from + across);
}

void Coverage::add_edge(Pixel from, Pixel to) {
  const float sign = from.y < to.y ? 1 : -1;
  if (sign < 0) std::swap(from, to);
  const float bottom = std::min(to.y, static_cast<float>(spans_.size()));
  float y = std::max(from.y, 0.0F);
  if (y >= bottom) return;
  const float slope = (to.x - from.x) / std::max(to.y - from.y, 1e-12F);
  const auto x_at = [&](float height) {
    return std::clamp(from.x + (height - from.y) * slope, 0.0F, static_cast<float>(columns_));
  };
  float x = x_at(y);
  for (auto row = static_cast<int>(y); y < bottom; ++row) {
    const float next_y = lesser(four_times(static_cast<float>(row + 1)), four_times(bottom))[0];
    const float next_x = x_at(next_y);
    add_within_row(row, x, next_x, sign * (next_y - y));
    x = next_x;
    y = next_y;
  }
}

// Four columns at a time, which is nearly always enough.
void Coverage::add_within_row(int row, float from, float to, float height) {
  float* const changes = &changes_[row * stride()];
  const FourFloats left = lesser(four_times(from), four_times(to));
  // An upright edge is given a little width, to divide by.
  const FourFloats right =
      greater(greater(four_times(from), four_times(to)), left * 1.000001F + 1e-4F);
  const auto first = static_cast<int>(left[0]);
  const int end = static_cast<int>(right[0]) + 2;
  spans_[row] = {std::min(spans_[row].first, first), std::max(spans_[row].end, end)};
  const FourFloats steepness = height / (right - left);
  FourFloats before{};
  for (int column = first; column < end; column += 4) {
    const FourFloats side = static_cast<float>(column) + FourFloats{0, 1, 2, 3};
    const FourFloats enters = lesser(greater(left, side), right);
    const FourFloats leaves = lesser(side + 1, right);
    const FourFloats part = steepness * (leaves - enters);
    const FourFloats uncovered = part * ((enters + leaves) * 0.5F - side);
    FourFloats sums;
    std::memcpy(&sums, changes + column, sizeof sums);
    sums += part - uncovered + __builtin_shufflevector(before, uncovered, 3, 4, 5, 6);
    std::memcpy(changes + column, &sums, sizeof sums);
    before = uncovered;
  }
}

}  // namespace volery::core
