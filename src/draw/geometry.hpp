// Small arithmetic for drawing, where speed counts for more than the last bits.
#pragma once

#include <algorithm>
#include <cmath>

#include "draw/picture.hpp"
#include "math/point.hpp"

namespace volery::core {

inline Point operator+(const Point& a, const Point& b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
inline Point operator-(const Point& a, const Point& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Point operator*(const Point& a, float b) { return {a[0] * b, a[1] * b, a[2] * b}; }
inline float dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline float length(const Point& a) { return std::sqrt(dot(a, a)); }
inline Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline Point unit_or(const Point& a, const Point& fallback) {
  const float size = length(a);
  return size > 1e-15F ? a * (1 / size) : fallback;
}

inline Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
inline Pixel operator-(Pixel a, Pixel b) { return {a.x - b.x, a.y - b.y}; }
inline Pixel operator*(Pixel a, float b) { return {a.x * b, a.y * b}; }
inline float cross(Pixel a, Pixel b) { return a.x * b.y - a.y * b.x; }
inline float length(Pixel a) { return std::sqrt(a.x * a.x + a.y * a.y); }

inline float mix(float from, float to, float share) { return from + (to - from) * share; }

// From 0 at `from` to 1 at `to`, level at both.
inline float ease(float from, float to, float at) {
  const float share = std::clamp((at - from) / (to - from), 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

// The sine of an angle in turns, within 0.002.
inline float wave(float turns) {
  const float centered = turns - std::floor(turns + 0.5F);
  const float parabola = 8 * centered * (1 - 2 * std::abs(centered));
  return parabola * (0.775F + 0.225F * std::abs(parabola));
}

inline Pixel direction_of(float turns) { return {wave(turns + 0.25F), wave(turns)}; }

}  // namespace volery::core
