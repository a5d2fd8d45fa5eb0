// How a bird holds itself. It follows from its id, the time and its state, and nothing is kept.
#pragma once

#include <cstdint>

#include "draw/bird_shapes.hpp"
#include "draw/geometry.hpp"

namespace volery::core {

// Unit vectors in the world.
struct Attitude {
  Point forward, right, up;
};

Attitude attitude_of(const Point& velocity, float bank, bool flat);

struct Wings {
  Pixel arm, hand;  // cosine and sine of how far each is raised
  float sweep = 0;  // the hand trails by this much for each unit out from the wrist
  float bob = 0;    // of the body, which sinks as the wings rise
  float fan = 1;    // how wide the tail is spread
};

struct Exertion {
  float bank = 0;   // radians
  float haste = 0;  // from -1 when it flies its slowest to 1 at its fastest
};

struct Beat {
  float phase;     // in turns from 0 to 1: the wings are highest at 1/4, and lowest at 3/4
  float flapping;  // from 0 in a glide to 1
};

Beat beat_of(const Plumage& plumage, std::uint32_t id, double seconds, const Exertion& effort);

Wings wings_of(const Plumage& plumage, std::uint32_t id, double seconds, const Exertion& effort);

}  // namespace volery::core
