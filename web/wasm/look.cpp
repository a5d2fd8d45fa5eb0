// The page's exports for its Look panel.
#include <utility>

#include "api/entry.hpp"
#include "exports.hpp"
#include "frame/palette.hpp"
#include "frame/scene_traits.hpp"
#include "frame/theme.hpp"
#include "page.hpp"
#include "play/looks.hpp"
#include "scene/text.hpp"
#include "scene/values.hpp"

using namespace volery::core;

namespace {

Value hex_value(const Color& color) {
  const Rgba bytes = rgba(color);
  const auto byte = [bytes](int shift) { return static_cast<std::uint8_t>(bytes >> shift); };
  return text_value(write_color({byte(0), byte(8), byte(16), byte(24)}));
}

}  // namespace

const char* page_look(volery_page* page) {
  using Row = Value::List;
  const Scene& scene = page->scene();
  Row presets;
  for (const NamedLook& look : looks()) {
    presets.push_back({Row{text_value(look.name),
                           names_value({look.swatch.begin(), look.swatch.end()}),
                           {has_look(scene, look)}}});
  }
  Row palettes;
  for (const NamedPalette& palette : named_palettes())
    palettes.push_back({Row{text_value(palette.name), palette.value()}});
  Row flocks;
  for (std::size_t species = 0; species < scene.species.size(); ++species) {
    flocks.push_back({Row{text_value(dotted({Table::species, scene.species[species].name})),
                          hex_value(paint_of_species(scene, species).color),
                          number_value(size_of_species(scene, species))}});
  }
  const Theme theme = theme_of(scene.view);
  page->text = write_value({Row{{std::move(presets)},
                                {std::move(palettes)},
                                {std::move(flocks)},
                                hex_value(theme.haze),
                                hex_value(theme.solid),
                                text_value(word_of(scene))}});
  return page->text.c_str();
}

volery_status page_take_look(volery_page* page, size_t index) {
  const Event event = look_event(page->scene(), looks()[index]);
  return report(page->session.setup().change(page->world(), event));
}

volery_status page_choose(volery_page* page, const char* event) {
  const Result<Event> read = read_page_event(event);
  if (!read.ok()) return report(read.error());
  return report(page->session.setup().change(page->world(), made_visible(page->scene(), *read)));
}

volery_status page_spell(volery_page* page, const char* text) {
  return report(page->session.spell(page->world(), text));
}
