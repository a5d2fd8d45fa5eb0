#include "draw/painter.hpp"

#include <algorithm>
#include <string>

#include "draw/inspection_marks.hpp"
#include "draw/motes.hpp"
#include "draw/props.hpp"

namespace volery::core {
namespace {

// A fish is several small shapes, and a canvas is too slow to fill those of a large school.
bool is_large_school(const Frame& frame) {
  constexpr std::size_t kMostFishOnCanvas = 500;
  std::size_t fish = 0;
  for (const FrameFlock& flock : frame.flocks) fish += flock.swims() ? flock.birds.size() : 0;
  return fish > kMostFishOnCanvas;
}

}  // namespace

Status Painter::resize(Screen screen) {
  if (screen == screen_) return {};
  if (std::min(screen.width, screen.height) < 1 ||
      std::max(screen.width, screen.height) > kLargestPictureSide || !(screen.pixel_ratio > 0)) {
    return bad_input(
        "a picture of " + std::to_string(screen.width) + " by " + std::to_string(screen.height) +
        " pixels is past the limit: each side is from 1 to " + std::to_string(kLargestPictureSide));
  }
  if (!specks_.resize(screen))
    return failure("there is not enough memory for a picture this large");
  screen_ = screen;
  return {};
}

void Painter::extend_trails(const Frame& frame) {
  if (screen_.width > 0) trails_.extend({frame, screen_}, specks_);
}

void Painter::paint_scenery(const Viewport& viewport) {
  backdrop_.paint(viewport, picture_);
  meshes_.draw(viewport, picture_);
}

Status Painter::expose(const Frame& frame) {
  if (screen_.width == 0) return failure("the picture has no size");
  // The scenery hides birds.
  if (!exposure_.has_begun()) paint_scenery({frame, screen_});
  return exposure_.add(frame, screen_, meshes_.depths(), specks_);
}

const Picture& Painter::paint(const Frame& last) {
  if (screen_.width == 0) return picture_;
  const Frame* const held = exposure_.held_scenery();
  const Frame& frame = held != nullptr ? *held : last;
  const Viewport viewport{frame, screen_};
  trails_.show(viewport, specks_);
  paint_scenery(viewport);
  specks_.begin_frame();
  Figures& figures = picture_.birds;
  figures.clear();
  draw_motes(viewport, figures);
  draw_outlines(viewport, frame.obstacles, figures);
  draw_perches(viewport, frame.fields, figures);
  if (!exposure_.develop(specks_, figures)) {
    flocks_.draw(viewport, meshes_.depths(), specks_, figures);
    if (screen_.medium != Medium::vector && is_large_school(frame)) {
      specks_.add_figures(figures);
      figures.clear();
    }
  }
  draw_outlines(viewport, frame.fields, figures);
  if (frame.inspected) draw_inspection(viewport, *frame.inspected, figures);
  picture_.window = draw_bounds(viewport, figures);
  picture_.specks = specks_.image();
  return picture_;
}

}  // namespace volery::core
