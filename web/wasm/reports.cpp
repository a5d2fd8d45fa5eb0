// The page's exports that read a world. Nested lists have the same syntax in TOML and JSON.
#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "api/entry.hpp"
#include "exports.hpp"
#include "frame/theme.hpp"
#include "language/functions.hpp"
#include "page.hpp"
#include "play/brief_scene.hpp"
#include "play/controls.hpp"
#include "play/experiments.hpp"
#include "play/rule_editing.hpp"
#include "play/tools.hpp"
#include "scene/built_in.hpp"
#include "scene/describe.hpp"
#include "scene/rules.hpp"
#include "scene/text.hpp"
#include "scene/values.hpp"

using namespace volery::core;

namespace {

using List = Value::List;

// In the order of Urge.
constexpr std::string_view kUrgeNames[kUrges] = {"Separation", "Alignment",     "Cohesion",
                                                 "Fields",     "Other species", "Obstacles"};

// TOML has no null, so an empty list stands for it.
Value nothing() { return {List{}}; }
Value whole(std::size_t number) { return {static_cast<double>(number)}; }
Value maybe(std::optional<double> number) { return number ? Value{*number} : nothing(); }
Value ends_of(std::optional<Range> range) {
  return range ? Value{List{{range->low}, {range->high}}} : nothing();
}

const char* json_of(volery_page& page, List list) {
  page.text = write_value({std::move(list)});
  return page.text.c_str();
}

Value inspection_of(const volery_page& page) {
  const std::optional<Inspection>& bird = page.session.inspection();
  if (!bird) return nothing();
  constexpr std::size_t kRules = 3;  // they come first, and then the fields
  const bool has_rules = !is_all_rule(page.scene().model);
  const bool has_own_rule = bird->species < page.scene().species.size() &&
                            page.scene().species[bird->species].compiled_rule != nullptr;
  List urges;
  for (std::size_t urge = 0; urge < kUrges; ++urge) {
    if (length(bird->urges[urge]) == 0 && (urge >= kRules || !has_rules)) continue;
    urges.push_back(
        {List{text_value(urge == kRules && has_own_rule ? "Rule and fields" : kUrgeNames[urge]),
              whole(color_of_urge(static_cast<Urge>(urge), page.scene().view)),
              number_value(length(bird->urges[urge]))}});
  }
  return {List{whole(bird->id),
               whole(bird->neighbors.size()),
               number_value(length(bird->velocity)),
               {std::move(urges)}}};
}

// Positions and velocities of all birds in no order, or of an even sample of a large flock.
BirdList birds_for_readouts(const World& world) {
  const std::size_t stride =
      1 + (std::max<std::size_t>(world.bird_count(), 1) - 1) / kMostDrawnBirds;
  BirdList list;
  list.dimensions = world.scene().dimensions();
  for (const Flock& flock : world.flocks()) {
    const std::size_t count = (flock.birds.size() + stride - 1) / stride;
    const auto append = [&](int first_column, std::vector<float>& all) {
      const int dimensions = list.dimensions;
      all.resize(all.size() + count * dimensions);
      float* const numbers = all.data() + all.size() - count * dimensions;
      for (int axis = 0; axis < dimensions; ++axis) {
        const float* const column = flock.birds.column(first_column + axis);
        for (std::size_t bird = 0; bird < count; ++bird)
          numbers[bird * dimensions + axis] = column[bird * stride];
      }
    };
    append(Layout::position(), list.positions);
    append(flock.birds.layout().velocity(), list.velocities);
  }
  return list;
}

// Nobody edits so many numbers in a box of one line.
void sum_up_if_long(KeyDescription& key) {
  constexpr std::size_t kMostNumbers = 120;
  if (!key.value) return;
  std::size_t rows = 0;
  std::size_t columns = 0;
  if (const auto* const array = std::get_if<Array>(&key.value->held)) {
    rows = array->rows();
    columns = array->columns();
  } else if (const auto* const list = std::get_if<List>(&key.value->held)) {
    const List* const first = list->empty() ? nullptr : std::get_if<List>(&list->front().held);
    rows = list->size();
    columns = first != nullptr ? first->size() : 0;
  }
  if (rows * columns <= kMostNumbers) return;
  key.value = text_value(std::to_string(rows) + " rows of " + std::to_string(columns));
  key.fixed = true;
}

std::uint32_t word(std::size_t number) { return static_cast<std::uint32_t>(number); }

template <class Items>
void add_span(std::vector<std::uint32_t>& words, const Items& items) {
  words.insert(words.end(),
               {word(reinterpret_cast<std::uintptr_t>(items.data())), word(items.size())});
}

void add_image(std::vector<std::uint32_t>& words, const Image& image) {
  words.insert(words.end(), {word(image.width), word(image.height)});
  add_span(words, image.pixels);
}

void add_figures(std::vector<std::uint32_t>& words, const Figures& figures) {
  static_assert(sizeof(Figure) == 12 && sizeof(Pixel) == 8 && sizeof(Rectangle) == 16);
  add_span(words, figures.figures);
  add_span(words, figures.contour_ends);
  add_span(words, figures.points);
}

const uint32_t* words_of(const Picture& picture, std::vector<std::uint32_t>& words) {
  words = {picture.backdrop_version, picture.base};
  add_image(words, picture.sky);
  add_span(words, std::span(&picture.sky_place, 1));
  add_figures(words, picture.land);
  words.push_back(picture.solids_version);
  add_figures(words, picture.solids);
  add_image(words, picture.specks);
  add_figures(words, picture.birds);
  return words.data();
}

}  // namespace

const uint32_t* page_paint(volery_page* page, float behind) {
  return words_of(page->session.paint(page->world(), behind), page->picture);
}

const uint32_t* page_paint_exposure(volery_page* page) {
  return words_of(page->exposure->paint(), page->picture);
}

const char* page_scene_text(volery_page* page, int style) {
  constexpr std::array kWriters{write_script, write_commented_script, write_brief_script};
  const Script script = page->session.setup().script();
  page->text = kWriters[style](script);
  return page->text.c_str();
}

const char* page_changes_to(volery_page* page, const char* built_in) {
  Result<Script> written = read_name_or_text(built_in);
  if (!written.ok()) return json_of(*page, {});
  const auto changes = page->session.setup().changes_to(std::move(*written), page->window);
  if (!changes) return json_of(*page, {});
  List pairs;
  for (const Setting& setting : *changes)
    pairs.push_back({List{text_value(setting.key), setting.value}});
  return json_of(*page, {Value{std::move(pairs)}});
}

const char* page_catalog(volery_page* page) {
  List scenes;
  for (const BuiltInScene& scene : built_in_scenes()) {
    scenes.push_back({List{text_value(scene.name), text_value(scene.summary)}});
  }
  List lessons;
  for (const Experiment& experiment : experiments()) {
    const Result<std::vector<Setting>> settings = settings_of(experiment);
    std::vector<std::string> changes;
    for (const Setting& setting : *settings)
      changes.push_back(setting.key + " = " + write_value(setting.value));
    lessons.push_back({List{text_value(experiment.title), text_value(experiment.watch_for),
                            text_value(experiment.scene), names_value(changes)}});
  }
  List lines;
  for (const RuleLine& line : rule_lesson_lines()) {
    lines.push_back({List{text_value(line.param), number_value(line.weight), text_value(line.idea),
                          text_value(line.text), text_value(line.watch_for)}});
  }
  List functions;
  for (const RuleFunction& function : rule_functions())
    functions.push_back(text_value(function.name()));
  return json_of(*page, {{std::move(scenes)},
                         {std::move(lessons)},
                         text_value(rule_lesson_scene()),
                         {std::move(lines)},
                         {std::move(functions)}});
}

const char* page_readouts(volery_page* page) {
  const BirdList birds = birds_for_readouts(page->hosted->world());
  const Event clearing = clearing_event(page->scene());
  List legend;
  for (const LegendEntry& entry : page->session.legend(page->scene())) {
    legend.push_back({List{text_value(entry.label), whole(entry.color)}});
  }
  return json_of(*page, {whole(page->hosted->world().bird_count()),
                         maybe(polarization(birds)),
                         maybe(mean_speed(birds)),
                         {std::move(legend)},
                         inspection_of(*page),
                         {!clearing.remove.empty() || !clearing.set.empty()}});
}

// A scene may have thousands of obstacles and fields, so of those only `table` has its keys listed.
const char* page_keys(volery_page* page, const char* table) {
  Scene scene = page->scene();
  std::vector<std::string> named;
  const auto keep_one = [&](auto& tables, const std::string& prefix) {
    std::erase_if(tables,
                  [&](const auto& one) { return named.emplace_back(prefix + one.name) != table; });
  };
  keep_one(scene.obstacles, "obstacles.");
  keep_one(scene.fields, "fields.");
  List keys;
  for (KeyDescription& key : describe_keys(scene)) {
    sum_up_if_long(key);
    keys.push_back({List{text_value(key.key),
                         text_value(key.type),
                         text_value(key.unit),
                         text_value(key.help),
                         ends_of(slider_ends(scene, key)),
                         names_value(key.choices),
                         {key.fixed},
                         key.value.value_or(nothing())}});
  }
  // A rule that is a whole model sets its own speeds.
  const std::string_view speed = is_all_rule(scene.model) ? "" : speed_key(scene);
  return json_of(*page, {{std::move(keys)}, names_value(named), text_value(speed)});
}

const char* page_advise_on_rule(volery_page* page, const char* table, const char* rule) {
  for (const Species& species : page->scene().species) {
    if (dotted({Table::species, species.name}) != table) continue;
    const std::optional<RuleAdvice> advice = advise_on_rule(page->scene(), species, rule);
    if (!advice) break;
    const RuleMistake& mistake = advice->mistake;
    return json_of(*page, {whole(mistake.line), whole(mistake.column), whole(mistake.length),
                           text_value(mistake.message), text_value(advice->missing_param)});
  }
  return json_of(*page, {});
}

const char* page_recover(volery_page* page) {
  const Error error = std::exchange(page->step_error, {});
  const std::optional<FailedRule> failed = page->session.recover(page->world(), error);
  if (!failed) return json_of(*page, {});
  return json_of(*page, {text_value(dotted({Table::species, failed->species})),
                         text_value(failed->text),
                         whole(failed->line),
                         text_value(error.message.substr(0, error.message.find('\n'))),
                         {failed->is_taken_back}});
}
