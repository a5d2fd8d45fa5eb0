#include "draw/seen_birds.hpp"

#include <algorithm>

#include "draw/body.hpp"

namespace volery::core {
namespace {

// A canvas fills about this many outlines in a frame. More birds get one only if they are large.
constexpr std::size_t kMostOutlines = 2500;
constexpr float kMostOutlinesOnPage = 8000;  // of a species, however large, or the page would stall
constexpr float kSmallestOutline = 3.5F;     // CSS pixels from beak to tail
constexpr float kSmallestOutlineInCrowd = 9;

float smallest_outline_on(const Screen& screen, std::size_t birds) {
  if (screen.medium == Medium::vector) return 0;
  return (screen.medium == Medium::page ? screen.pixel_ratio : 1) *
         (birds > kMostOutlines ? kSmallestOutlineInCrowd : kSmallestOutline);
}

float outlined_share_on(const Screen& screen, std::size_t birds) {
  return screen.medium == Medium::page ? kMostOutlinesOnPage / static_cast<float>(birds) : 1;
}

struct Depth {
  float pixels_per_unit, farness;
};

Depth depth_of(const Projection& projection, const Projected& seen, bool winged, std::uint32_t id) {
  if (!projection.flat()) return {seen.scale, projection.scale_at_target() / seen.scale};
  if (!winged) return {seen.scale, 0};
  // To suggest depth in a flat flock, each bird is drawn a little nearer or farther than the rest.
  const float farther = unit_hash(id, 0);
  return {seen.scale * (1.14F - 0.3F * farther), 0.7F + 0.4F * farther};
}

}  // namespace

[[gnu::flatten]] void SeenBirds::look(const Viewport& viewport, const DepthMap& meshes,
                                      const FrameFlock& flock, std::span<const FrameBird> birds) {
  PointBatch positions;
  PointBatch paints;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const FrameBird& bird = birds[std::min(lane, birds.size() - 1)];
    forms[lane] = bird.perching < PerchPhase::braking ? Form::speck : Form::posed_speck;
    ids[lane] = bird.id;
    positions.put(lane, bird.position);
    velocities.put(lane, bird.velocity);
    banks[lane] = bird.bank;
    paints.put(lane, bird.color);
    opacities[lane] = bird.opacity;
  }
  if (flock.swims()) std::ranges::fill(forms, Form::posed_speck);

  // Copies, since the compiler must assume that writing a lane changes the originals.
  const Projection projection = viewport.projection;
  const Screen screen = viewport.screen;
  const Haze haze = viewport.haze;
  const float size = flock.size;
  const bool winged = body_of(flock).kind == Body::Kind::bird;
  const float smallest_outline = smallest_outline_on(screen, flock.birds.size());
  const float outlined_share = outlined_share_on(screen, flock.birds.size());
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Projected seen = projection.project(positions.at(lane));
    const Depth depth = depth_of(projection, seen, winged, ids[lane]);
    const float pixels = size * depth.pixels_per_unit;
    places.put(lane, seen.at);
    scales[lane] = seen.scale;
    sizes[lane] = pixels;
    farness[lane] = depth.farness;
    Form form = forms[lane];
    if (!is_on_screen(screen, seen.at, 2 * pixels + 4 * screen.pixel_ratio)) form = Form::unseen;
    // In a wrapped world, the copy of an outline may show though it does not.
    if (unit_hash(ids[lane], 2) < outlined_share && pixels >= smallest_outline)
      form = Form::outline;
    forms[lane] = seen.scale == 0 ? Form::unseen : form;
  }
  std::ranges::fill(std::span(forms).subspan(birds.size()), Form::unseen);

  for (std::size_t lane = 0; !meshes.empty() && lane < birds.size(); ++lane) {
    if (forms[lane] != Form::unseen)
      opacities[lane] *= meshes.opacity_at({places.at(lane), scales[lane]});
  }
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane)
    colors[lane] = haze.over(paints.at(lane), opacities[lane], farness[lane]);
}

}  // namespace volery::core
