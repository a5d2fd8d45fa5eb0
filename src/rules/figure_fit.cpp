#include "rules/figure_fit.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "figure/lettering.hpp"
#include "math/rotation.hpp"
#include "rules/fields.hpp"

namespace volery::core {
namespace {

// A figure's frame has z up and is seen from -y. In a 2D world it lies on the page, with y down.
Point laid_down(const Point& upright) { return {upright[0], -upright[2], 0}; }

CookedFigure cook_figure(const Field& field) {
  if (field.cloud.empty()) return figure_of_text(field.text);
  std::vector<Point> points(field.cloud.rows());
  for (std::size_t index = 0; index < points.size(); ++index) {
    const std::span<const float> row = field.cloud.row(index);
    points[index] = row.size() == 2 ? Point{row[0], 0, -row[1]} : Point{row[0], row[1], row[2]};
  }
  return figure_of_points(points);
}

std::int64_t birds_among(const Scene& scene, std::uint64_t species) {
  std::int64_t count = 0;
  for (std::size_t number = 0; number < scene.species.size(); ++number)
    count += (species >> number & 1) != 0 ? scene.species[number].count : 0;
  return count;
}

// In the figure's frame.
Point box_to_fit(const FigureBox& keys, const Scene& scene) {
  const float share = scene.dimensions() == 2 ? 0.8F : 0.6F;
  const Point world = scene.size();
  const Point box = keys.size.value_or(Point{world[0] * share, world[1] * share, world[2] * share});
  return scene.dimensions() == 2 ? Point{box[0], 0, box[1]} : box;
}

}  // namespace

std::optional<KeyFault> fault_of_figure(const Field& field, const Scene& scene) {
  if (std::ranges::count(scene.fields, field.kind, &Field::kind) > kMaxFigures)
    return KeyFault{"kind", "passes the limit of " + std::to_string(kMaxFigures) + " figures."};
  if (!field.cloud.empty() && !field.text.empty()) {
    return KeyFault{"text",
                    "is given along with a file or points, and a figure takes only one of them. "
                    "Set the text to \"\", or the points to []."};
  }
  if (auto why = fault_of_text(field.text)) return KeyFault{"text", std::move(*why)};
  if (!field.cloud.empty() || has_ink(field.text)) return std::nullopt;
  return KeyFault{"text",
                  "is blank; a figure needs text, points or a file. To let the birds go, set its "
                  "strength to 0."};
}

void FieldFigures::update(std::span<const Field* const> fields) {
  const auto is_same = [](const Cooked& cooked, const Field* field) {
    return cooked.is_of(*field);
  };
  if (std::ranges::equal(cooked_, fields, is_same)) return;
  std::vector<Cooked> next;
  waypoints_.clear();
  for (const Field* field : fields) {
    const auto known =
        std::ranges::find_if(cooked_, [&](const Cooked& cooked) { return cooked.is_of(*field); });
    if (known == cooked_.end()) ++cookings_;
    next.push_back({field->text, field->cloud,
                    known != cooked_.end() ? known->figure : cook_figure(*field),
                    waypoints_.size()});
    for (const auto* list : {&next.back().figure.waypoints, &next.back().figure.spine})
      waypoints_.insert(waypoints_.end(), list->begin(), list->end());
  }
  cooked_ = std::move(next);
}

void FieldFigures::fit(std::size_t number, const Field& field, const Scene& scene,
                       PlacedField& placed) const {
  const CookedFigure& figure = cooked_[number].figure;
  const bool is_sparse = birds_among(scene, placed.species) < figure.few_birds;
  placed.first_point = static_cast<std::uint32_t>(cooked_[number].first_waypoint +
                                                  (is_sparse ? figure.waypoints.size() : 0));
  placed.point_count =
      static_cast<std::uint32_t>((is_sparse ? figure.spine : figure.waypoints).size());

  const auto keys = field.own.as<FigureBox>();
  placed.center = keys.position.value_or(scene.middle());
  const Point box = box_to_fit(keys, scene);

  // A side of 0 presses the figure flat.
  float scale = kMaxLength;
  for (int axis = 0; axis < 3; ++axis) {
    const float side = box[figure.axes[axis]];
    if (side > 0 && figure.size[axis] > 0) scale = std::min(scale, side / figure.size[axis]);
  }
  constexpr float kSmallestCell = 1e-9F;  // a step divides by it
  scale = scale == kMaxLength ? kSmallestCell : std::max(scale, kSmallestCell);
  const Rotation rotation = Rotation::of_degrees(field.rotation);
  for (int axis = 0; axis < 3; ++axis) {
    Point cell{};
    cell[figure.axes[axis]] = box[figure.axes[axis]] > 0 ? scale : 0;
    placed.axes[axis] = rotation.apply(scene.dimensions() == 2 ? laid_down(cell) : cell);
  }
  const float layer_depth =
      figure.size[2] > 0 ? 1 : std::min(figure.thickness, box[figure.axes[2]] / scale);
  placed.own =
      OwnData(FigureFit{scale, figure.stride, figure.lane_width, figure.thickness, layer_depth});
}

}  // namespace volery::core
