#include "play/avoided_boxes.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "draw/projection.hpp"
#include "math/functions.hpp"
#include "play/tables.hpp"
#include "rules/solids.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kAvoidedStem = "avoid";
constexpr float kWingReach = 1.1F;  // from a bird's middle, in lengths of its body
constexpr double kAsideSeconds = 1.5;

// The depth within which nearly all of the flock flies.
float far_depth_of(const Frame& frame) {
  const Camera& camera = frame.camera;
  const std::vector<FrameBird>& birds = frame.flocks.front().birds;
  double sum = 0;
  double squares = 0;
  for (const FrameBird& bird : birds) {
    const double depth = dot(bird.position - camera.eye, camera.forward);
    sum += depth;
    squares += depth * depth;
  }
  const auto count = static_cast<double>(std::max<std::size_t>(birds.size(), 1));
  const double spread = std::sqrt(std::max(squares / count - sum * sum / (count * count), 0.0));
  return std::max(static_cast<float>(sum / count + 2 * spread), camera.target_distance);
}

// From the middle of the screen nearly to that of the roomiest strip beside all the rectangles.
Pixel way_to_room(const Screen& screen, std::span<const Rectangle> rectangles) {
  if (rectangles.empty()) return {};
  const Pixel all{screen.right(), screen.bottom()};
  float left = all.x, top = all.y, right = all.x, bottom = all.y;
  for (const Rectangle& rectangle : rectangles) {
    left = std::min(left, rectangle.x);
    top = std::min(top, rectangle.y);
    right = std::min(right, all.x - rectangle.x - rectangle.width);
    bottom = std::min(bottom, all.y - rectangle.y - rectangle.height);
  }
  // A flock is wider than high. Rounding must not choose between the sides of a centered headline.
  const float beside = std::max(left, right);
  const float above = std::max(top, bottom);
  if (beside > 1.5F * above) return {(all.x - beside) * (left > right + 8 ? -0.42F : 0.42F), 0};
  return {0, (all.y - above) * (bottom > top + 8 ? 0.42F : -0.42F)};
}

void move_aside(Frame& frame, const Screen& screen, Pixel way) {
  Camera& camera = frame.camera;
  if (frame.arena.edges != Edges::open) return;
  const float units = camera.own_aim / Projection(frame, screen).scale_at_target();
  camera.eye = camera.eye - (camera.right * way.x + camera.down * way.y) * units;
}

float degrees_of(float x, float y) { return static_cast<float>(360 * turns_of(x, y)); }

// The keys of one box. In 3D it lies along the line of sight, and covers the rectangle as far back
// as `scale` holds.
void add_box_keys(const std::string& table, const Frame& frame, const Projection& projection,
                  float scale, const Rectangle& rectangle, std::vector<Setting>& settings) {
  const Camera& camera = frame.camera;
  const Pixel half{rectangle.width / 2, rectangle.height / 2};
  const Pixel middle = Pixel{rectangle.x, rectangle.y} + half;
  const Point center = projection.unproject(middle, scale);
  const float margin = kWingReach * frame.flocks.front().size;
  const Point size{2 * (half.x / scale + margin), 2 * (half.y / scale + margin),
                   2 * length(center - camera.eye)};
  const int dimensions = frame.arena.dimensions;
  settings.push_back({table + ".shape", text_value("box")});
  settings.push_back({table + ".position", point_value(center, dimensions)});
  settings.push_back({table + ".size", point_value(size, dimensions)});
  if (frame.flat()) return;
  const Point along = unit_or(center - camera.eye, camera.forward);
  const Point right = unit_or(cross(camera.down, along), camera.right);
  const Point angles{degrees_of(along[2], cross(along, right)[2]),
                     degrees_of(length(Point2{right[0], right[1]}), -right[2]),
                     degrees_of(right[0], right[1])};
  settings.push_back({table + ".rotation", point_value(angles, 3)});
}

}  // namespace

std::optional<Event> AvoidedBoxes::event_for(const Scene& scene, Frame& frame, double seconds,
                                             const Screen& screen,
                                             std::span<const Rectangle> rectangles) {
  const double share =
      last_eye_ ? std::clamp((seconds - last_seconds_) / kAsideSeconds, 0.0, 1.0) : 1;
  const Pixel further = (way_to_room(screen, rectangles) - aside_) * static_cast<float>(share);
  move_aside(frame, screen, further);
  aside_ = aside_ + further;

  // Birds must see the boxes travel with the camera, or they would forever dodge what lies ahead.
  if (last_eye_ && seconds > last_seconds_ && frame.camera.travels_with)
    eye_velocity_ =
        (frame.camera.eye - *last_eye_) * static_cast<float>(1 / (seconds - last_seconds_));
  last_eye_ = frame.camera.eye;
  last_seconds_ = seconds;

  Event event;
  const Projection projection(frame, screen);
  float scale = projection.scale_at_target();
  if (!frame.flat() && !rectangles.empty())
    scale *= frame.camera.target_distance / far_depth_of(frame);
  std::vector<std::string> names;
  for (const Rectangle& rectangle : rectangles) {
    names.push_back(std::string(kAvoidedStem) + "_" + std::to_string(names.size() + 1));
    const std::string table = "obstacles." + names.back();
    add_box_keys(table, frame, projection, scale, rectangle, event.set);
    event.set.push_back({table + ".velocity", point_value(eye_velocity_, scene.dimensions())});
  }
  for (const Obstacle& obstacle : scene.obstacles) {
    if (is_numbered(obstacle.name, kAvoidedStem) && std::ranges::count(names, obstacle.name) == 0)
      event.remove.push_back("obstacles." + obstacle.name);
  }
  const bool is_same = std::ranges::equal(event.set, asked_, {}, &Setting::value, &Setting::value);
  if (is_same && event.remove.empty()) return std::nullopt;
  asked_ = event.set;
  return event;
}

void AvoidedBoxes::adapt(const Scene& scene, const Screen& screen, Frame& frame) const {
  if (aside_ != Pixel{}) move_aside(frame, screen, aside_);
  if (asked_.empty()) return;
  // An outline does not say whose it is, but no other box has exactly the sides of one of these.
  std::vector<Outline> hidden;
  for (const Obstacle& obstacle : scene.obstacles) {
    if (is_numbered(obstacle.name, kAvoidedStem)) outline_obstacle(obstacle, frame.arena, hidden);
  }
  std::erase_if(frame.obstacles, [&](const Outline& outline) {
    return std::ranges::count(hidden, outline.half, &Outline::half) > 0;
  });
}

}  // namespace volery::core
