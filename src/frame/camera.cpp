#include "frame/camera.hpp"

#include <algorithm>

#include "frame/scene_traits.hpp"
#include "math/functions.hpp"
#include "rules/fields.hpp"
#include "rules/figure_fit.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

constexpr double kSecondsPerOrbit = 90;
constexpr float kSmoothingSeconds = 0.55F;  // the time constant of each filter
// A flat flock is seen a little from the side, so that wings show their rise and fall.
constexpr float kFlatTilt = 0.42F;
// A camera placed by hand sees birds as near as so many of their lengths.
constexpr float kNearestBird = 1.5F;

Point between(const Point& from, const Point& to, float share) {
  return share < 1 ? from + (to - from) * share : to;
}

double orbit_turns(const Shot& shot) {
  if (shot.scene.view.camera != CameraMove::orbit) return 0;
  return shot.seconds / (kSecondsPerOrbit * time_scale_of(shot.scene.model));
}

float usual_distance(const Scene& scene) {
  return std::ranges::max(scene.size()) * (scene.world.edges == Edges::open ? 1.15F : 2.3F);
}

// On a circle around the anchor, by azimuth and elevation.
Point eye_around(const Shot& shot, const Point& anchor, bool travels) {
  const Scene& scene = shot.scene;
  const float distance = usual_distance(scene);
  const CosSin around = cos_sin_of_turns(scene.view.azimuth / 360.0 + orbit_turns(shot));
  const CosSin above = cos_sin_of_turns(scene.view.elevation / 360.0);
  const auto out = static_cast<float>(distance * above.cos);
  // A traveling camera's ground level rises with the flock, which could otherwise climb away.
  const float ground =
      (travels ? anchor[2] - scene.size()[2] / 2 : std::min(scene.world.origin[2], anchor[2])) +
      std::ranges::max(scene.size()) / 100;
  return {anchor[0] + out * static_cast<float>(around.sin),
          anchor[1] - out * static_cast<float>(around.cos),
          ground + (distance + anchor[2] - ground) * static_cast<float>(above.sin)};
}

// Moves the camera to view.camera_position, from which an orbit goes around the pivot.
void place_by_hand(const Shot& shot, const Point& pivot, Camera& camera) {
  const View& view = shot.scene.view;
  const float share = shot.shares.position;
  Point eye = *view.camera_position;
  if (const double turns = orbit_turns(shot); turns != 0)
    eye = pivot + turned_about_z(eye - pivot, turns);
  camera.eye = between(camera.eye, eye, share);
  const float height = std::max(eye[2] - shot.scene.world.origin[2], 0.0F);
  const auto elevation = static_cast<float>(360 * turns_of(length(pivot - eye), height));
  camera.elevation = mix(camera.elevation, elevation, share);
  const float nearest = std::min(camera.near_distance, kNearestBird * view.bird_size);
  camera.near_distance = mix(camera.near_distance, nearest, share);
}

// Widens the lens for a narrow picture, which would cut a word, or a flock that wheels over its
// roost before a camera that cannot follow it. One of 16 to 9 is never changed.
void take_in_fields(const Scene& scene, Camera& camera) {
  constexpr float kShareOfPicture = 0.86F;  // of a word
  const float widest = camera.focal.x * 9 / 16;
  const auto take_in = [&](float width, float share) {
    camera.focal.x = std::clamp(share * camera.target_distance / width, widest, camera.focal.x);
  };
  const Field* const home = home_field(scene);
  if (home != nullptr && home->radius > 0 && scene.view.camera == CameraMove::stand &&
      scene.view.camera_target)
    take_in(2 * home->radius, 1);
  for (const Field& field : scene.fields) {
    if (!kind_of(field).is_figure) continue;
    const float width = field.own.as<FigureBox>().size.value_or(scene.size() * 0.6F)[0];
    if (width == 0) continue;
    camera.fits_figure = true;
    take_in(width, kShareOfPicture);
  }
}

void place_in_space(const Shot& shot, Point anchor, Camera& camera) {
  const View& view = shot.scene.view;
  camera.eye = eye_around(shot, anchor, camera.travels_with.has_value());
  camera.elevation = view.elevation;
  camera.near_distance = usual_distance(shot.scene) / 50;
  if (view.camera_target) {
    const float share = shot.shares.target;
    camera.eye = between(camera.eye, eye_around(shot, *view.camera_target, false), share);
    anchor = between(anchor, *view.camera_target, share);
  }
  if (view.camera_position) place_by_hand(shot, anchor, camera);
  if (view.lens) {
    const CosSin half = cos_sin_of_turns(*view.lens / 720.0);
    const auto focal = static_cast<float>(half.cos / (2 * half.sin));
    camera.focal = camera.focal + (Point2{focal, focal} - camera.focal) * shot.shares.lens;
  }

  const Point line = camera.target - camera.eye;
  camera.target_distance = std::max(length(line), std::ranges::max(shot.scene.size()) / 100);
  camera.forward = unit_or(line, {0, 1, 0});
  camera.right = unit_or(cross(camera.forward, {0, 0, 1}), {1, 0, 0});
  camera.down = cross(camera.forward, camera.right);
  if (view.fit == Fit::area) take_in_fields(shot.scene, camera);
}

}  // namespace

std::optional<Point> given_target(const Scene& scene) {
  const View& view = scene.view;
  return view.camera_target || scene.dimensions() == 3 ? view.camera_target : view.camera_position;
}

Point turned_about_z(const Point& vector, double turns) {
  const auto [cos, sin] = cos_sin_of_turns(turns);
  return {static_cast<float>(vector[0] * cos - vector[1] * sin),
          static_cast<float>(vector[0] * sin + vector[1] * cos), vector[2]};
}

Camera camera_of(const Shot& shot, const Point& offset) {
  const Scene& scene = shot.scene;
  const bool open = scene.world.edges == Edges::open;
  const bool flat = scene.dimensions() == 2;
  const std::optional<Point> home = open ? flock_home(scene) : std::nullopt;
  Camera camera;
  const bool follows = open && scene.view.camera != CameraMove::stand;
  if (follows && !home) camera.travels_with = shot.flock + offset;
  const Point anchor = camera.travels_with.value_or(home.value_or(scene.middle()));
  camera.target = flat ? camera.travels_with.value_or(anchor + offset)
                       : (follows ? shot.flock : anchor) + offset;
  if (const std::optional<Point> target = given_target(scene)) {
    const float share = scene.view.camera_target ? shot.shares.target : shot.shares.position;
    camera.target = between(camera.target, *target, share);
    camera.own_aim = 1 - share;
  }
  if (flat) {
    camera.eye = camera.target;
    camera.down[2] = -kFlatTilt;
  } else {
    place_in_space(shot, anchor, camera);
  }
  if (camera.own_aim == 0 || (scene.view.camera_position && shot.shares.position == 1))
    camera.travels_with.reset();
  return camera;
}

void SmoothedPoint::shift(const Point& by) {
  first_ = first_ + by;
  second_ = second_ + by;
}

void SmoothedPoint::approach(const Point& goal, float dt) {
  const float share = dt / (kSmoothingSeconds + dt);
  previous_ = second_;
  first_ = first_ + (goal - first_) * share;
  second_ = second_ + (first_ - second_) * share;
}

}  // namespace volery::core
