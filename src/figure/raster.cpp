#include "figure/raster.hpp"
#include "base/sort.hpp"

#include <algorithm>
#include <cmath>

namespace volery::core {
namespace {

constexpr double kMostCells = 600'000;
constexpr std::int32_t kFarAway = 1 << 29;

using Exact = std::array<double, 3>;

struct Extent {
  Exact low{1e30, 1e30, 1e30}, high{-1e30, -1e30, -1e30};

  void add(const Point& point) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min<double>(low[axis], point[axis]);
      high[axis] = std::max<double>(high[axis], point[axis]);
    }
  }
  double side(int axis) const { return high[axis] - low[axis]; }
};

// Where a raster lies among the figure's own coordinates.
class Sheet {
 public:
  // It reaches `margin` beyond the extent, in cells of at least `finest`.
  Sheet(const Extent& extent, const std::array<int, 3>& axes, double margin, double finest)
      : extent_(extent), axes_(axes), margin_(margin), cell_(finest) {
    while (static_cast<double>(cells(0)) * cells(1) * cells(2) > kMostCells) cell_ *= 1.05;
  }

  double cell() const { return cell_; }

  Raster blank() const {
    Raster raster{{cells(0), cells(1), cells(2)}, axes_, {}};
    raster.filled.resize(raster.layer_size() * raster.cells[2]);
    return raster;
  }

  // In cells, whose centers have whole coordinates.
  Exact place_of(const Point& point) const {
    Exact place{};
    for (int axis = 0; axis < 3; ++axis) {
      const int own = axes_[axis];
      place[axis] = (point[own] - (extent_.low[own] + extent_.high[own]) / 2) / cell_ +
                    (cells(axis) - 1) / 2.0;
    }
    return place;
  }

 private:
  int cells(int axis) const {
    constexpr int kRim = 5;
    const double side = extent_.side(axes_[axis]);
    if (axis == 2 && side < cell_) return 1;
    return static_cast<int>((side + 2 * margin_) / cell_) + 2 * kRim;
  }

  Extent extent_;
  std::array<int, 3> axes_;
  double margin_, cell_;
};

int nearest_cell(double place) { return static_cast<int>(std::floor(place + 0.5)); }

void fill_disc(Raster& raster, const Exact& center, double radius) {
  for (int y = nearest_cell(center[1] - radius); y <= nearest_cell(center[1] + radius); ++y) {
    for (int x = nearest_cell(center[0] - radius); x <= nearest_cell(center[0] + radius); ++x) {
      if ((x - center[0]) * (x - center[0]) + (y - center[1]) * (y - center[1]) <= radius * radius)
        raster.filled[raster.index(x, y)] = 1;
    }
  }
}

// Layers are level, unless the figure is much thinner along another axis.
std::array<int, 3> axes_for(const Extent& extent) {
  constexpr double kThin = 0.4;
  const auto is_thin = [&](int axis) {
    return extent.side(axis) <= kThin * std::min(extent.side(1 - axis), extent.side(2));
  };
  if (is_thin(1)) return {0, 2, 1};
  if (is_thin(0)) return {1, 2, 0};
  return {0, 1, 2};
}

// The median distance from a point to its eighth nearest. Among points that are strewn at random,
// only one place in 2,000 is farther than that from all.
double reach_of(std::span<const Point> points) {
  constexpr std::size_t kProbes = 63;
  constexpr double kNone = 1e60;
  std::vector<double> reaches;
  for (std::size_t probe = 0; probe < kProbes; ++probe) {
    const Point& from = points[(2 * probe + 1) * points.size() / (2 * kProbes)];
    std::array<double, 8> nearest{};
    nearest.fill(kNone);
    for (const Point& other : points) {
      double squared = 0;
      for (int axis = 0; axis < 3; ++axis)
        squared += (double{other[axis]} - from[axis]) * (double{other[axis]} - from[axis]);
      if (squared == 0 || squared >= nearest.back()) continue;
      for (double& known : nearest) {
        if (squared < known) std::swap(squared, known);
      }
    }
    reaches.push_back(std::sqrt(nearest.back()));
  }
  sort_by(reaches);
  return reaches[kProbes / 2];
}

// One pass of the distance transform of Meijster, Roerdink and Hesselink (2000): the lowest of the
// parabolas that stand on a line's cells.
class Envelope {
 public:
  void lower(std::int32_t* line, std::size_t stride, int count) {
    parabolas_.clear();
    for (int at = 0; at < count; ++at) {
      if (line[at * stride] < kFarAway) add({at, line[at * stride], 0}, count);
    }
    for (int at = count - 1; at >= 0 && !parabolas_.empty(); --at) {
      line[at * stride] = static_cast<std::int32_t>(
          std::min<std::int64_t>(parabolas_.back().height_at(at), kFarAway));
      if (at == parabolas_.back().lowest_from) parabolas_.pop_back();
    }
  }

 private:
  struct Parabola {
    std::int64_t foot, height, lowest_from;

    std::int64_t height_at(std::int64_t at) const { return (at - foot) * (at - foot) + height; }
  };

  void add(Parabola next, int count) {
    while (!parabolas_.empty()) {
      const Parabola& last = parabolas_.back();
      if (last.height_at(last.lowest_from) <= next.height_at(last.lowest_from)) {
        next.lowest_from =
            1 + (next.height_at(0) - last.height_at(0)) / (2 * (next.foot - last.foot));
        break;
      }
      parabolas_.pop_back();
    }
    if (next.lowest_from < count) parabolas_.push_back(next);
  }

  std::vector<Parabola> parabolas_;
};

}  // namespace

std::vector<std::int32_t> squared_distances(const Raster& raster, bool filled, int dimensions) {
  std::vector<std::int32_t> distances(raster.filled.size());
  std::ranges::transform(raster.filled, distances.begin(),
                         [&](std::uint8_t cell) { return (cell != 0) == filled ? 0 : kFarAway; });
  Envelope envelope;
  std::size_t stride = 1;
  for (int axis = 0; axis < dimensions && raster.cells[axis] > 1; ++axis) {
    const std::size_t block = stride * raster.cells[axis];
    for (std::size_t first = 0; first < distances.size(); first += block) {
      for (std::size_t line = first; line < first + stride; ++line)
        envelope.lower(&distances[line], stride, raster.cells[axis]);
    }
    stride = block;
  }
  return distances;
}

Raster raster_of_strokes(std::span<const Stroke> strokes, float pen_width) {
  constexpr double kCellsAcrossPen = 12;
  Extent extent;
  for (const Stroke& stroke : strokes) {
    for (const Point& at : stroke) extent.add({at[0], 0, at[1]});
  }
  const Sheet sheet(extent, {0, 2, 1}, pen_width / 2, pen_width / kCellsAcrossPen);
  Raster raster = sheet.blank();
  const double radius = std::max(pen_width / 2 / sheet.cell(), 1.0);
  for (const Stroke& stroke : strokes) {
    for (const Point& at : stroke) fill_disc(raster, sheet.place_of({at[0], 0, at[1]}), radius);
  }
  return raster;
}

// Each point swells until it has met its neighbors, and the whole then shrinks by nearly as much.
Raster raster_of_points(std::span<const Point> points) {
  constexpr double kCellsAcross = 400;
  constexpr double kLongestReach = 0.06;  // of the longest side; points farther apart stay dots
  constexpr double kKept = 0.25;          // of the reach
  Extent extent;
  for (const Point& point : points) extent.add(point);
  double longest = std::max({extent.side(0), extent.side(1), extent.side(2)});
  if (longest == 0) longest = 1;
  const double reach = std::min(reach_of(points), kLongestReach * longest);
  const Sheet sheet(extent, axes_for(extent), reach, longest / kCellsAcross);

  Raster raster = sheet.blank();
  for (const Point& point : points) {
    const Exact at = sheet.place_of(point);
    raster.filled[raster.index(nearest_cell(at[0]), nearest_cell(at[1]), nearest_cell(at[2]))] = 1;
  }
  const double swelling = std::max(reach / sheet.cell(), 2.0);
  const double shrinking = swelling - std::max(swelling * kKept, 0.9);
  for (const bool swells : {true, false}) {
    const double bound = swells ? swelling : shrinking;
    std::ranges::transform(
        squared_distances(raster, swells, 3), raster.filled.begin(),
        [&](std::int32_t squared) { return (squared <= bound * bound) == swells; });
  }
  return raster;
}

}  // namespace volery::core
