#include "frame/theme.hpp"

#include <array>

namespace volery::core {
namespace {

constexpr std::array kSpeedsOnDark{color_of(0x5468D8), color_of(0x3FB8C4), color_of(0xB5E27A),
                                   color_of(0xFFE9A0)};
constexpr std::array kSpeedsAtDusk{color_of(0x0B2A8C), color_of(0x15101E), color_of(0xA3122E),
                                   color_of(0xFFF3B0)};
constexpr std::array kSpeedsOnLight{color_of(0x14246E), color_of(0x6A1B7A), color_of(0xC2203A),
                                    color_of(0xE8710A)};
constexpr std::array kSpeedsInWater{color_of(0x071C4A), color_of(0xB79CF0), color_of(0xF4FBFF),
                                    color_of(0xFFD54A)};

// clang-format off
// In the order of Sky.
constexpr Theme kThemes[] = {
    {.bird = color_of(0x8FDCD0), .hunter = color_of(0xFF8A65),
     .haze = color_of(0x1B2B40), .haziness = 0.4F,
     .solid = color_of(0x24344B), .solid_top = color_of(0x59677C), .solid_edge = color_of(0x4D6685),
     .perch = color_of(0x4D6685), .mark = color_of(0xE8F1FF),
     .wheel_center = color_of(0xA8B0B8), .wheel_radius = 84,
     .speeds = kSpeedsOnDark, .trail_opacity = 0.55F},
    {.bird = color_of(0x0F0D17), .hunter = color_of(0x3A0F0C),
     .haze = color_of(0x86708F), .haziness = 0.4F,
     .solid = color_of(0x3A3350), .solid_top = color_of(0x8A6F80), .solid_edge = color_of(0x262038),
     .perch = color_of(0x14111D), .mark = color_of(0xFFF8EC),
     .wheel_center = color_of(0x46404A), .wheel_radius = 72,
     .speeds = kSpeedsAtDusk, .trail_opacity = 0.34F},
    {.bird = color_of(0x14171F), .hunter = color_of(0x5A2410),
     .haze = color_of(0x9DBBDC), .haziness = 0.35F,
     .solid = color_of(0x77787F), .solid_top = color_of(0xDDD3BF), .solid_edge = color_of(0x55565E),
     .perch = color_of(0x30271F), .mark = color_of(0x16294A),
     .wheel_center = color_of(0x585058), .wheel_radius = 84,
     .speeds = kSpeedsOnLight, .trail_opacity = 0.3F},
    {.bird = color_of(0x101218), .hunter = color_of(0x4A2014),
     .haze = color_of(0xC3CAD6), .haziness = 0.45F,
     .solid = color_of(0x565C6E), .solid_top = color_of(0xB4B8C4), .solid_edge = color_of(0x474E5E),
     .perch = color_of(0x24222A), .mark = color_of(0x2C3850),
     .wheel_center = color_of(0x585460), .wheel_radius = 80,
     .speeds = kSpeedsOnLight, .trail_opacity = 0.28F},
    {.bird = color_of(0xCFE6EC), .hunter = color_of(0x1B2F3E),
     .haze = color_of(0x14709A), .haziness = 0.6F,
     .solid = color_of(0x143C56), .solid_top = color_of(0x9CAE9C), .solid_edge = color_of(0x0C2C3C),
     .perch = color_of(0xC4627E), .mark = color_of(0xE4FBFF),
     .wheel_center = color_of(0xC8C8B4), .wheel_radius = 66,
     .speeds = kSpeedsInWater, .trail_opacity = 0.35F},
};
// clang-format on

// From 0 to 255, by the weights of BT.709.
float lightness_of(const Color& color) { return dot(color, {0.2126F, 0.7152F, 0.0722F}); }

bool is_light(const Color& color) { return lightness_of(color) > 120; }

// The sky's own, if its birds stand out against the color.
const Theme& theme_against(const Color& background, Sky sky) {
  const Theme& own = theme_of(sky);
  if (is_light(own.bird) != is_light(background)) return own;
  return theme_of(is_light(background) ? Sky::winter : Sky::night);
}

}  // namespace

Color Theme::flat_hunter() const { return is_light(bird) ? hunter : color_of(0xE0261C); }

const Theme& theme_of(Sky sky) { return kThemes[static_cast<std::size_t>(sky)]; }

Theme theme_of(const View& view) {
  Theme theme = theme_of(view.sky);
  // Through a faint background one sees mostly what lies behind it, which is unknown.
  if (view.background && paint_of(*view.background).opacity >= 0.5F) {
    const Color background = paint_of(*view.background).color;
    theme = theme_against(background, view.sky);
    theme.haze = background;
    theme.solid = mix(background, theme.bird, is_light(background) ? 0.4F : 0.16F);
    theme.solid_top = mix(theme.solid, color_of(0xFFFFFF), is_light(background) ? 0.6F : 0.27F);
    theme.solid_edge = mix(background, theme.bird, 0.55F);
    theme.mark = color_of(is_light(background) ? 0x1C2230 : 0xF2F6FF);
  }
  if (view.obstacle_color) {
    const auto [color, opacity] = paint_of(*view.obstacle_color);
    theme.solid = theme.solid_edge = theme.perch = color;
    theme.solid_top = mix(color, color_of(0xFFFFFF), 0.27F);
    theme.solid_opacity = opacity;
  }
  theme.haziness = view.haze.value_or(theme.haziness);
  return theme;
}

Rgba color_of_urge(Urge urge, const View& view) {
  constexpr std::array<std::uint32_t, kUrges> kOnDark{0xFF6B6B, 0x5AB8FF, 0x7BE582,
                                                      0xFFD84D, 0xE58CFF, 0xFFFFFF};
  constexpr std::array<std::uint32_t, kUrges> kOnLight{0xFF4040, 0x38C8FF, 0x52F06E,
                                                       0xFFE433, 0xF070FF, 0xFFFFFF};
  const auto& colors = is_light(theme_of(view).bird) ? kOnDark : kOnLight;
  return rgba(color_of(colors[static_cast<std::size_t>(urge)]));
}

}  // namespace volery::core
