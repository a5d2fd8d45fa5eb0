// The birds of a picture, as outlines or specks.
#pragma once

#include <cstdint>
#include <vector>

#include "draw/body_contours.hpp"
#include "draw/depth_map.hpp"
#include "draw/fish_drawing.hpp"
#include "draw/speck_drawing.hpp"
#include "draw/specks.hpp"
#include "draw/viewport.hpp"

namespace volery::core {

class FlockDrawing {
 public:
  void draw(const Viewport& viewport, const DepthMap& meshes, Specks& specks, Figures& figures);

 private:
  struct Outlined {
    std::uint32_t id;
    float nearness;
    const Body* body;
    Placement place;
    Joints joints;
    Tint tint;
    bool sits;  // then the place's center is at its feet
  };

  void draw_flock(const Viewport& viewport, const DepthMap& meshes, const FrameFlock& flock,
                  Specks& specks);
  // One bird, which is in that lane of `seen`.
  void draw_posed(const Viewport& viewport, const FrameFlock& flock, const FrameBird& bird,
                  const SeenBirds& seen, std::size_t lane, const SpeckDrawing& small);

  std::vector<Outlined> outlined_;
};

}  // namespace volery::core
