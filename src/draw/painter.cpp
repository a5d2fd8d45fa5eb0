#include "draw/painter.hpp"

#include <array>
#include <limits>
#include <utility>

#include "draw/backdrop.hpp"
#include "draw/flock_drawing.hpp"
#include "draw/inspection_marks.hpp"
#include "draw/props.hpp"

namespace volery::core {
namespace {

constexpr float kFollowTime = 0.55F;  // seconds, for each of the camera's two lags

Point centroid_of(const World& world) {
  const Birds& birds = world.flocks()[0].birds;
  if (birds.size() == 0) return world.scene().size() * 0.5F;
  Point centroid{};
  for (int axis = 0; axis < birds.layout().dimensions; ++axis) {
    double sum = 0;
    for (const float at : std::span(birds.column(axis), birds.size())) sum += at;
    centroid[axis] = static_cast<float>(sum / static_cast<double>(birds.size()));
  }
  return centroid;
}

// Where the camera has the flock. Two lags in a row start and stop it as gently as a hand would.
struct Pursuit {
  Point eager, steady, before;

  void follow(const Point& flock, float dt) {
    const float share = dt / (kFollowTime + dt);
    before = steady;
    eager = eager + (flock - eager) * share;
    steady = steady + (eager - steady) * share;
  }
};

// Calls visit(id, projected) for each bird before the camera.
template <class Visit>
void for_each_seen(const World& world, const Camera& camera, Visit visit) {
  for (const Flock& flock : world.flocks()) {
    for (std::size_t slot = 0; slot < flock.birds.size(); ++slot) {
      const Projected seen = camera.project(flock.birds.point(Layout::position(), slot));
      if (seen.scale > 0) visit(static_cast<std::uint32_t>(flock.birds.ids()[slot]), seen);
    }
  }
}

}  // namespace

struct Painter::Parts {
  Screen screen;
  std::optional<Pursuit> pursuit;
  Camera camera;
  Palette palette;
  Backdrop backdrop;
  Specks specks;
  FlockDrawing flock;
  Picture picture;
  std::array<float, 6> trail_viewpoint{};

  Stage stage_of(const World& world, float behind) {
    if (!pursuit) pursuit = {centroid_of(world), centroid_of(world), centroid_of(world)};
    const Stage stage{world, screen, camera, palette, behind * world.scene().dt};
    camera =
        Camera(world.scene(), screen,
               pursuit->steady + (pursuit->before - pursuit->steady) * behind, stage.seconds());
    palette.update(world);
    // Trails are kept on the screen, so they no longer fit once the view has jumped.
    const View& view = world.scene().view;
    const Point size = world.scene().size();
    const std::array viewpoint{size[0],        size[1],   view.azimuth,
                               view.elevation, view.zoom, static_cast<float>(view.sky)};
    if (std::exchange(trail_viewpoint, viewpoint) != viewpoint || view.trail_fade >= 1)
      specks.clear_trails();
    return stage;
  }
};

Painter::Painter() : parts_(std::make_unique<Parts>()) {}
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;
Painter::~Painter() = default;

Status Painter::resize(Screen screen) {
  if (screen == parts_->screen) return {};
  if (std::min(screen.width, screen.height) < 1 ||
      std::max(screen.width, screen.height) > kLargestPictureSide || !(screen.pixel_ratio > 0)) {
    return bad_input(
        "a picture of " + std::to_string(screen.width) + " by " + std::to_string(screen.height) +
        " pixels is past the limit: each side is from 1 to " + std::to_string(kLargestPictureSide));
  }
  if (!parts_->specks.resize(screen))
    return failure("there is not enough memory for a picture this large");
  parts_->screen = screen;
  return {};
}

void Painter::restart() {
  parts_->pursuit.reset();
  parts_->specks.clear_trails();
  parts_->palette.restart();
}

void Painter::follow(const World& world) {
  const Scene& scene = world.scene();
  if (parts_->pursuit && scene.world.edges == Edges::open)
    parts_->pursuit->follow(centroid_of(world), scene.dt);
  if (parts_->screen.width == 0 || (parts_->pursuit && scene.view.trail_fade >= 1)) return;
  const Stage stage = parts_->stage_of(world, 0);
  if (scene.view.trail_fade >= 1) return;
  parts_->specks.fade_trails(scene.view.trail_fade);
  lay_trails(stage, parts_->specks);
}

const Picture& Painter::paint(const World& world, float behind, const Inspection* inspected) {
  Picture& picture = parts_->picture;
  if (parts_->screen.width == 0) return picture;
  const Stage stage = parts_->stage_of(world, behind);
  parts_->backdrop.paint(world.scene().view, stage.camera, stage.screen, picture);
  parts_->specks.begin_frame();
  picture.birds.clear();
  draw_motes(stage, picture.birds);
  draw_obstacles(stage, picture.birds);
  parts_->flock.draw(stage, parts_->specks, picture.birds);
  draw_fields(stage, picture.birds);
  if (inspected != nullptr) draw_inspection(stage, *inspected, picture.birds);
  picture.window = draw_bounds(stage, picture.birds);
  picture.specks = parts_->specks.image();
  return picture;
}

Spot Painter::spot_at(const World& world, Pixel pixel) const {
  const Camera& camera = parts_->camera;
  float scale = camera.scale_at_target();
  if (!camera.flat()) {
    // The birds that appear nearest to the pixel count the most.
    double weights = std::numeric_limits<double>::min();
    double scales = scale * weights;
    for_each_seen(world, camera, [&](std::uint32_t, const Projected& seen) {
      const double apart = length(seen.at - pixel) + 20 * parts_->screen.pixel_ratio;
      const double weight = 1 / (apart * apart * apart * apart);
      weights += weight;
      scales += weight * seen.scale;
    });
    scale = static_cast<float>(scales / weights);
  }
  return {camera.unproject(pixel, scale), scale};
}

std::optional<std::uint32_t> Painter::bird_at(const World& world, Pixel pixel,
                                              float within_pixels) const {
  std::optional<std::uint32_t> nearest;
  for_each_seen(world, parts_->camera, [&](std::uint32_t id, const Projected& seen) {
    if (length(seen.at - pixel) >= within_pixels) return;
    within_pixels = length(seen.at - pixel);
    nearest = id;
  });
  return nearest;
}

std::vector<LegendEntry> Painter::legend(const World& world) const {
  return parts_->palette.legend(world);
}

}  // namespace volery::core
