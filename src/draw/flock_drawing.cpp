#include "draw/flock_drawing.hpp"

#include <algorithm>
#include <tuple>

#include "draw/noise.hpp"
#include "rules/model.hpp"
#include "scene/keys.hpp"

namespace volery::core {
namespace {

constexpr float kHunterSize = 1.7F;
constexpr float kFalconAmongStarlings = 3;
// A canvas fills about this many outlines in a frame. More birds get one only if they are large.
constexpr std::size_t kMostOutlines = 2500;
constexpr float kSmallestOutline = 3.5F;  // CSS pixels from beak to tail
constexpr float kSmallestOutlineInCrowd = 9;
constexpr float kSmallestWingedSpeck = 2;

void add_dart(const Plumage& plumage, Pixel center, Pixel forward, float size, Rgba color,
              float grain, Specks& specks) {
  specks.add_stroke(center - forward * 0.45F, center + forward * 0.5F,
                    std::max(0.7F * grain, plumage.wing_area * (size * size)), color);
}

// A bird that is too small for an outline still shows its wings' span, beat and area: a banking
// flock darkens because each bird turns more wing to the camera.
void add_speck(const Plumage& plumage, const Placement& place, const Wings& wings, Rgba color,
               float grain, Specks& specks) {
  const float square_on = place.size * place.size;
  const float body = 0.08F * square_on;
  const float wing =
      plumage.wing_area * 0.7F * (0.04F * square_on + std::abs(cross(place.forward, place.right)));
  if (place.size < kSmallestWingedSpeck) {
    return specks.add_stroke(place.center - place.right * 0.6F, place.center + place.right * 0.6F,
                             1.3F * (body + 2 * wing) + 0.12F * grain, color);
  }
  specks.add_stroke(place.center - place.forward * 0.45F, place.center + place.forward * 0.5F, body,
                    color);
  for (const float side : {1.0F, -1.0F}) {
    specks.add_stroke(place.center,
                      wing_point(plumage, place, wings, {0, plumage.half_span * 0.9F}, side),
                      1.2F * wing, color);
  }
}

float smallest_outline_on(const Screen& screen, std::size_t birds) {
  if (screen.medium == Medium::vector) return 0;
  return (screen.medium == Medium::page ? screen.pixel_ratio : 1) *
         (birds > kMostOutlines ? kSmallestOutlineInCrowd : kSmallestOutline);
}

struct Depth {
  float pixels_per_unit, hazy;
};

Depth depth_of(const Camera& camera, const Projected& seen, bool winged, std::uint32_t id) {
  if (!camera.flat())
    return {seen.scale,
            std::clamp((camera.scale_at_target() / seen.scale - 0.7F) * 0.4F, 0.0F, 0.75F)};
  if (!winged) return {seen.scale, 0};
  // A flat flock borrows depth: each bird flies a little nearer or farther than the rest.
  const float farther = chance(id, 0);
  return {seen.scale * (1.14F - 0.3F * farther), 0.16F * farther};
}

bool is_on_screen(const Screen& screen, Pixel at, float reach) {
  return at.x > -reach && at.y > -reach && at.x < screen.right() + reach &&
         at.y < screen.bottom() + reach;
}

}  // namespace

float size_of_species(const World& world, std::size_t species) {
  const View& view = world.scene().view;
  if (species == 0 || world.flocks()[species].chases == 0) return view.bird_size;
  return view.bird_size * (view.shape == BirdShape::starling ? kFalconAmongStarlings : kHunterSize);
}

void lay_trails(const Stage& stage, Specks& specks) {
  const Point size = stage.scene().size();
  for (std::size_t species = 0; species < stage.world.flocks().size(); ++species) {
    const Birds& birds = stage.world.flocks()[species].birds;
    for (std::size_t slot = 0; slot < birds.size(); ++slot) {
      const Point position = birds.point(Layout::position(), slot);
      const Point velocity = birds.point(birds.layout().velocity(), slot);
      // Back along its velocity, and not from where it was: that may be across the world.
      const Point move = velocity * stage.scene().dt;
      const auto id = static_cast<std::uint32_t>(birds.ids()[slot]);
      const Rgba color = rgba(stage.palette.color_of_bird(stage.world, species, id, velocity),
                              stage.theme().trail_opacity);
      stage.for_each_lap(size, position - move, 0, [&](const Point& lap) {
        const Projected from = stage.camera.project(position - move + lap);
        const Projected to = stage.camera.project(position + lap);
        if (from.scale > 0 && to.scale > 0) specks.add_trail(from.at, to.at, color);
      });
    }
  }
}

void FlockDrawing::draw(const Stage& stage, Specks& specks, Figures& figures) {
  outlined_.clear();
  for (std::size_t species = 0; species < stage.world.flocks().size(); ++species)
    draw_species(stage, species, specks);
  // Far ones first, in an order that holds from frame to frame.
  std::ranges::sort(outlined_, {},
                    [](const Outlined& bird) { return std::tuple(bird.place.size, bird.id); });
  for (const Outlined& bird : outlined_) {
    add_outline(*bird.plumage, bird.place, bird.wings, figures);
    figures.fill(bird.color);
  }
}

void FlockDrawing::draw_species(const Stage& stage, std::size_t species, Specks& specks) {
  const Camera& camera = stage.camera;
  const Flock& flock = stage.world.flocks()[species];
  const Birds& birds = flock.birds;
  const Plumage& plumage = plumage_of(stage.scene().view.shape, flock.chases != 0);
  const bool winged = !plumage.wing.empty();
  const float* const banks =
      rules_of(stage.scene().model).banks ? birds.column(birds.layout().memory()) : nullptr;
  const float length_of_bird = size_of_species(stage.world, species);
  const float smallest_outline = smallest_outline_on(stage.screen, birds.size());
  // The faintest speck keeps its share of a film at any size.
  const float grain =
      stage.screen.medium == Medium::film ? stage.screen.pixel_ratio * stage.screen.pixel_ratio : 1;
  const float usual_speed = (flock.habits.slowest + flock.habits.fastest) / 2;
  const float per_haste = flock.habits.per_speed_range() * 2;
  const Point size = stage.scene().size();
  const Color haze = stage.theme().haze;
  const double seconds = stage.seconds() / time_scale_of(stage.scene().model);

  for (std::size_t slot = 0; slot < birds.size(); ++slot) {
    const auto id = static_cast<std::uint32_t>(birds.ids()[slot]);
    const Point velocity = birds.point(birds.layout().velocity(), slot);
    const Point position = birds.point(Layout::position(), slot) - velocity * stage.lag;
    const Projected seen = camera.project(position);
    if (seen.scale == 0) continue;

    const auto [pixels_per_unit, hazy] = depth_of(camera, seen, winged, id);
    const float pixels = length_of_bird * pixels_per_unit;
    const Rgba color =
        rgba(mix(stage.palette.color_of_bird(stage.world, species, id, velocity), haze, hazy));
    if (!winged && pixels < smallest_outline) {
      const Pixel forward = camera.turn(unit_or(velocity, {1, 0, 0})) * pixels;
      add_dart(plumage, seen.at, forward, pixels, color, grain, specks);
      continue;
    }

    const float bank = banks != nullptr ? banks[slot] : 0;
    // Seen from below, a flat flock would vanish into its banks.
    const Attitude attitude =
        attitude_of(velocity, camera.flat() ? 0.62F * bank : bank, camera.flat());
    Placement place{seen.at, camera.turn(attitude.forward) * pixels,
                    camera.turn(attitude.right) * pixels, camera.turn(attitude.up) * pixels,
                    pixels};
    const Wings wings =
        winged && pixels >= kSmallestWingedSpeck
            ? wings_of(plumage, id, seconds, {bank, (length(velocity) - usual_speed) * per_haste})
            : Wings{};
    if (pixels < smallest_outline) {
      add_speck(plumage, place, wings, color, grain, specks);
      continue;
    }
    stage.for_each_lap(size, position, 1.3F * length_of_bird, [&](const Point& lap) {
      place.center = camera.project(position + lap).at;
      if (is_on_screen(stage.screen, place.center, 1.3F * pixels))
        outlined_.push_back({id, &plumage, place, wings, color});
    });
  }
}

}  // namespace volery::core
