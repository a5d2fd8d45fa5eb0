#include "play/setup.hpp"

#include <algorithm>
#include <utility>

#include "frame/frame_source.hpp"
#include "play/pointer.hpp"
#include "play/rule_editing.hpp"
#include "play/tables.hpp"
#include "scene/address.hpp"
#include "scene/change.hpp"
#include "scene/draft.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::core {
namespace {

bool sets(const Event& event, std::string_view key) {
  return std::ranges::find(event.set, key, &Setting::key) != event.set.end();
}

bool sets_rule_of(const Event& event, const Species& species) {
  const std::string params = dotted({Table::species, species.name, "params."});
  return sets(event, dotted({Table::species, species.name, "rule"})) ||
         std::ranges::any_of(
             event.set, [&](const Setting& setting) { return setting.key.starts_with(params); });
}

// Whole or not at all.
bool try_change(Scene& scene, const Event& event) {
  Scene changed = scene;
  if (!change_scene(changed, event).ok()) return false;
  scene = std::move(changed);
  return true;
}

// For a refit, which is worked out from the scene at step 0: an obstacle that has moved on takes
// its new size, but is not sent back to its start.
Event leaving_movers_in_place(Event event, const Scene& flying) {
  std::erase_if(event.set, [&](const Setting& setting) {
    const Address address = *parse_address(setting.key);
    const Key* const key = key_at(flying, address);
    if (address.table != Table::obstacles || key == nullptr) return false;
    return key->type == KeyType::point && key->scaling == Scaling::place &&
           find_named(flying.obstacles, std::string(address.name))->velocity != Point{};
  });
  return event;
}

// Has new birds of a species start around the bird that is nearest to the center of that species,
// or else of the first that has birds, and head its way. Nothing if none has.
std::vector<Setting> start_amid_birds(const World& world, const Scene& next,
                                      const Species& species) {
  const auto& flying = world.scene().species;
  std::size_t number = std::ranges::find(flying, species.name, &Species::name) - flying.begin();
  if (number == flying.size() || flying[number].count == 0)
    number = std::ranges::find_if(flying, &Species::count) - flying.begin();
  if (number == flying.size()) return {};
  std::vector<FrameFlock> flocks(number + 1);
  WorldSource(world).fill_flocks(0, flocks);
  const std::vector<FrameBird>& birds = flocks[number].birds;
  Point center{};
  for (int axis = 0; axis < 3; ++axis) {
    double sum = 0;
    for (const FrameBird& bird : birds) sum += bird.position[axis];
    center[axis] = static_cast<float>(sum / static_cast<double>(birds.size()));
  }
  const FrameBird guide = std::ranges::min(birds, {}, [&](const FrameBird& bird) {
    return std::pair(length(bird.position - center), bird.id);
  });
  const auto key = [&](std::string_view name) {
    return dotted({Table::species, species.name, name});
  };
  const float radius = species.start_radius > 0 ? species.start_radius
                                                : std::min(next.size()[0], next.size()[1]) / 2;
  return {
      {key("start_position"), point_value(guide.position, next.dimensions())},
      {key("start_heading"), point_value(unit_or(guide.velocity, {1, 0, 0}), next.dimensions())},
      {key("start_radius"), number_value(radius)}};
}

// The birds of an open world have long left the place where new ones start, so that place moves to
// them for the moment of the event.
Status apply_amid_birds(World& world, Event event) {
  const Scene& scene = world.scene();
  Scene next = scene;
  VOLERY_TRY(change_scene(next, event));
  const bool have_left = scene.world.edges == Edges::open && world.steps_taken() > 0;
  for (const Species& species : next.species) {
    const auto old = std::ranges::find(scene.species, species.name, &Species::name);
    if (!have_left || species.count <= (old == scene.species.end() ? 0 : old->count)) continue;
    for (Setting& setting : start_amid_birds(world, next, species))
      event.set.push_back(std::move(setting));
  }
  VOLERY_TRY(world.apply(std::move(event)));
  const Event back = difference_event(world.scene(), next);
  return back.set.empty() && back.remove.empty() ? Status{} : world.apply(back);
}

// Draws all but the oldest birds of the flock again.
Status draw_again(World& world, std::int64_t kept) {
  const std::int64_t count = world.scene().species[0].count;
  if (kept >= count) return {};
  VOLERY_TRY(world.apply({.set = {{"flock.count", {static_cast<double>(kept)}}}}));
  return world.apply({.set = {{"flock.count", {static_cast<double>(count)}}}});
}

}  // namespace

Setup::Setup(Script written)
    : start_{std::move(written.scene), std::move(written.birds)},
      timeline_(std::make_shared<const std::vector<Event>>(std::move(written.events))),
      fitting_(start_.scene) {}

Result<Setup> Setup::of(Script written, std::optional<Window> window) {
  Setup setup(std::move(written));
  Scene& scene = setup.start_.scene;
  scene.arithmetic = kArithmetic;
  setup.follows_window_ = window && !setup.start_.birds && setup.timeline_->empty();
  if (setup.follows_window_) {
    VOLERY_TRY(change_scene(scene, {.set = setup.fitting_.fit_to(scene, *window)}));
  }
  return setup;
}

Setup Setup::taken_over(const World& world) {
  Setup setup({world.scene()});
  std::erase_if(setup.start_.scene.fields, is_pointer_field);
  return setup;
}

Script Setup::script() const {
  if (!is_tuned_) return {start_.scene, start_.birds, *timeline_};
  Script script = start_;
  // An event may speak of something that has since been removed.
  Scene scene = start_.scene;
  for (const Event& event : *timeline_) {
    if (try_change(scene, event)) script.events.push_back(event);
  }
  return script;
}

std::optional<std::vector<Setting>> Setup::changes_to(Script written, Window window) const {
  const Result<Setup> fresh = of(std::move(written), window);
  if (!fresh.ok() || start_.birds || timeline_->size() != fresh->timeline_->size())
    return std::nullopt;
  Event difference = difference_event(fresh->scene(), scene());
  const bool is_fitted = std::ranges::any_of(difference.set, [&](const Setting& setting) {
    return key_at(scene(), *parse_address(setting.key))->scaling != Scaling::none;
  });
  if (is_fitted || !difference.remove.empty()) return std::nullopt;
  return std::move(difference.set);
}

Result<Setup> Setup::reseeded(double seed) const {
  Setup setup = *this;
  setup.start_.birds.reset();
  std::vector<Setting> settings = settings_of(start_.scene);
  settings.push_back({"seed", {seed}});
  Result<Scene> scene = make_scene(settings);
  VOLERY_TRY(scene);
  setup.start_.scene = std::move(*scene);
  return setup;
}

Status Setup::change(World& world, const Event& event) {
  constexpr std::size_t kMostEarlierRules = 32;
  std::vector<EarlierRule> replaced;
  for (const Species& species : world.scene().species) {
    if (sets_rule_of(event, species))
      replaced.push_back({species.name, present_rule_event(world.scene(), species)});
  }
  VOLERY_TRY(apply(world, event));
  for (EarlierRule& rule : replaced) {
    // The oldest stays, since all that were typed after it may share one fault.
    if (earlier_rules_.size() == kMostEarlierRules)
      earlier_rules_.erase(earlier_rules_.begin() + 1);
    earlier_rules_.push_back(std::move(rule));
  }
  if (sets(event, "view.fit")) follows_window_ = true;
  if (sets(event, "world.size")) follows_window_ = false;
  return {};
}

Status Setup::resize(World& world, Window window) {
  if (!follows_window_) return {};
  Fitting fitting = fitting_;
  const Event event{.set = fitting.fit_to(start_.scene, window)};
  if (!event.set.empty()) VOLERY_TRY(refit(world, event));
  fitting_ = std::move(fitting);
  return {};
}

Status Setup::set_count(World& world, std::string_view species, double count) {
  const Setting setting{dotted({Table::species, species, "count"}), {count}};
  Scene checked = world.scene();
  VOLERY_TRY(change_scene(checked, {.set = {setting}}));
  Fitting fitting = fitting_;
  Event event;
  // Glides lead to places in the world as it was written.
  const bool glides =
      std::ranges::any_of(*timeline_, [](const Event& due) { return due.over > 0; });
  if (species == kFlock && !glides)
    event.set = fitting.grow_to(start_.scene, checked.species[0].count);
  // The timeline may have removed some of what would move.
  std::erase_if(event.set, [&](const Setting& moved) {
    Scene scene = world.scene();
    return !timeline_->empty() && !change_scene(scene, {.set = {moved}}).ok();
  });
  event.set.push_back(setting);
  VOLERY_TRY(refit(world, event));
  fitting_ = std::move(fitting);
  return {};
}

Status Setup::spell(World& world, std::string_view text, const Showing& showing) {
  Word word = word_;
  const Result<Scene> next = word.spell(world.scene(), text, showing);
  VOLERY_TRY(next);
  VOLERY_TRY(refit(world, difference_event(world.scene(), *next)));
  word_ = std::move(word);
  return {};
}

Status Setup::return_to(World& world, const Setup& earlier) {
  VOLERY_TRY(refit(world, difference_event(start_.scene, earlier.start_.scene)));
  *this = earlier;
  return {};
}

bool Setup::take_back_rule(World& world, std::string_view species) {
  for (auto rule = earlier_rules_.end(); rule != earlier_rules_.begin();) {
    if ((--rule)->species != species) continue;
    const bool is_back = apply(world, rule->event).ok();
    rule = earlier_rules_.erase(rule);
    if (is_back) return true;
  }
  return false;
}

Status Setup::refit(World& world, const Event& event) {
  constexpr std::int64_t kKeptBirds = 100;
  const std::int64_t count = world.scene().species[0].count;
  const float width = world.scene().size()[0];
  const bool open = world.scene().world.edges == Edges::open;
  if (sets(event, "world.size")) {
    VOLERY_TRY(apply(world, leaving_movers_in_place(event, world.scene()), NewBirds::join));
    try_change(start_.scene, event);
  } else {
    VOLERY_TRY(apply(world, event, NewBirds::join));
  }
  // The old birds would crowd one corner of a world that has grown, or the walls of one that
  // shrank.
  const float growth = world.scene().size()[0] / width;
  const bool crowds = growth > 1.05F || (growth < 0.95F && Arena::of(world.scene()).walled());
  if (open || !crowds || world.scene().species[0].count == count) return {};
  return draw_again(world, std::min(count, kKeptBirds));
}

void Setup::take_counts_from(const World& world, std::span<const Species> before) {
  const bool keeps_caught = world.caught() > 0 && !start_.birds;
  start_.birds.reset();
  for (Species& species : start_.scene.species) {
    const auto& flying = world.scene().species;
    const auto same = std::ranges::find(flying, species.name, &Species::name);
    if (same == flying.end()) continue;
    const auto old = std::ranges::find(before, species.name, &Species::name);
    if (!keeps_caught || old == before.end() || old->count != same->count)
      species.count = same->count;
  }
}

Status Setup::apply(World& world, const Event& event, NewBirds new_birds) {
  const std::size_t birds_before = world.bird_count();
  const std::vector<Species> before = world.scene().species;
  const Point size_before = world.scene().size();
  VOLERY_TRY(new_birds == NewBirds::join ? apply_amid_birds(world, event) : world.apply(event));
  is_tuned_ = true;
  // A change to something that the timeline made has no place at step 0.
  try_change(start_.scene, event);
  if (world.bird_count() != birds_before || (start_.birds && world.scene().size() != size_before)) {
    take_counts_from(world, before);
  }
  return {};
}

}  // namespace volery::core
