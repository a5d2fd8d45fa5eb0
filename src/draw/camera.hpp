// From the world to the screen: a flat map in 2D, a perspective in 3D.
#pragma once

#include <optional>

#include "draw/geometry.hpp"
#include "draw/screen.hpp"
#include "scene/scene.hpp"

namespace volery::core {

struct Projected {
  Pixel at;
  float scale;  // pixels to a unit of length there; 0 behind the camera
};

class Camera {
 public:
  Camera() = default;
  // `flock` is where the birds have lately been.
  Camera(const Scene& scene, const Screen& screen, const Point& flock, double seconds);

  bool flat() const { return flat_; }
  // Where it has the flock, if it travels with it.
  const std::optional<Point>& companion() const { return companion_; }

  Projected project(const Point& point) const {
    const Point from_eye = point - eye_;
    const float depth = flat_ ? 1 : dot(from_eye, forward_);
    const float scale = depth > nearest_ ? focal_ / depth : 0;
    return {center_ + turn(from_eye) * scale, scale};
  }

  // A short vector as it appears, at one pixel to a unit.
  Pixel turn(const Point& vector) const { return {dot(vector, right_), dot(vector, down_)}; }

  // The point that appears at this pixel with this scale.
  Point unproject(Pixel pixel, float scale) const;

  // Of what the camera looks at.
  float scale_at_target() const { return focal_ / distance_; }

  // 3D only: the horizon's height on the screen, and how the camera has turned, in turns.
  float horizon() const { return horizon_; }
  float bearing() const { return bearing_; }
  float focal_length() const { return focal_; }

 private:
  void look_down_on(const Scene& scene, const Screen& screen, const Point& flock);
  void look_across(const Scene& scene, const Screen& screen, const Point& flock, double seconds);

  bool flat_ = true;
  Pixel center_{};
  std::optional<Point> companion_;
  Point eye_{}, right_{}, down_{}, forward_{};
  float focal_ = 1;
  float distance_ = 1;
  float nearest_ = 0;
  float horizon_ = 0;
  float bearing_ = 0;
};

}  // namespace volery::core
