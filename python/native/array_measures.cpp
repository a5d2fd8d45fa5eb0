#include "array_measures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "base/float_mode.hpp"
#include "base/limits.hpp"
#include "scene/change.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

bool is_known(std::span<const double> point) {
  return std::ranges::all_of(point, [](double number) { return std::isfinite(number); });
}

Status append(std::vector<float>& numbers, std::span<const double> point, const char* array,
              std::size_t row) {
  for (const double number : point) {
    if (std::abs(number) > kMaxLength) {
      return bad_input(std::string(array) + "[" + std::to_string(row) + "] holds " +
                       write_number(number) + "; the limit is " + write_number(kMaxLength));
    }
    numbers.push_back(static_cast<float>(number));
  }
  return {};
}

}  // namespace

Result<Measures> measure_arrays(int dimensions, std::span<const double> positions,
                                std::span<const double> velocities,
                                std::span<const Setting> settings) {
  const StandardFloatMode mode;
  const Result<Scene> scene = make_scene(settings);
  VOLERY_TRY(scene);
  BirdList birds;
  birds.dimensions = dimensions;
  const auto axes = static_cast<std::size_t>(dimensions);
  for (std::size_t row = 0; row < positions.size() / axes; ++row) {
    const auto position = positions.subspan(row * axes, axes);
    if (!is_known(position)) continue;
    VOLERY_TRY(append(birds.positions, position, "positions", row));
    if (!velocities.empty() && is_known(velocities.subspan(row * axes, axes))) {
      VOLERY_TRY(append(birds.velocities, velocities.subspan(row * axes, axes), "velocities", row));
    }
    birds.velocities.resize(birds.positions.size(), std::numeric_limits<float>::quiet_NaN());
  }
  return measure_birds(birds, measure_space_of(*scene));
}

}  // namespace volery::core
