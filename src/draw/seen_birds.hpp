// Where a batch of birds appears, how large, and in what color.
#pragma once

#include <cstdint>
#include <span>

#include "draw/depth_map.hpp"
#include "draw/viewport.hpp"
#include "pose/batch.hpp"

namespace volery::core {

inline bool is_on_screen(const Screen& screen, Pixel at, float reach) {
  return at.x > -reach && at.y > -reach && at.x < screen.right() + reach &&
         at.y < screen.bottom() + reach;
}

struct SeenBirds {
  // At most a batch of the flock's birds. The lanes after them are unseen.
  void look(const Viewport& viewport, const DepthMap& meshes, const FrameFlock& flock,
            std::span<const FrameBird> birds);

  // As wide as a float, which suits a vector.
  enum class Form : std::uint32_t {
    unseen,
    speck,        // of a bird in plain flight, which is drawn with its batch
    posed_speck,  // of a fish, or of a bird at a perch
    outline,
  };

  Form forms[kBatchLanes];
  std::uint32_t ids[kBatchLanes];
  PointBatch velocities;
  float banks[kBatchLanes];
  PixelBatch places;
  float scales[kBatchLanes];  // as in a Projected
  float sizes[kBatchLanes];   // pixels from beak to tail
  float opacities[kBatchLanes], farness[kBatchLanes];
  Rgba colors[kBatchLanes];  // in the haze
};

}  // namespace volery::core
