#include "play/looks.hpp"

#include <algorithm>

#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

constexpr NamedPalette kPalettes[] = {{"Neon", {"#ff3d9a", "#ffd23d", "#2ef2c4", "#6a7bff"}},
                                      {"Fire", {"#b3182b", "#f2591d", "#ffb52e", "#fff2c2"}},
                                      {"Lagoon", {"#1d4ed8", "#14a5c9", "#5fe3b8", "#effff2"}},
                                      {"Berry", {"#2a1352", "#7a1f7d", "#c72c6b", "#1c3f8f"}}};

// clang-format off
constexpr NamedLook kLooks[] = {
    {"Dusk",   {"#55639a", "#fbb880", "#0f0d17"}, "dusk",       "",        "raven",    "",        "none",    nullptr,       1},
    {"Day",    {"#5a91d3", "#d9e8f0", "#14171f"}, "day",        "",        "raven",    "",        "none",    nullptr,       1},
    {"Winter", {"#9eb0ca", "#f6ece2", "#101218"}, "winter",     "",        "raven",    "",        "none",    nullptr,       1},
    {"Sea",    {"#2ba3c2", "#08456f", "#e2f2f6"}, "underwater", "",        "fish",     "",        "none",    nullptr,       1},
    {"Night",  {"#0b111f", "#18293d", "#8fdcd0"}, "night",      "",        "triangle", "",        "none",    nullptr,       0.2F},
    {"Ink",    {"#f4efe4", "#f4efe4", "#1b1a20"}, "winter",     "#f4efe4", "raven",    "#1b1a20", "none",    nullptr,       0.03F},
    {"Neon",   {"#090612", "#2a0f45", "#ff3d9a"}, "night",      "#090612", "triangle", "",        "heading", &kPalettes[0], 0.04F},
    {"Embers", {"#140806", "#47140a", "#ffb52e"}, "night",      "#140806", "dot",      "",        "heading", &kPalettes[1], 0.08F},
};
// clang-format on

// A fish has no wings, so it must be longer to fill as much of the picture.
constexpr float kFishForBird = 1.75F;

}  // namespace

Value NamedPalette::value() const { return names_value({colors.begin(), colors.end()}); }

std::span<const NamedPalette> named_palettes() { return kPalettes; }

std::span<const NamedLook> looks() { return kLooks; }

Event look_event(const Scene& scene, const NamedLook& look) {
  Event event;
  const auto put = [&](const Address& address, std::string_view text) {
    if (!text.empty()) {
      event.set.push_back({dotted(address), text_value(text)});
    } else if (value_of(scene, address)) {
      event.remove.push_back(dotted(address));
    }
  };
  const bool keeps_starlings = look.shape == "raven" && scene.view.shape == BirdShape::starling;
  put({Table::view, {}, "sky"}, look.sky);
  put({Table::view, {}, "background"}, look.background);
  put({Table::view, {}, "shape"}, keeps_starlings ? "starling" : look.shape);
  put({Table::view, {}, "color_by"}, look.color_by);
  put({Table::view, {}, "obstacle_color"}, "");
  for (const Species& species : scene.species) {
    put({Table::species, species.name, "color"}, species.name == kFlock ? look.color : "");
    put({Table::species, species.name, "shape"}, "");
  }
  event.set.push_back(
      {"view.palette", look.palette != nullptr ? look.palette->value() : names_value({})});
  const float fish_size = kFishForBird * scene.view.bird_size;
  const std::optional<float>& size = scene.species[0].size;
  if (look.shape != "fish" && size == fish_size) event.remove.emplace_back("flock.size");
  if (look.shape == "fish" && scene.view.shape != BirdShape::fish && !size)
    event.set.push_back({"flock.size", number_value(fish_size)});
  event.set.push_back({"view.trail_fade", number_value(look.trail_fade)});
  return event;
}

bool has_look(const Scene& scene, const NamedLook& look) {
  const Event event = look_event(scene, look);
  return event.remove.empty() && std::ranges::all_of(event.set, [&](const Setting& setting) {
           return value_of(scene, *parse_address(setting.key)) == setting.value;
         });
}

Event made_visible(const Scene& scene, Event choice) {
  if (choice.set.size() != 1) return choice;
  const std::string key = choice.set.front().key;
  const ColorBy coloring = scene.view.coloring();
  if (key == "view.sky" && scene.view.background) choice.remove.emplace_back("view.background");
  if (key.ends_with(".color") && coloring != ColorBy::none && coloring != ColorBy::species)
    choice.set.push_back({"view.color_by", text_value("none")});
  if (key == "view.palette" && coloring == ColorBy::none)
    choice.set.push_back({"view.color_by", text_value("heading")});
  return choice;
}

}  // namespace volery::core
