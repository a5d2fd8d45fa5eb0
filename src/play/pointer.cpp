#include "play/pointer.hpp"

#include <algorithm>
#include <string>

#include "play/fitting.hpp"
#include "play/tables.hpp"
#include "scene/draft.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr float kScarePixels = 110;
constexpr float kScareStrength = 16;  // at a field's default, a tight flock circles within the ring
constexpr float kGustPixels = 260;
// Of the screen's shorter side.
constexpr float kLargestScare = 0.2F;
constexpr float kLargestGust = 0.45F;
constexpr float kAttractReach = 0.8F;
constexpr int kGusts = 4;
constexpr float kGustSeconds = 0.6F;

// Replaces any field of that name.
Event new_field(const Scene& scene, const std::string& name, std::string_view kind,
                const Point& position, float radius) {
  const std::string table = "fields." + name;
  Event event{.set = {{table + ".kind", text_value(kind)},
                      {table + ".position", point_value(position, scene.dimensions())},
                      {table + ".radius", number_value(radius)}}};
  if (find_named(scene.fields, name) != nullptr) event.remove = {table};
  return event;
}

float radius_of(Touch touch, const Scene& scene, const Aim& aim) {
  if (touch == Touch::attract) return kAttractReach * aim.shorter_side;
  const float radius = kScarePixels * aim.css_pixel;
  // A world that is measured in pixels has the ring of 110 on every screen.
  const bool in_pixels = scene.view.fit == Fit::pixels && scene.dimensions() == 2;
  if (in_pixels && scene.bird_count() <= kRoomyCount) return kScarePixels;
  return std::min(radius, kLargestScare * aim.shorter_side);
}

}  // namespace

Aim aim_at(const Spot& spot, const Screen& screen) {
  return {spot.position, screen.pixel_ratio / spot.pixels_per_unit,
          std::min(screen.right(), screen.bottom()) / spot.pixels_per_unit};
}

std::optional<Event> touch_event(const Scene& scene, Touch touch, const Aim& aim) {
  const Field* const field = find_named(scene.fields, "pointer");
  if (touch == Touch::none) {
    if (field == nullptr) return std::nullopt;
    return Event{.remove = {"fields.pointer"}};
  }
  const bool scares = touch == Touch::scare;
  const float radius = radius_of(touch, scene, aim);
  const std::string_view kind = scares ? "repel" : "attract";
  if (field == nullptr || name_of(Table::fields, field->kind) != kind) {
    Event event = new_field(scene, "pointer", kind, aim.position, radius);
    if (scares) event.set.push_back({"fields.pointer.strength", number_value(kScareStrength)});
    return event;
  }
  Event move;
  if (field->position != aim.position) {
    move.set.push_back({"fields.pointer.position", point_value(aim.position, scene.dimensions())});
  }
  if (field->radius != radius) move.set.push_back({"fields.pointer.radius", number_value(radius)});
  if (move.set.empty()) return std::nullopt;
  return move;
}

void hide_pointer_ring(const Scene& scene, Frame& frame) {
  const Field* const field = find_named(scene.fields, "pointer");
  std::erase_if(frame.fields, [&](const Outline& ring) {
    return field != nullptr && ring.center == field->position;
  });
}

bool is_pointer_field(const Field& field) {
  return field.name == "pointer" || is_numbered(field.name, "gust");
}

Event gust_event(const Scene& scene, std::int64_t step, const Aim& aim) {
  std::string oldest;
  double oldest_start = 0;
  for (int number = 1; number <= kGusts; ++number) {
    const std::string name = "gust_" + std::to_string(number);
    const std::optional<Value> burst = value_of(scene, {Table::fields, name, "start_step"});
    const double start = burst ? *std::get_if<double>(&burst->held)
                         : find_named(scene.fields, name) != nullptr ? 0
                                                                     : -1;
    if (!oldest.empty() && start >= oldest_start) continue;
    oldest = name;
    oldest_start = start;
  }
  const float radius = std::min(kGustPixels * aim.css_pixel, kLargestGust * aim.shorter_side);
  Event event = new_field(scene, oldest, "gust", aim.position, radius);
  event.set.push_back({"fields." + oldest + ".start_step", {static_cast<double>(step)}});
  event.set.push_back(
      {"fields." + oldest + ".duration", number_value(kGustSeconds * time_scale_of(scene.model))});
  return event;
}

}  // namespace volery::core
