#include "figure/figure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/sort.hpp"
#include "figure/glyphs.hpp"
#include "figure/lettering.hpp"
#include "figure/raster.hpp"

namespace volery::core {
namespace {

// Lanes are a cell wide in a figure of up to so many cells, and wider in a larger one.
constexpr float kCellsInNarrowLanes = 40'000;
constexpr float kStride = 1.5F;          // lane widths
constexpr float kMostThickness = 0.05F;  // of the longest side
constexpr float kShortestLap = 1;        // thicknesses; in a shorter one a bird would only spin
constexpr float kOutermostDepth = 0.4F;  // a line one cell wide has a depth of 0.5

struct Lane {
  std::vector<Point> corners;
  float depth = 0;
  float length = 0;
  float middle = 0;  // along the first axis
};

float distance_between(const Point& a, const Point& b) {
  return std::sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

// Takes out the steps that the cells have left, and measures it.
Lane lane_through(std::vector<Point> corners, float depth) {
  const std::size_t count = corners.size();
  for (int pass = 0; pass < 3; ++pass) {
    const std::vector<Point> rough = corners;
    for (std::size_t index = 0; index < count; ++index) {
      for (int axis = 0; axis < 2; ++axis) {
        corners[index][axis] = (rough[(index + count - 1) % count][axis] + 2 * rough[index][axis] +
                                rough[(index + 1) % count][axis]) /
                               4;
      }
    }
  }
  Lane lane{std::move(corners), depth};
  for (std::size_t index = 0; index < count; ++index) {
    lane.length += distance_between(lane.corners[index], lane.corners[(index + 1) % count]);
    lane.middle += lane.corners[index][0] / static_cast<float>(count);
  }
  return lane;
}

// Finds the lines of equal depth in the layers of a raster.
class Contours {
 public:
  explicit Contours(const Raster& raster) : raster_(raster), traced_(raster.filled.size(), -1) {
    for (const std::int32_t squared : squared_distances(raster, false, 2))
      depths_.push_back(std::sqrt(static_cast<float>(squared)) - 0.5F);
  }

  // Each has the inside on its left.
  std::vector<Lane> lanes(float width) {
    std::vector<Lane> lanes;
    for (int layer = 0; layer < raster_.cells[2]; ++layer) {
      const auto depths =
          std::span(depths_).subspan(raster_.index(0, 0, layer), raster_.layer_size());
      const float deepest = std::ranges::max(depths);
      for (int level = 0;; ++level) {
        const float depth =
            level == 0 ? kOutermostDepth : (static_cast<float>(level) + 0.5F) * width;
        if (depth >= deepest) break;
        for (std::size_t cell = 1; cell < depths.size(); ++cell) {
          if (depths[cell] > depth && depths[cell - 1] <= depth)
            trace(layer, static_cast<int>(cell), depth, lanes);
        }
      }
    }
    return lanes;
  }

 private:
  // Walks along the sides that part deeper cells from the others, from the left side of this one.
  void trace(int layer, int start, float depth, std::vector<Lane>& lanes) {
    const float* const depths = &depths_[raster_.index(0, 0, layer)];
    float* const traced = &traced_[raster_.index(0, 0, layer)];
    if (traced[start] == depth) return;
    const int row = raster_.cells[0];
    std::vector<Point> corners;
    int cell = start;
    int out_x = -1;
    int out_y = 0;
    do {
      if (out_x == -1) traced[cell] = depth;
      const int outward = out_x + out_y * row;
      const int onward = -out_y + out_x * row;
      const float share = (depths[cell] - depth) / (depths[cell] - depths[cell + outward]);
      const int y = cell / row;
      corners.push_back({static_cast<float>(cell % row) + static_cast<float>(out_x) * share,
                         static_cast<float>(y) + static_cast<float>(out_y) * share,
                         static_cast<float>(layer)});
      if (depths[cell + onward + outward] > depth) {
        cell += onward + outward;
        out_x = std::exchange(out_y, -out_x);
      } else if (depths[cell + onward] > depth) {
        cell += onward;
      } else {
        out_x = -std::exchange(out_y, out_x);
      }
    } while (cell != start || out_x != -1);
    lanes.push_back(lane_through(std::move(corners), depth));
  }

  const Raster& raster_;
  std::vector<float> depths_;  // from the outline; below 0 outside
  std::vector<float> traced_;  // the depth of the last line that has passed a cell's left side
};

void add_waypoints(const Lane& lane, const Point& middle, float stride,
                   std::vector<Waypoint>& waypoints) {
  const float count = std::max(std::floor(lane.length / stride + 0.5F), 3.0F);
  const auto first = static_cast<float>(waypoints.size());
  const std::size_t corners = lane.corners.size();
  std::size_t corner = 0;
  float passed = 0;  // up to that corner
  for (int number = 0; number < static_cast<int>(count); ++number) {
    const float along = lane.length * static_cast<float>(number) / count;
    float side = 0;
    for (;; passed += side, ++corner) {
      side = distance_between(lane.corners[corner], lane.corners[(corner + 1) % corners]);
      if (passed + side >= along || corner + 1 == corners) break;
    }
    const float share = side > 0 ? (along - passed) / side : 0;
    Point at = lane.corners[corner];
    for (int axis = 0; axis < 3; ++axis)
      at[axis] += (lane.corners[(corner + 1) % corners][axis] - at[axis]) * share - middle[axis];
    waypoints.push_back({at, lane.depth, first, count});
  }
}

// Sets the figure's size, and returns its middle.
Point measure(const std::vector<Lane>& lanes, CookedFigure& figure) {
  Point low = lanes.front().corners.front();
  Point high = low;
  for (const Lane& lane : lanes) {
    for (const Point& corner : lane.corners) {
      for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], corner[axis]);
        high[axis] = std::max(high[axis], corner[axis]);
      }
    }
  }
  Point middle{};
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] = (low[axis] + high[axis]) / 2;
    figure.size[axis] = high[axis] - low[axis] + (axis < 2 ? figure.lane_width : 1);
  }
  if (low[2] == high[2]) figure.size[2] = 0;
  return middle;
}

// Of strokes that are all about so wide.
void add_spine(std::vector<Lane> lanes, const Point& middle, float stroke, CookedFigure& figure) {
  constexpr float kDepth = 0.36F;  // of that width
  float depth = kOutermostDepth;
  for (const Lane& lane : lanes) {
    if (lane.depth <= kDepth * stroke) depth = std::max(depth, lane.depth);
  }
  for (Lane& lane : lanes) {
    if (lane.depth != depth) continue;
    lane.depth = 0;  // no bird sways
    add_waypoints(lane, middle, figure.stride, figure.spine);
  }
}

CookedFigure figure_of(const Raster& raster, bool has_spine) {
  const auto area = static_cast<float>(std::ranges::count(raster.filled, 1));
  CookedFigure figure;
  figure.axes = raster.axes;
  figure.lane_width = std::max(std::sqrt(area / kCellsInNarrowLanes), 1.0F);
  figure.stride = kStride * figure.lane_width;
  std::vector<Lane> lanes = Contours(raster).lanes(figure.lane_width);
  const Point middle = measure(lanes, figure);

  float outline = 0;
  for (const Lane& lane : lanes) outline += lane.depth == kOutermostDepth ? lane.length : 0;
  const float stroke = 2 * area / std::max(outline, 1.0F);
  figure.thickness = std::min(stroke, kMostThickness * std::ranges::max(figure.size));

  // In this order, a bird moves only a little way when one word gives way to another.
  stable_sort_by(lanes, &Lane::middle);
  for (const Lane& lane : lanes) {
    if (lane.depth == kOutermostDepth || lane.length >= kShortestLap * figure.thickness)
      add_waypoints(lane, middle, figure.stride, figure.waypoints);
  }
  if (!has_spine) return figure;
  constexpr float kFewBirds = 6;  // in a square as wide as a stroke
  figure.few_birds = static_cast<std::int64_t>(kFewBirds * area / (stroke * stroke));
  add_spine(std::move(lanes), middle, stroke, figure);
  return figure;
}

}  // namespace

CookedFigure figure_of_text(std::string_view text) {
  return figure_of(raster_of_strokes(strokes_of_text(text), font::kPenWidth), true);
}

CookedFigure figure_of_points(std::span<const Point> points) {
  return figure_of(raster_of_points(points), false);
}

}  // namespace volery::core
