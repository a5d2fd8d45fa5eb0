// The fields that follow a mouse or a finger.
#pragma once

#include <cstdint>
#include <optional>

#include "draw/picking.hpp"
#include "scene/script.hpp"

namespace volery::core {

// A place under the pointer, and the screen's measures there in the world's units.
struct Aim {
  Point position;
  float css_pixel;
  float shorter_side;
};

Aim aim_at(const Spot& spot, const Screen& screen);

enum class Touch : std::uint8_t { none, scare, attract };

// Brings fields.pointer into line with the pointer. None if it is already.
std::optional<Event> touch_event(const Scene& scene, Touch touch, const Aim& aim);

void hide_pointer_ring(const Scene& scene, Frame& frame);

// Whether touch_event() or gust_event() made it.
bool is_pointer_field(const Field& field);

// A gust that bursts at this step. It takes the name of the oldest of a few, so they never pile up.
Event gust_event(const Scene& scene, std::int64_t step, const Aim& aim);

}  // namespace volery::core
