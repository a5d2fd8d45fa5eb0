// Obstacles as the step meets them.
#pragma once

#include <span>
#include <vector>

#include "scene/scene.hpp"
#include "space/arena.hpp"
#include "space/box_list.hpp"

namespace volery::core {

// Every shape is convex: all points within `radius` of a point, a line or a box.
struct Solid {
  Shape shape{};
  bool keeps_in{};
  Point center{};
  Point half{};  // box: half its size; capsule: from its center to an end
  float radius{};
  float thickness{};  // from its surface to its deepest point
  float skin{};       // birds keep this far off, which is more than rounding can take away
};

// Rounding errors stay below this share of the lengths involved.
inline constexpr float kSkinShare = 0x1p-19F;

class Solids {
 public:
  // In a wrapped world an obstacle is repeated beyond each edge that is within `reach` of it.
  [[nodiscard]] bool build(std::span<const Obstacle> obstacles, const Arena& arena, float reach);

  bool empty() const { return solids_.empty(); }
  bool any_keeps_in() const { return any_keeps_in_; }
  std::span<const Solid> all() const { return solids_; }
  const BoxTree& tree() const { return list_.tree(); }
  const Solid& at_leaf(std::size_t leaf) const { return solids_[list_.item_at(leaf)]; }

 private:
  std::vector<Solid> solids_;
  BoxList list_;
  bool any_keeps_in_ = false;
};

}  // namespace volery::core
