#include "draw/trails.hpp"
#include "base/sort.hpp"

#include <algorithm>

namespace volery::core {
namespace {

// So many pieces are drawn in a few milliseconds. A film has more time.
constexpr std::size_t kPiecesOnPage = 40'000;
constexpr std::size_t kPiecesInFilm = 400'000;
constexpr int kMostStepsInPiece = 8;  // more would show as corners
constexpr float kFaintestInk = 0.01F;
constexpr float kFadesToFaintest = 4.6F;  // -log(kFaintestInk)

void ink_line(const Viewport& viewport, const Point& start, const Point& end, Rgba color,
              float first_ink, float last_ink, Specks& specks) {
  const Projected from = viewport.projection.project(start);
  const Projected to = viewport.projection.project(end);
  if (from.scale > 0 && to.scale > 0) specks.add_trail(from.at, to.at, color, first_ink, last_ink);
}

// The share of the way to `to` after which a line enters a wrapped world.
float share_before_seam(const Arena& arena, const Point& from, const Point& to) {
  float share = 0;
  for (int axis = 0; axis < arena.dimensions && arena.wraps(); ++axis) {
    const float inside = std::clamp(from[axis], arena.origin[axis], arena.end(axis));
    if (inside != from[axis] && to[axis] != from[axis])
      share = std::max(share, (inside - from[axis]) / (to[axis] - from[axis]));
  }
  return std::min(share, 1.0F);
}

Rgba trail_color(const Viewport& viewport, const FrameBird& bird) {
  return rgba(bird.color, bird.opacity * viewport.theme.trail_opacity);
}

// From the velocity, since the last position may be across a wrapped world.
Point step_start(const Frame& frame, const FrameBird& bird) {
  return bird.position - bird.velocity * frame.step_seconds;
}

}  // namespace

void Trails::drop_if_stale(const Frame& frame, Specks& specks) {
  if (frame.cut == cut_ && frame.view.trail_fade < 1) return;
  *this = {};
  cut_ = frame.cut;
  specks.clear_trails();
}

bool Trails::is_inked_for(const Viewport& viewport, const Specks& specks) const {
  return specks.has_trails() && inked_for_ == viewport.projection;
}

Trails::Stretch Trails::newest_stretch(const Viewport& viewport) const {
  const Frame& frame = viewport.frame;
  const Point middle = frame.arena.middle();
  const float seconds = static_cast<float>(open_steps_) * frame.step_seconds;
  Stretch stretch{{}, open_ink_, 1};
  for (const FrameFlock& flock : frame.flocks) {
    for (const FrameBird& bird : flock.birds) {
      Piece& piece = stretch.pieces.emplace_back(
          Piece{bird.id, step_start(frame, bird), bird.position, trail_color(viewport, bird)});
      if (stretches_.empty() || open_steps_ == 1) continue;
      const std::vector<Piece>& earlier = stretches_.back().pieces;
      const auto last = std::ranges::lower_bound(earlier, bird.id, {}, &Piece::id);
      if (last == earlier.end() || last->id != bird.id) continue;
      const Point back = frame.arena.home_of(last->to - bird.position + middle) - middle;
      // A bird that is farther than it can have flown was put there.
      if (length(back) <= 2 * (length(bird.velocity) * seconds + length(last->to - last->from)))
        piece.from = bird.position + back;
    }
  }
  return stretch;
}

void Trails::record(const Viewport& viewport) {
  const float fade = viewport.frame.view.trail_fade;
  for (Stretch& stretch : stretches_) {
    stretch.first_ink *= 1 - fade;
    stretch.last_ink *= 1 - fade;
  }
  open_ink_ = open_steps_++ == 0 ? 1 : open_ink_ * (1 - fade);

  const std::size_t budget = viewport.screen.medium == Medium::page ? kPiecesOnPage : kPiecesInFilm;
  std::size_t birds = 0;
  for (const FrameFlock& flock : viewport.frame.flocks) birds += flock.birds.size();
  const float steps_in_piece =
      static_cast<float>(birds) * kFadesToFaintest / (fade * static_cast<float>(budget));
  if (stretches_.empty() || open_steps_ == kMostStepsInPiece ||
      static_cast<float>(open_steps_) >= steps_in_piece) {
    stretches_.push_back(newest_stretch(viewport));
    sort_by(stretches_.back().pieces, &Piece::id);
    piece_count_ += birds;
    open_steps_ = 0;
  }
  // The trails of a crowd end early.
  while (stretches_.size() > 1 &&
         (stretches_.front().last_ink < kFaintestInk || piece_count_ > 8 * budget)) {
    piece_count_ -= stretches_.front().pieces.size();
    stretches_.erase(stretches_.begin());
  }
}

void Trails::extend(const Viewport& viewport, Specks& specks) {
  const Frame& frame = viewport.frame;
  drop_if_stale(frame, specks);
  if (frame.view.trail_fade >= 1) return;
  const bool is_first = stretches_.empty();
  record(viewport);
  if (!is_first && !is_inked_for(viewport, specks)) return specks.clear_trails();
  inked_for_ = viewport.projection;
  specks.fade_trails(frame.view.trail_fade);
  for (const FrameFlock& flock : frame.flocks) {
    for (const FrameBird& bird : flock.birds) {
      const Point start = step_start(frame, bird);
      const Rgba color = trail_color(viewport, bird);
      viewport.for_each_copy(start, 0, [&](const Point& shift) {
        ink_line(viewport, start + shift, bird.position + shift, color, 1, 1, specks);
      });
    }
  }
}

void Trails::show(const Viewport& viewport, Specks& specks) {
  drop_if_stale(viewport.frame, specks);
  if (stretches_.empty() || is_inked_for(viewport, specks)) return;
  inked_for_ = viewport.projection;
  specks.clear_trails();
  specks.fade_trails(0);
  const Arena& arena = viewport.frame.arena;
  const auto ink = [&](const Stretch& stretch) {
    for (const Piece& piece : stretch.pieces) {
      const float share = share_before_seam(arena, piece.from, piece.to);
      const Point seam = piece.from + (piece.to - piece.from) * share;
      const float seam_ink = mix(stretch.first_ink, stretch.last_ink, share);
      ink_line(viewport, seam, piece.to, piece.color, seam_ink, stretch.last_ink, specks);
      if (share == 0) continue;
      const Point home = arena.home_of(piece.from);
      ink_line(viewport, home, home + (seam - piece.from), piece.color, stretch.first_ink, seam_ink,
               specks);
    }
  };
  for (const Stretch& stretch : stretches_) ink(stretch);
  if (open_steps_ > 0) ink(newest_stretch(viewport));
}

}  // namespace volery::core
