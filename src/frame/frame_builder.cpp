#include "frame/frame_builder.hpp"

#include <algorithm>

#include "frame/scene_traits.hpp"
#include "frame/shown_scene.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

Point center_of_flock(const FrameSource& source) {
  return source.centroid().value_or(source.scene().middle());
}

void describe_flock(const Scene& scene, std::size_t species, FrameFlock& flock) {
  static_cast<Gait&>(flock) = gait_of(scene, scene.species[species]);
  flock.catches = flock.hunts && scene.species[species].catch_radius > 0;
  flock.size = size_of_species(scene, species);
  const Paint paint = paint_of_species(scene, species);
  flock.color = paint.color;
  flock.opacity = paint.opacity;
}

// It goes by id, so the same birds stay in every frame.
void thin(FrameFlock& flock, float birds_for_each) {
  constexpr std::size_t kKeptWhole = 1000;
  flock.birds_for_each = flock.birds.size() > kKeptWhole ? std::max(birds_for_each, 1.0F) : 1;
  if (flock.birds_for_each == 1) return;
  std::erase_if(flock.birds, [&](const FrameBird& bird) {
    return unit_hash(bird.id, 16) * birds_for_each >= 1;
  });
}

InspectedBird inspected_bird(const Inspection& bird, const Scene& scene, const Frame& frame,
                             float lag) {
  const Species& species = scene.species[bird.species];
  InspectedBird shown;
  shown.position = bird.position - bird.velocity * lag;
  shown.velocity = bird.velocity;
  shown.senses = senses_of(scene, species);
  const Point middle = frame.arena.middle();
  for (const FrameFlock& flock : frame.flocks) {
    for (const FrameBird& other : flock.birds) {
      if (!std::ranges::binary_search(bird.neighbors, other.id)) continue;
      shown.neighbors.push_back(
          shown.position + frame.arena.home_of(other.position - shown.position + middle) - middle);
    }
  }
  for (std::size_t urge = 0; urge < kUrges; ++urge)
    shown.urges[urge] = bird.urges[urge] * (1 / full_force(scene, species));
  return shown;
}

}  // namespace

void FrameBuilder::cut() {
  target_.reset();
  lookout_ = {};
  palette_.cut();
  turns_.cut();
  ++frame_.cut;
}

const Frame* FrameBuilder::follow(const FrameSource& source) {
  const Scene& scene = source.scene();
  turns_.follow(source);
  if (target_ && scene.world.edges == Edges::open)
    target_->approach(center_of_flock(source), scene.dt);
  if (target_ && Lookout::is_needed(scene)) {
    watched_.resize(scene.species.size());
    source.fill_flocks(0, watched_);
    const Shot shot{scene, target_->at(0), source.seconds()};
    lookout_.follow(shot, watched_);
    if (lookout_.recover(shot, watched_, 0)) ++frame_.cut;
  }
  // The first frame after a cut also sets the camera.
  return target_ && scene.view.trail_fade >= 1 ? nullptr : &build(source);
}

const Frame& FrameBuilder::build(const FrameSource& present, float behind,
                                 const Inspection* inspected) {
  const float lag = behind * present.scene().dt;
  const double seconds = present.seconds() - lag;
  const ShownScene source(present, seconds);
  const Scene& scene = source.scene();
  frame_.step_seconds = scene.dt;
  frame_.wing_seconds = wing_seconds_at(scene, seconds);
  frame_.view = scene.view;
  frame_.arena = Arena::of(scene);

  frame_.flocks.resize(scene.species.size());
  for (std::size_t species = 0; species < scene.species.size(); ++species)
    describe_flock(scene, species, frame_.flocks[species]);
  source.fill_flocks(lag, frame_.flocks);
  frame_.inspected.reset();
  if (inspected != nullptr) frame_.inspected = inspected_bird(*inspected, scene, frame_, lag);

  for (FrameFlock& flock : frame_.flocks)
    thin(flock, static_cast<float>(scene.bird_count()) / static_cast<float>(most_birds_));
  turns_.roll_birds(present, frame_, behind);
  palette_.color_birds(source, frame_.flocks);

  if (!target_) target_.emplace(center_of_flock(source));
  const Shot shot{scene, target_->at(behind), seconds, source.shares()};
  if (!Lookout::is_needed(present.scene())) {
    lookout_ = {};
  } else if (Lookout::is_needed(scene) && lookout_.recover(shot, frame_.flocks, behind)) {
    ++frame_.cut;
  }
  frame_.camera = camera_of(shot, lookout_.offset(behind));
  frame_.view.elevation = frame_.camera.elevation;

  frame_.obstacles.clear();
  frame_.fields.clear();
  if (const World* const scenery = source.scenery()) {
    if (scene.view.show_obstacles) scenery->outline_obstacles(lag, frame_.obstacles);
    if (scene.view.show_fields) scenery->outline_fields(lag, frame_.fields);
  }
  return frame_;
}

}  // namespace volery::core
