#include "play/framing.hpp"

#include <algorithm>
#include <utility>

#include "draw/projection.hpp"

namespace volery::core {
namespace {

constexpr float kEaseSeconds = 0.5F;
// A flat world moves with no word from the visitor, before a sky that stands, so it moves gently.
constexpr float kDrawBackSeconds = 1;
constexpr float kReturnSeconds = 2.5F;
constexpr float kHoldSeconds = 8;
constexpr float kFewBirds = 0.3F;      // of those that drawing back would show
constexpr float kLargeCover = 0.3F;    // of a side: it comes near a camera's aim
constexpr float kWarningPixels = 40;   // birds this near to the cover count as hidden
constexpr std::size_t kCounted = 512;  // about so many birds stand for all

float count_in_the_free(const Frame& frame, const Screen& screen, Pixel covered) {
  const Projection projection(frame, screen);
  float count = 0;
  for (const FrameFlock& flock : frame.flocks) {
    const std::size_t stride = 1 + flock.birds.size() / kCounted;
    for (std::size_t index = 0; index < flock.birds.size(); index += stride) {
      const auto [at, scale] = projection.project(flock.birds[index].position);
      if (scale > 0 && at.x >= 0 && at.y >= 0 && at.x < screen.right() - covered.x &&
          at.y < screen.bottom() - covered.y)
        count += static_cast<float>(stride);
    }
  }
  return count;
}

}  // namespace

void Framing::cover(Point2 covered, bool fills) {
  if (covered != covered_ || fills != fills_) cut();
  covered_ = covered;
  fills_ = fills;
}

Screen Framing::drawn_back(Screen screen, float share) const {
  screen.covered = covered_ * share;
  screen.crop = fills_ ? 1 - share : 0;
  screen.has_sky_in_margins = true;
  return screen;
}

Screen Framing::frame(const Frame& frame, const Screen& whole, bool centers) {
  const float seconds = std::exchange(unseen_seconds_, 0);
  bool at_once = std::exchange(at_once_, false);
  hold_seconds_ = at_once ? 0 : hold_seconds_ - seconds;

  const auto seen = [&](float share, Pixel covered) {
    return count_in_the_free(frame, drawn_back(whole, share), covered);
  };
  const float warning = kWarningPixels * whole.pixel_ratio;
  const Pixel widened{covered_.x > 0 ? covered_.x + warning : 0,
                      covered_.y > 0 ? covered_.y + warning : 0};
  const float all = seen(1, covered_);
  const bool hides_aim = (!frame.flat() || frame.camera.travels_with) &&
                         (centers || covered_.x > kLargeCover * whole.right() ||
                          covered_.y > kLargeCover * whole.bottom());
  // A shot that is composed by hand and fitted keeps its ground above a phone's bars.
  const bool is_composed =
      frame.camera.fits_figure ||
      (!frame.flat() && frame.view.fit == Fit::area && frame.camera.own_aim == 0 && covered_.y > 0);
  if (hides_aim || seen(0, widened) < kFewBirds * all) hold_seconds_ = kHoldSeconds;
  if (all > 0 && seen(ease(0, 1, share_), covered_) == 0) at_once = true;

  const bool draws_back = is_composed || hold_seconds_ > 0;
  const float flat_seconds = draws_back ? kDrawBackSeconds : kReturnSeconds;
  const float move = at_once ? 1 : seconds / (frame.flat() ? flat_seconds : kEaseSeconds);
  share_ = std::clamp(share_ + (draws_back ? move : -move), 0.0F, 1.0F);
  return drawn_back(whole, ease(0, 1, share_));
}

}  // namespace volery::core
