// The size and kind of what a picture is drawn for.
#pragma once

#include <cstdint>

#include "frame/geometry.hpp"

namespace volery::core {

inline constexpr int kLargestPictureSide = 16384;

enum class Medium : std::uint8_t {
  page,    // saves time on a dense screen, with specks as coarse as its CSS pixels
  film,    // uses every pixel
  vector,  // gives every bird an outline
};

struct Screen {
  int width = 0, height = 0;  // device pixels
  float pixel_ratio = 1;      // device pixels to a CSS pixel; sets the width of lines
  Medium medium = Medium::page;
  Point2 covered{};  // pixels along the right and the bottom that the world keeps out of
  float crop = 0;    // from 0, where all of a flat world shows, to 1, where it fills the picture
  bool has_sky_in_margins = false;  // those around a flat world, which are otherwise blacked out
  bool transparent = false;         // whatever the view's sky or background

  float right() const { return static_cast<float>(width); }
  float bottom() const { return static_cast<float>(height); }

  bool operator==(const Screen&) const = default;
};

}  // namespace volery::core
