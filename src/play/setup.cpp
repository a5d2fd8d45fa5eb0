#include "play/setup.hpp"

#include <algorithm>
#include <utility>

#include "scene/change.hpp"

namespace volery::core {
namespace {

bool sets(const Event& event, std::string_view key) {
  return std::ranges::find(event.set, key, &Setting::key) != event.set.end();
}

// Whole or not at all.
bool try_change(Scene& scene, const Event& event) {
  Scene changed = scene;
  if (!change_scene(changed, event).ok()) return false;
  scene = std::move(changed);
  return true;
}

}  // namespace

Result<Setup> Setup::of(Script written, std::optional<Window> window) {
  Setup setup(std::move(written));
  Scene& scene = setup.start_.scene;
  scene.arithmetic = kArithmetic;
  setup.follows_window_ = window && !setup.start_.birds && setup.start_.events.empty();
  if (setup.follows_window_) {
    VOLERY_TRY(change_scene(scene, {.set = setup.fitting_.fit_to(scene, *window)}));
  }
  return setup;
}

Script Setup::script() const {
  Script script{start_.scene, start_.birds};
  // An event may speak of something that has since been removed.
  Scene scene = start_.scene;
  for (const Event& event : start_.events) {
    if (try_change(scene, event)) script.events.push_back(event);
  }
  return script;
}

Result<Setup> Setup::reseeded(double seed) const {
  Setup setup = *this;
  setup.start_.birds.reset();
  std::vector<Setting> settings = settings_of(start_.scene);
  settings.push_back({"seed", {seed}});
  Result<Scene> scene = make_scene(settings);
  VOLERY_TRY(scene);
  setup.start_.scene = std::move(*scene);
  return setup;
}

Status Setup::change(World& world, const Event& event) {
  VOLERY_TRY(apply(world, event));
  if (sets(event, "view.fit")) follows_window_ = true;
  if (sets(event, "world.size")) follows_window_ = false;
  return {};
}

Status Setup::resize(World& world, Window window) {
  if (!follows_window_) return {};
  Fitting fitting = fitting_;
  const Event event{.set = fitting.fit_to(start_.scene, window)};
  if (!event.set.empty()) VOLERY_TRY(apply(world, event));
  fitting_ = std::move(fitting);
  return {};
}

Status Setup::set_count(World& world, std::int64_t count) {
  Fitting fitting = fitting_;
  Event event{.set = fitting.grow_to(start_.scene, count)};
  // The timeline may have removed some of what would move.
  std::erase_if(event.set, [&](const Setting& setting) {
    Scene scene = world.scene();
    return !start_.events.empty() && !change_scene(scene, {.set = {setting}}).ok();
  });
  event.set.push_back({"flock.count", {static_cast<double>(count)}});
  VOLERY_TRY(apply(world, event));
  fitting_ = std::move(fitting);
  return {};
}

void Setup::take_counts_from(const World& world) {
  start_.birds.reset();
  for (Species& species : start_.scene.species) {
    const auto& flying = world.scene().species;
    const auto same = std::ranges::find(flying, species.name, &Species::name);
    if (same != flying.end()) species.count = same->count;
  }
}

Status Setup::apply(World& world, const Event& event) {
  const std::size_t birds_before = world.bird_count();
  const Point size_before = world.scene().size();
  VOLERY_TRY(world.apply(event));
  // A change to something that the timeline made has no place at step 0.
  try_change(start_.scene, event);
  if (world.bird_count() != birds_before || (start_.birds && world.scene().size() != size_before)) {
    take_counts_from(world);
  }
  return {};
}

}  // namespace volery::core
