#include "play/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/functions.hpp"
#include "scene/change.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

Scaling scaling_of(const Scene& scene, std::string_view dotted_key) {
  return key_at(scene, *parse_address(dotted_key))->scaling;
}

double factor_of(Scaling scaling, const WorldScale& stretch, std::size_t axis) {
  switch (scaling) {
    case Scaling::place: return stretch.window[axis] * stretch.world;
    case Scaling::size: return stretch.world;
    case Scaling::flock_width: return stretch.roost;
    case Scaling::world_width: return stretch.window[0] * stretch.world;
    case Scaling::per_flock_width: return 1 / stretch.roost;
    default: return 1;
  }
}

Value scaled(Value value, Scaling scaling, const WorldScale& from, const WorldScale& to,
             std::size_t axis = 0) {
  if (const auto* number = std::get_if<double>(&value.held)) {
    const double ratio = factor_of(scaling, to, axis) / factor_of(scaling, from, axis);
    return number_value(static_cast<float>(*number * ratio));
  }
  if (const auto* array = std::get_if<Array>(&value.held)) {
    std::vector<float> numbers(array->numbers().begin(), array->numbers().end());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const std::size_t column = index % array->columns();
      const double ratio = factor_of(scaling, to, column) / factor_of(scaling, from, column);
      numbers[index] = static_cast<float>(numbers[index] * ratio);
    }
    return {Array(std::move(numbers), array->columns())};
  }
  Value::List& items = *std::get_if<Value::List>(&value.held);
  for (std::size_t index = 0; index < items.size(); ++index) {
    items[index] = scaled(std::move(items[index]), scaling, from, to, index);
  }
  return value;
}

}  // namespace

Fitting::Fitting(const Scene& written)
    : written_size_(written.size()),
      written_count_(static_cast<double>(std::max<std::int64_t>(written.bird_count(), 1))) {}

std::vector<Setting> Fitting::fit_to(const Scene& present, Window window) {
  if (present.dimensions() == 3) return {};
  WorldScale next = stretch_;
  const double across = window.width / written_size_[0];
  const double down = window.height / written_size_[1];
  if (present.view.fit == Fit::fixed) {
    next.window = {1, 1, 1};
  } else if (present.view.fit == Fit::pixels && present.world.density == 0) {
    next.window = {across, down, 1};
  } else {
    next.window = {std::sqrt(across / down), std::sqrt(down / across), 1};
  }
  return stretch_to(present, next);
}

std::vector<Setting> Fitting::grow_to(const Scene& present, std::int64_t count) {
  const std::int64_t others = present.bird_count() - present.species[0].count;
  const auto birds = static_cast<double>(std::max<std::int64_t>(count + others, 1));
  // A density scales the world by itself, so below the least count the density is thinned. The size
  // is scaled here too, which changes nothing.
  const bool dense = present.world.density > 0;
  const double least = dense ? std::min<double>(written_count_, kRoomyCount) : kRoomyCount;
  const double room = std::max(birds, least) / std::max(written_count_, least);
  WorldScale next = stretch_;
  next.world = present.dimensions() == 2 ? std::sqrt(room) : cube_root(room);
  next.roost = std::max(next.world, std::sqrt(birds / written_count_));
  if (stretch_.density == 1) full_density_ = present.world.density;
  next.density = dense ? std::min(birds / least, 1.0) : 1;
  const bool thins = dense && next.density != stretch_.density;
  std::vector<Setting> settings = stretch_to(present, next);
  if (thins) {
    settings.push_back(
        {"world.density", number_value(static_cast<float>(full_density_ * next.density))});
  }
  return settings;
}

std::vector<Setting> Fitting::stretch_to(const Scene& present, const WorldScale& next) {
  std::vector<Setting> changes;
  std::vector<Anchor> anchors;
  for (Setting& setting : settings_of(present)) {
    const Scaling scaling = scaling_of(present, setting.key);
    if (scaling == Scaling::none) continue;
    // Most keys are where they were the last time.
    auto known = anchors_.begin() + std::min(std::ssize(anchors), std::ssize(anchors_));
    if (known == anchors_.end() || known->key != setting.key) {
      known = std::ranges::find(anchors_, setting.key, &Anchor::key);
    }
    const bool untouched = known != anchors_.end() && known->fitted == setting.value;
    Anchor& anchor =
        anchors.emplace_back(untouched ? *known : Anchor{setting.key, setting.value, stretch_, {}});
    anchor.fitted = scaled(anchor.given, scaling, anchor.given_at, next);
    if (anchor.fitted != setting.value) changes.push_back({std::move(setting.key), anchor.fitted});
  }
  anchors_ = std::move(anchors);
  stretch_ = next;
  return changes;
}

}  // namespace volery::core
