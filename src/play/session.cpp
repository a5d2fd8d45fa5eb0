#include "play/session.hpp"

#include <limits>
#include <utility>

#include "draw/camera.hpp"
#include "play/tools.hpp"

namespace volery::core {
namespace {

// Where the line of sight through an aim starts: a point seen at no distance at all.
Point eye_of(const World& world, const Screen& screen, const Aim& aim) {
  const double seconds = static_cast<double>(world.steps_taken()) * world.scene().dt;
  return Camera(world.scene(), screen, aim.position, seconds)
      .unproject({}, std::numeric_limits<float>::max());
}

}  // namespace

void Session::begin(Setup setup) {
  setup_ = std::move(setup);
  painter_.restart();
  touch_ = Touch::none;
  holds_field_ = false;
  stop_inspecting();
}

void Session::birds_replaced(const World& world) {
  setup_->take_counts_from(world);
  painter_.restart();
  stop_inspecting();
}

Status Session::resize(Screen screen) {
  VOLERY_TRY(painter_.resize(screen));
  screen_ = screen;
  return {};
}

Status Session::step(World& world) {
  const bool touching = touch_ != Touch::none;
  if (std::exchange(holds_field_, touching) || touching) {
    if (auto event = touch_event(world.scene(), touch_, aim(world, touched_))) {
      VOLERY_TRY(world.apply(std::move(*event)));
    }
  }
  VOLERY_TRY(world.step());
  painter_.follow(world);
  return {};
}

void Session::touch(Touch touch, Pixel pixel) {
  touch_ = touch;
  touched_ = pixel;
}

Status Session::tap(World& world, Tap tap, Pixel pixel) {
  const Aim target = aim(world, pixel);
  const Scene& scene = world.scene();
  switch (tap) {
    case Tap::gust: return world.apply(gust_event(scene, world.steps_taken(), target));
    case Tap::obstacle:
      return setup_->change(world, obstacle_event(scene, target, eye_of(world, screen_, target)));
    case Tap::predator: return setup_->change(world, predator_event(scene, target));
    case Tap::inspect: inspected_ = nearest_bird(world, pixel); break;
  }
  return {};
}

Status Session::gust_amid_birds(World& world) {
  const Pixel middle{screen_.right() / 2, screen_.bottom() / 2};
  Aim target = aim(world, middle);
  const std::optional<std::uint32_t> id = nearest_bird(world, middle);
  if (const auto bird = id ? world.inspect(*id) : std::nullopt) target.position = bird->position;
  return world.apply(gust_event(world.scene(), world.steps_taken(), target));
}

const Picture& Session::paint(World& world, float behind) {
  inspection_ = inspected_ ? world.inspect(*inspected_) : std::nullopt;
  return painter_.paint(world, behind, inspection_ ? &*inspection_ : nullptr);
}

Aim Session::aim(const World& world, Pixel pixel) const {
  return aim_at(painter_.spot_at(world, pixel), screen_);
}

std::optional<std::uint32_t> Session::nearest_bird(const World& world, Pixel pixel) const {
  return painter_.bird_at(world, pixel, screen_.right() + screen_.bottom());
}

}  // namespace volery::core
