// How near the meshes are at each part of the screen, coarsely, so that birds can fade behind them.
#pragma once

#include <array>
#include <vector>

#include "draw/projection.hpp"
#include "draw/screen.hpp"

namespace volery::core {

class DepthMap {
 public:
  void clear() { scales_.clear(); }
  bool empty() const { return scales_.empty(); }
  // All that is added between two calls of clear() is on one screen.
  void add(const Screen& screen, const std::array<Projected, 3>& triangle);

  // 1 in the open. A bird behind a mesh still shows faintly, or a flock could seem lost.
  float opacity_at(const Projected& bird) const {
    const Pixel at = bird.at * cells_per_pixel_;
    if (scales_.empty() || !(at.x >= 0 && at.x < kSide && at.y >= 0 && at.y < kSide)) return 1;
    const float nearest = scales_[static_cast<int>(at.y) * kSide + static_cast<int>(at.x)];
    // A sketch is only near the true surface.
    return mix(1, 0.15F, ease(1.004F, 1.012F, nearest / bird.scale));
  }

 private:
  static constexpr int kSide = 256;

  std::vector<float> scales_;  // as in a Projected: the nearer, the higher
  float cells_per_pixel_ = 0;
};

}  // namespace volery::core
