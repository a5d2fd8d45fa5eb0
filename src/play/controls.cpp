#include "play/controls.hpp"

#include <algorithm>
#include <cmath>

#include "frame/camera.hpp"
#include "frame/round_numbers.hpp"
#include "math/functions.hpp"
#include "play/rule_editing.hpp"
#include "scene/keys.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

bool has_speed_range(const Scene& scene) {
  return find_key(Table::species, "max_speed", scene.model) != nullptr;
}

Setting view_setting(std::string_view name, float value) {
  const Range range = find_key(Table::view, name)->range;
  return {"view." + std::string(name),
          number_value(static_cast<float>(std::clamp<double>(value, range.low, range.high)))};
}

// view.camera_position, moved on its sphere around the pivot. It stops short of the poles, and
// sinks no farther than to the ground.
Point moved_around(const Scene& scene, const Point& pivot, float around, float up) {
  constexpr double kSteepest = 88.0 / 360;
  const Point arm = *scene.view.camera_position - pivot;
  const float radius = length(arm);
  const Point level{arm[0], arm[1], 0};
  const double pitch = turns_of(length(level), arm[2]);
  const double raised =
      std::clamp(pitch + up / 360.0, std::min(pitch, -kSteepest), std::max(pitch, kSteepest));
  const float ground = scene.world.origin[2] + scene.view.bird_size - pivot[2];
  const float height =
      std::max(radius * static_cast<float>(cos_sin_of_turns(raised).sin), std::min(ground, arm[2]));
  const float out = std::sqrt(std::max(radius * radius - height * height, 0.0F));
  return pivot + turned_about_z(unit_or(level, {0, -1, 0}) * out, around / 360.0) +
         Point{0, 0, height};
}

}  // namespace

std::optional<Range> slider_ends(const Scene& scene, const KeyDescription& key) {
  if (!key.slider) {
    if (key.unit == "degrees") return Range{-180, 180};
    const bool is_param = key.value && parse_address(key.key)->key.starts_with("params.");
    return is_param ? std::optional(slider_around(*key.value)) : std::nullopt;
  }
  constexpr double kUsualSide = 800;  // of the world that shared keys' sliders are made for
  const double side = std::min(scene.size()[0], scene.size()[1]);
  if (key.unit != "length" || key.slider->high <= 3 * side) return key.slider;
  const double high = round_number_from(key.slider->high * side / kUsualSide);
  return Range{key.slider->low > 0 ? high / 50 : 0, high};
}

std::string_view speed_key(const Scene& scene) {
  return has_speed_range(scene) ? "max_speed" : "speed";
}

float speed_of(const Scene& scene) {
  return has_speed_range(scene) ? scene.species[0].max_speed : scene.species[0].speed;
}

std::vector<Setting> speed_settings(const Scene& scene, const std::string& table, float speed) {
  std::vector<Setting> settings{{table + "." + std::string(speed_key(scene)), number_value(speed)}};
  if (find_key(Table::species, "min_speed", scene.model) != nullptr) {
    const Species& flock = scene.species[0];
    const double share = flock.max_speed > 0 ? double{flock.min_speed} / flock.max_speed : 0;
    settings.push_back({table + ".min_speed", number_value(static_cast<float>(share * speed))});
  }
  return settings;
}

Event speed_event(const Scene& scene, float speed) {
  Event event{.set = speed_settings(scene, "flock", speed)};
  // A standstill would lose the proportion.
  if (speed <= 0 || speed_of(scene) <= 0) return event;
  for (const Species& species : std::span(scene.species).subspan(1)) {
    if (species.chases.empty()) continue;
    for (const char* const key : {"speed", "min_speed", "max_speed"}) {
      const Address address{Table::species, species.name, key};
      const std::optional<Value> old = value_of(scene, address);
      if (!old) continue;
      const double scaled = *std::get_if<double>(&old->held) * speed / speed_of(scene);
      event.set.push_back({dotted(address), number_value(static_cast<float>(scaled))});
    }
  }
  return event;
}

Event camera_event(const Scene& scene, float around, float up, float zoom, const Point& target) {
  const View& view = scene.view;
  Event event;
  if (zoom != 1) event.set.push_back(view_setting("zoom", view.zoom * zoom));
  if (view.camera_position && scene.dimensions() == 3) {
    if (around == 0 && up == 0) return event;
    const Point moved = moved_around(scene, view.camera_target.value_or(target), around, up);
    event.set.push_back({"view.camera_position", point_value(moved, 3)});
    return event;
  }
  const float azimuth = view.azimuth + around;
  if (around != 0)
    event.set.push_back(view_setting("azimuth", azimuth - 360 * std::floor(azimuth / 360 + 0.5F)));
  if (up != 0) event.set.push_back(view_setting("elevation", view.elevation + up));
  return event;
}

}  // namespace volery::core
