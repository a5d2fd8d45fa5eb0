#include "draw/inspection_marks.hpp"

#include <algorithm>

#include "draw/props.hpp"
#include "math/functions.hpp"

namespace volery::core {
namespace {

constexpr float kArrowOfFullForce = 70;  // CSS pixels
constexpr std::size_t kMostLines = 500;

void draw_range(const Stage& stage, const Inspection& bird, const Projected& at, Figures& figures) {
  const Species& species = stage.scene().species[bird.species];
  const Color mark = stage.theme().mark;
  const Sight& sight = stage.world.flocks()[bird.species].habits.sight;
  const float radius =
      std::min(sight.view_radius * at.scale, 4 * (stage.screen.right() + stage.screen.bottom()));
  const float half =
      stage.camera.flat() && !sight.cone.all_round ? species.field_of_view / 720 : 0.5F;
  const auto heading = static_cast<float>(turns_of(bird.velocity[0], bird.velocity[1]));
  for (const bool filled : {true, false}) {
    if (half < 0.5F) figures.points.push_back(at.at);
    add_arc(figures, at.at, radius, heading - half, heading + half);
    if (half < 0.5F) figures.points.push_back(at.at);
    figures.end_contour();
    figures.stroke(rgba(mark, filled ? 0.1F : 0.55F), filled ? 0 : stage.screen.pixel_ratio);
  }
  const auto draw_zone = [&](Urge urge, float reach) {
    add_arc(figures, at.at, std::min(reach * at.scale, 4 * stage.screen.right()));
    figures.end_contour();
    figures.stroke((color_of_urge(urge, stage.scene().view) & 0x00FFFFFF) | 0x90000000,
                   stage.screen.pixel_ratio);
  };
  draw_zone(Urge::separation, sight.near_radius);
  if (species.orientation_width > 0)
    draw_zone(Urge::alignment, sight.near_radius + species.orientation_width);
}

// A model with no limit on its forces may change a bird's whole velocity in a step.
float full_force_of(const Scene& scene, const Species& species) {
  return std::max(species.max_force > 0 ? species.max_force : species.speed / scene.dt, 1e-9F);
}

void draw_neighbors(const Stage& stage, const Inspection& bird, const Point& here, Pixel at,
                    Figures& figures) {
  const Birds& birds = stage.world.flocks()[bird.species].birds;
  const Arena arena = Arena::of(stage.scene());
  const Point middle = arena.size * 0.5F;
  std::size_t lines = 0;
  for (std::size_t slot = 0; slot < birds.size() && lines < kMostLines; ++slot) {
    if (!std::ranges::binary_search(bird.neighbors, static_cast<std::uint32_t>(birds.ids()[slot])))
      continue;
    const Point there = birds.point(Layout::position(), slot) -
                        birds.point(birds.layout().velocity(), slot) * stage.lag;
    const Projected other =
        stage.camera.project(here + arena.home_of(there - here + middle) - middle);
    if (other.scale == 0) continue;
    ++lines;
    figures.points.insert(figures.points.end(), {at, other.at});
    figures.end_contour();
    add_arc(figures, other.at, 2 * stage.screen.pixel_ratio);
    figures.end_contour();
  }
  figures.stroke(rgba(stage.theme().mark, 0.8F), 1.25F * stage.screen.pixel_ratio);
}

// Its length grows with the root of the force, so that faint urges show beside strong ones.
void draw_arrow(const Stage& stage, Pixel from, Pixel force, Rgba color, Figures& figures) {
  const float ratio = stage.screen.pixel_ratio;
  const float strength = length(force);
  const float pixels = ratio * kArrowOfFullForce * std::min(std::sqrt(strength), 2.0F);
  if (!(pixels > 5 * ratio)) return;
  const Pixel along = force * (1 / strength);
  const Pixel tip = from + along * pixels;
  const Pixel barb = Pixel{-along.y, along.x} * (4.5F * ratio);
  const Pixel back = tip - along * (8 * ratio);
  for (const bool casing : {true, false}) {
    figures.points.insert(figures.points.end(), {from, tip});
    figures.end_contour();
    figures.points.insert(figures.points.end(), {back + barb, tip, back - barb});
    figures.end_contour();
    figures.stroke(casing ? rgba({10, 10, 20}, 0.7F) : color, (casing ? 5 : 2.5F) * ratio);
  }
}

}  // namespace

void draw_inspection(const Stage& stage, const Inspection& bird, Figures& figures) {
  const Point here = bird.position - bird.velocity * stage.lag;
  const Projected at = stage.camera.project(here);
  if (at.scale == 0) return;
  draw_range(stage, bird, at, figures);
  draw_neighbors(stage, bird, here, at.at, figures);
  const float full_force = full_force_of(stage.scene(), stage.scene().species[bird.species]);
  for (std::size_t urge = 0; urge < kUrges; ++urge) {
    draw_arrow(stage, at.at, stage.camera.turn(bird.urges[urge] * (1 / full_force)),
               color_of_urge(static_cast<Urge>(urge), stage.scene().view), figures);
  }
}

}  // namespace volery::core
