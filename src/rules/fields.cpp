#include "rules/fields.hpp"

#include <algorithm>
#include <cmath>

#include "math/functions.hpp"
#include "math/random.hpp"

namespace volery::core {
namespace {

// Two slow swings on each axis, whose periods never fall in step. It strays by `drift` along the
// world's longest side, and along the others in proportion.
Point drifted(const Field& roost, const Scene& scene, std::int64_t step) {
  constexpr double kRates[3][2] = {{1.0, 2.618}, {1.382, 3.303}, {2.236, 4.123}};
  std::uint64_t name = 0;
  for (const char letter : roost.name) name = combine(name, static_cast<unsigned char>(letter));
  Draws phases(random_key(scene.seed, Purpose::drift), name);
  const double rounds = static_cast<double>(step) * scene.dt / roost.drift_time;
  Point center = roost.position;
  for (int axis = 0; axis < scene.dimensions(); ++axis) {
    const double slow = cos_sin_of_turns(rounds * kRates[axis][0] + phases.uniform()).sin;
    const double fast = cos_sin_of_turns(rounds * kRates[axis][1] + phases.uniform()).sin;
    const double room = scene.world.size[axis] / std::ranges::max(scene.world.size);
    center[axis] += static_cast<float>(roost.drift * room * (0.7 * slow + 0.3 * fast));
  }
  return center;
}

Box reach_of(const Field& field, const Arena& arena) {
  const bool everywhere = field.kind == FieldKind::roost || field.kind == FieldKind::path ||
                          (field.kind == FieldKind::wind && field.radius == 0);
  if (everywhere) return BoxList::kEverywhere;
  return box_around(arena.home_of(field.position), {}, field.radius);
}

Point unit_of(const Point& direction) {
  double squared = 0;
  for (const double along : direction) squared += along * along;
  Point unit{};
  for (int axis = 0; axis < 3 && squared > 0; ++axis)
    unit[axis] = static_cast<float>(direction[axis] / std::sqrt(squared));
  return unit;
}

// Where a roost has drifted to, and what is left of a gust, after so many steps.
FieldNow field_at_step(const Field& field, const Scene& scene, std::int64_t step) {
  if (field.kind == FieldKind::roost && field.drift > 0)
    return {drifted(field, scene, step), field.strength};
  if (field.kind != FieldKind::gust) return {field.position, field.strength};
  const double spent = static_cast<double>(step - field.start_step) * scene.dt / field.duration;
  const double left = spent >= 0 && spent < 1 ? 1 - spent : 0;
  return {field.position, static_cast<float>(field.strength * left * left)};
}

}  // namespace

bool Fields::build(const Scene& scene, const Arena& arena) {
  placed_.clear();
  std::vector<Box> boxes;
  for (const Field& field : scene.fields) {
    placed_.push_back(
        {{},
         field.species.empty() ? ~std::uint64_t{0} : scene.species_bits(field.species),
         unit_of(field.direction)});
    boxes.push_back(reach_of(field, arena));
  }
  return list_.build(boxes);
}

void Fields::advance(const Scene& scene, const Arena& arena, std::int64_t step) {
  for (std::size_t index = 0; index < placed_.size(); ++index) {
    FieldNow& now = placed_[index].now;
    now = field_at_step(scene.fields[index], scene, step);
    now.center = arena.home_of(now.center);
  }
}

}  // namespace volery::core
