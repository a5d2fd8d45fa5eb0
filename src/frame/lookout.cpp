#include "frame/lookout.hpp"

#include <algorithm>
#include <vector>

#include "base/sort.hpp"
#include "frame/scene_traits.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

// Up to this zoom, the camera of a world with ends takes in most of it.
constexpr float kZoomOfWholeWorld = 1.25F;
// The tangent of the angle from its aim within which a camera at zoom 1 sees on any screen.
constexpr float kSureTangent = 0.2F;
constexpr float kShortestLeash = 0.4F;  // of the sure view's radius
constexpr float kLeashSeconds = 0.4F;
constexpr std::size_t kEnoughBirds = 30;
constexpr float kSampledBirds = 64;

// The first species that has any.
std::span<const FrameBird> birds_to_watch(std::span<const FrameFlock> flocks) {
  for (const FrameFlock& flock : flocks) {
    if (!flock.birds.empty()) return flock.birds;
  }
  return {};
}

float sure_tangent(const Scene& scene, const Camera& camera) {
  return kSureTangent / scene.view.zoom * (Camera{}.focal.y / camera.focal.y);
}

float sure_radius(const Scene& scene, const Camera& camera) {
  if (scene.dimensions() == 2)
    return std::min(scene.size()[0], scene.size()[1]) / (2 * scene.view.zoom);
  return camera.target_distance * sure_tangent(scene, camera);
}

// Stops counting at `most`.
std::size_t count_in_sight(const Scene& scene, const Camera& camera,
                           std::span<const FrameBird> birds, std::size_t most) {
  const bool flat = scene.dimensions() == 2;
  const Point half = scene.size() * (0.5F / scene.view.zoom);
  const float tangent = sure_tangent(scene, camera);
  std::size_t count = 0;
  for (const FrameBird& bird : birds) {
    const Point from_eye = bird.position - camera.eye;
    const float depth = dot(from_eye, camera.forward);
    const bool seen = flat ? std::abs(from_eye[0]) < half[0] && std::abs(from_eye[1]) < half[1]
                           : depth > camera.near_distance &&
                                 length(from_eye - camera.forward * depth) < tangent * depth;
    if (seen && ++count == most) break;
  }
  return count;
}

}  // namespace

bool Lookout::is_needed(const Scene& scene) {
  return scene.view.camera != CameraMove::stand && !given_target(scene) &&
         (scene.world.edges == Edges::open || scene.view.zoom > kZoomOfWholeWorld);
}

Point Lookout::choose_escorted(const Shot& shot, std::span<const FrameBird> birds) {
  // Chosen and ordered by id, so that the order in which birds are stored changes no picture.
  const float share = kSampledBirds / static_cast<float>(birds.size());
  const std::uint32_t first = std::ranges::min(birds, {}, &FrameBird::id).id;
  std::vector<FrameBird> sample;
  for (const FrameBird& bird : birds) {
    if (bird.id == first || bird.id == escorted_ || unit_hash(bird.id, 1) < share)
      sample.push_back(bird);
  }
  sort_by(sample, &FrameBird::id);

  constexpr float kLoyalty = 2;
  const Camera usual = camera_of(shot);
  const float per_radius = 1 / sure_radius(shot.scene, usual);
  const FrameBird* best = &sample.front();
  float most_company = 0;
  for (const FrameBird& bird : sample) {
    float company = 0;
    for (const FrameBird& other : sample) {
      const Point apart = (other.position - bird.position) * per_radius;
      company += 1 / (1 + dot(apart, apart));
    }
    if (bird.id == escorted_) company *= kLoyalty;
    if (company <= most_company) continue;
    most_company = company;
    best = &bird;
  }
  const Point goal = best->position - usual.target;
  if (best->id != escorted_) leash_ = length(goal - offset(0));
  escorted_ = best->id;
  return goal;
}

void Lookout::follow(const Shot& shot, std::span<const FrameFlock> flocks) {
  const Scene& scene = shot.scene;
  const std::span birds = birds_to_watch(flocks);
  const float seconds = scene.dt / time_scale_of(scene.model);
  // It takes more birds to win the camera back than to keep it, or it would waver.
  const std::size_t enough =
      std::clamp<std::size_t>(birds.size() / 8, 1, kEnoughBirds) * (escorted_ ? 3 : 1);
  if (count_in_sight(scene, camera_of(shot), birds, enough) == std::min(enough, birds.size())) {
    escorted_.reset();
    return offset_.approach({}, seconds);
  }
  const Point goal = choose_escorted(shot, birds);
  offset_.approach(goal, seconds);
  leash_ = std::max(leash_ * kLeashSeconds / (kLeashSeconds + seconds),
                    kShortestLeash * sure_radius(scene, camera_of(shot, goal)));
  const Point slack = goal - offset(0);
  if (length(slack) > leash_) offset_.shift(slack * (1 - leash_ / length(slack)));
}

bool Lookout::recover(const Shot& shot, std::span<const FrameFlock> flocks, float behind) {
  const std::span birds = birds_to_watch(flocks);
  if (birds.empty() || count_in_sight(shot.scene, camera_of(shot, offset(behind)), birds, 1) > 0)
    return false;
  offset_ = SmoothedPoint(choose_escorted(shot, birds));
  leash_ = 0;
  return true;
}

}  // namespace volery::core
