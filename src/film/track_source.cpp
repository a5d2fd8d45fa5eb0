#include "film/track_source.hpp"

#include <algorithm>
#include <array>

#include "film/track_sampler.hpp"
#include "scene/sections.hpp"
#include "scene/value_text.hpp"
#include "world/bird_checks.hpp"
#include "world/population.hpp"

namespace volery::core {

Result<TrackSource> TrackSource::create(TrackScene setting, ScenePlayer timeline, std::string name,
                                        const Runtime& runtime) {
  TrackSource source(std::move(setting), std::move(timeline), std::move(name));
  VOLERY_TRY(source.follow_timeline());
  Scene scene = source.scene();
  if (scene.obstacles.empty() && scene.fields.empty()) return source;
  // A world with a density would shrink without its birds.
  scene.world.size = scene.size();
  scene.world.density = 0;
  Result<World> scenery = World::create({std::move(scene), BirdList{}}, runtime);
  VOLERY_TRY(scenery);
  source.scenery_ = std::move(*scenery);
  return source;
}

// The animals are the recording's and the pace is the film's, so only the look is taken over.
Status TrackSource::follow_timeline() {
  VOLERY_TRY(timeline_.go_to_time(seconds()));
  const Scene& now = timeline_.scene();
  View& view = setting_.scene.view;
  const float playback_speed = view.playback_speed;
  view = now.view;
  view.playback_speed = playback_speed;
  for (Species& species : setting_.scene.species) {
    const auto same = std::ranges::find(now.species, species.name, &Species::name);
    if (same == now.species.end()) continue;
    species.color = same->color;
    species.shape = same->shape;
    species.size = same->size;
  }
  look_glides_ = timeline_.glides();
  std::erase_if(look_glides_,
                [&](const Glide& glide) { return key_at(scene(), glide.address()) == nullptr; });
  return {};
}

Status TrackSource::step() {
  ++steps_;
  VOLERY_TRY(follow_timeline());
  return scenery_ ? scenery_->step() : Status{};
}

Status TrackSource::show(BirdList animals) {
  std::vector<Species>& species = setting_.scene.species;
  for (std::size_t y = 1; setting_.mirror_y && y < animals.positions.size(); y += 2) {
    animals.positions[y] = 2 * *setting_.mirror_y - animals.positions[y];
    animals.velocities[y] = -animals.velocities[y];
  }
  for (std::size_t index = 0; index < animals.positions.size(); ++index)
    animals.positions[index] -= setting_.origin[index % animals.dimensions];
  scene_species_.clear();
  for (std::string& name : animals.species_names) {
    if (!setting_.match_species_by_name) name = species[scene_species_.size()].name;
    scene_species_.push_back(std::ranges::find(species, name, &Species::name) - species.begin());
  }

  const Result<std::vector<std::int64_t>> counts = count_by_species(animals, scene());
  if (!counts.ok()) return error_at(name_, counts.error().message);
  // The counts come first, since a world with a density takes its size from them.
  for (std::size_t index = 0; index < species.size(); ++index)
    species[index].count = (*counts)[index];
  const Status fits = check_birds(animals, scene());
  if (!fits.ok()) return error_at(name_, fits.error().message);
  animals_ = std::move(animals);
  return {};
}

double TrackSource::seconds() const {
  return setting_.first_seconds + static_cast<double>(steps_) * short_double(scene().dt);
}

std::size_t TrackSource::species_of(std::size_t row) const {
  return animals_.species.empty() ? 0 : scene_species_[animals_.species[row]];
}

std::optional<Point> TrackSource::centroid() const {
  const auto count = static_cast<double>(scene().species.front().count);
  if (count == 0) return std::nullopt;
  std::array<double, 3> sum{};
  for (std::size_t row = 0; row < animals_.size(); ++row) {
    if (species_of(row) != 0) continue;
    const Point position = point_in(animals_.positions, animals_.dimensions, row);
    for (int axis = 0; axis < 3; ++axis) sum[axis] += position[axis];
  }
  Point centroid{};
  for (int axis = 0; axis < 3; ++axis) centroid[axis] = static_cast<float>(sum[axis] / count);
  return centroid;
}

void TrackSource::fill_flocks(float /*lag*/, std::span<FrameFlock> flocks) const {
  for (FrameFlock& flock : flocks) flock.birds.clear();
  for (std::size_t row = 0; row < animals_.size(); ++row) {
    FrameFlock& flock = flocks[species_of(row)];
    const Point position = point_in(animals_.positions, animals_.dimensions, row);
    const Point velocity = point_in(animals_.velocities, animals_.dimensions, row);
    flock.birds.push_back({animals_.ids[row], position, velocity, /*bank=*/0, flock.color});
  }
}

}  // namespace volery::core
