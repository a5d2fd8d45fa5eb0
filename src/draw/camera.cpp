#include "draw/camera.hpp"

#include <algorithm>

#include "math/functions.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

constexpr double kSecondsPerOrbit = 90;
// A flat flock is seen a little from the side, so that wings show their rise and fall.
constexpr float kFlatTilt = 0.42F;

const Field* roost_of(const Scene& scene) {
  const auto roost = std::ranges::find(scene.fields, FieldKind::roost, &Field::kind);
  return roost == scene.fields.end() ? nullptr : &*roost;
}

// With nothing to hold the birds, the camera travels with them.
bool travels(const Scene& scene) {
  return scene.world.edges == Edges::open && roost_of(scene) == nullptr &&
         scene.view.camera != CameraMove::stand;
}

// What the camera keeps its distance from.
Point anchor_of(const Scene& scene, const Point& flock) {
  if (travels(scene)) return flock;
  const Field* const roost = scene.world.edges == Edges::open ? roost_of(scene) : nullptr;
  return roost != nullptr ? roost->position : scene.size() * 0.5F;
}

}  // namespace

Camera::Camera(const Scene& scene, const Screen& screen, const Point& flock, double seconds)
    : flat_(scene.dimensions() == 2), center_{screen.right() / 2, screen.bottom() / 2} {
  if (travels(scene)) companion_ = flock;
  if (flat_) {
    look_down_on(scene, screen, flock);
  } else {
    look_across(scene, screen, flock, seconds);
  }
}

void Camera::look_down_on(const Scene& scene, const Screen& screen, const Point& flock) {
  const Point size = scene.size();
  eye_ = anchor_of(scene, flock);
  right_ = {1, 0, 0};
  down_ = {0, 1, -kFlatTilt};
  focal_ = std::min(screen.right() / size[0], screen.bottom() / size[1]);
}

void Camera::look_across(const Scene& scene, const Screen& screen, const Point& flock,
                         double seconds) {
  const View& view = scene.view;
  const bool open = scene.world.edges == Edges::open;
  const Point anchor = anchor_of(scene, flock);
  const float stage = std::ranges::max(scene.size());
  const float distance = stage * (open ? 1.15F : 2.3F);
  const double orbits = seconds / (kSecondsPerOrbit * time_scale_of(scene.model));
  const CosSin around =
      cos_sin_of_turns(view.azimuth / 360.0 + (view.camera == CameraMove::orbit ? orbits : 0));
  const CosSin above = cos_sin_of_turns(view.elevation / 360.0);
  const auto out = static_cast<float>(distance * above.cos);
  // Its ground travels too, or a flock that climbs would leave it behind.
  const float ground =
      (travels(scene) ? anchor[2] - scene.size()[2] / 2 : std::min(0.0F, anchor[2])) + stage / 100;
  eye_ = {anchor[0] + out * static_cast<float>(around.sin),
          anchor[1] - out * static_cast<float>(around.cos),
          ground + (distance + anchor[2] - ground) * static_cast<float>(above.sin)};

  const Point target = open && view.camera != CameraMove::stand ? flock : anchor;
  distance_ = std::max(length(target - eye_), stage / 100);
  forward_ = unit_or(target - eye_, {0, 1, 0});
  right_ = unit_or(cross(forward_, {0, 0, 1}), {1, 0, 0});
  down_ = cross(forward_, right_);
  focal_ = view.zoom * std::min(1.7F * screen.right(), 1.8F * screen.bottom());
  nearest_ = distance / 50;
  horizon_ = center_.y + focal_ * forward_[2] / std::max(-down_[2], 0.01F);
  // From the ground, a low flock would fill the picture's lower half with land.
  const float lift = std::clamp(0.9F * screen.bottom() - horizon_, 0.0F, 0.2F * screen.bottom()) *
                     ease(15, 0, view.elevation);
  if (open) {
    center_.y += lift;
    horizon_ += lift;
  }
  bearing_ = static_cast<float>(turns_of(right_[0], -right_[1]));
}

Point Camera::unproject(Pixel pixel, float scale) const {
  const Pixel offset = (pixel - center_) * (1 / scale);
  if (flat_) return {eye_[0] + offset.x, eye_[1] + offset.y, 0};
  return eye_ + forward_ * (focal_ / scale) + right_ * offset.x + down_ * offset.y;
}

}  // namespace volery::core
