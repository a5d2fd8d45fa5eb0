#include "world/change.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/sort.hpp"
#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"
#include "rules/model.hpp"
#include "rules/settle.hpp"
#include "world/bird_checks.hpp"
#include "world/capacity.hpp"
#include "world/catches.hpp"
#include "world/columns.hpp"
#include "world/free_space.hpp"
#include "world/placing.hpp"
#include "world/population.hpp"
#include "world/rules.hpp"

namespace volery::core {
namespace {

using Counts = std::vector<std::int64_t>;

// A change of the world: plan() checks and allocates, and commit() then cannot fail.
class Change {
 public:
  Change(WorldState& world, Scene& next, const NamedSections& named, const Event& event)
      : world_(world),
        next_(next),
        named_(named),
        event_(event),
        leaving_(event.remove_birds),
        newcomers_(next_.species.size()) {
    sort_by(leaving_);
    for (std::size_t number = 0; number < next_.species.size(); ++number) {
      const auto& known = world.scene.species;
      const auto old = std::ranges::find(known, next_.species[number].name, &Species::name);
      flocks_.push_back(old == known.end() ? &newcomers_[number]
                                           : &world.flocks[old - known.begin()]);
      memory_sources_.push_back(
          memory_sources(old == known.end() ? nullptr : &*old, next_.species[number]));
    }
  }

  Status plan(NoRoom no_room) {
    VOLERY_TRY(plan_counts());
    for (const auto* birds : {&event_.birds, &event_.add_birds}) {
      if (*birds) VOLERY_TRY(check_birds(**birds, next_));
    }
    VOLERY_TRY(check_ids_last());
    VOLERY_TRY(check_placing(world_, next_, event_));
    VOLERY_TRY(plan_perches());
    changes_birds_ = changes_birds();
    if (changes_birds_) {
      place_sources_ = place_sources(world_.scene, next_);
      world_.backend->fetch(world_.flocks);
      VOLERY_TRY(world_.backend->health());
      VOLERY_TRY(reserve_birds(world_, next_, flocks_));
    }
    return change_solids(no_room);
  }

  void commit() {
    change_fields();
    take_on_scene();
    const std::int64_t first_drawn = changes_birds_ ? commit_birds() : world_.next_id;
    if (moved_ || event_.birds || places_birds() || world_.next_id != first_drawn)
      settle(first_drawn);
    if (changes_birds_) give_first_memories(world_);
  }

 private:
  void settle(std::int64_t first_drawn) {
    const Settling settling{world_.arena, world_.solids.view(),
                            random_key(world_.scene.seed, Purpose::rescue, world_.step),
                            static_cast<std::int32_t>(first_drawn)};
    if (world_.backend->settle(settling)) return;
    world_.backend->fetch(world_.flocks);
    for (std::size_t number = 0; number < world_.flocks.size(); ++number) {
      Birds& birds = world_.flocks[number].birds;
      settle_birds(world_.runtime.simd, settling.of_species(number), birds.view());
      birds.pad();
    }
    world_.backend->birds_changed();
  }

  bool places_birds() const { return !event_.place_birds.ids.empty(); }

  // Whether the event names a field that passes this test, before or after it.
  bool names_field(bool (*test)(const Field&)) const {
    return std::ranges::any_of(named_.fields, [&](const std::string& name) {
      return std::ranges::any_of(
          std::array{find_named(world_.scene.fields, name), find_named(next_.fields, name)},
          [&](const Field* field) { return field != nullptr && test(*field); });
    });
  }

  Status plan_perches() {
    const auto is_perch = [](const Field& field) { return kind_of(field).is_perch; };
    if (!named_.has_others && !names_field(is_perch) && Arena::of(next_) == world_.arena) return {};
    Result<Perches> perches = Perches::of(next_);
    VOLERY_TRY(perches);
    perches_ = std::move(*perches);
    return {};
  }

  // Whether any bird comes, goes or is placed, or any species, its columns or its rule.
  bool changes_birds() const {
    if (event_.birds || event_.add_birds || !leaving_.empty() || places_birds()) return true;
    const auto has_columns = [](const Field& field) {
      return kind_of(field).keeps_place(field) || kind_of(field).is_perch;
    };
    // What follows looks at every field.
    if (!named_.has_others && !names_field(has_columns)) return false;
    if (std::ranges::count(place_sources(world_.scene, next_), -1) > 0) return true;
    const auto same = [&](const Species& old, const Species& next) {
      return old.name == next.name && old.count == next.count && old.rule == next.rule &&
             old.flocks_with == next.flocks_with &&
             layout_of(world_.scene, old) == layout_of(next_, next);
    };
    return !std::ranges::equal(world_.scene.species, next_.species, same);
  }

  // Returns the first id of those that it added.
  std::int64_t commit_birds() {
    if (event_.birds) {
      for (Flock& flock : world_.flocks) flock.birds.resize(0);
      world_.next_id = 0;
      add_given_birds(world_, *event_.birds);
    }
    for (std::size_t number = 0; number < world_.flocks.size(); ++number) {
      Birds& birds = world_.flocks[number].birds;
      if (!leaving_.empty()) birds.remove_if([&](std::int32_t id) { return leaves(id); });
      trim_birds(birds, static_cast<std::size_t>(before_adding_[number]));
    }
    const std::int64_t first_drawn = world_.next_id;
    for (std::size_t number = 0; number < world_.flocks.size(); ++number) {
      add_drawn_birds(world_, number, before_adding_[number] - world_.flocks[number].birds.size());
    }
    if (places_birds()) place_birds(world_, event_.place_birds);
    if (event_.add_birds) add_given_birds(world_, *event_.add_birds);
    for (Flock& flock : world_.flocks) flock.birds.pad();
    world_.backend->birds_changed();
    return first_drawn;
  }

  bool leaves(std::int32_t id) const {
    return std::ranges::binary_search(leaving_, static_cast<std::uint32_t>(id));
  }

  // Leaves the final counts in the next scene.
  Status plan_counts() {
    for (const Species& species : next_.species) before_adding_.push_back(species.count);
    if (event_.birds) {
      if (!leaving_.empty())
        return bad_input("one event cannot both replace the birds and remove some");
      auto given = count_by_species(*event_.birds, next_);
      VOLERY_TRY(given);
      before_adding_ = std::move(*given);
    }
    VOLERY_TRY(plan_removal());
    const BirdList none;
    Result<Counts> added = count_by_species(event_.add_birds ? *event_.add_birds : none, next_);
    VOLERY_TRY(added);
    for (std::size_t number = 0; number < flocks_.size(); ++number) {
      next_.species[number].count = before_adding_[number] + (*added)[number];
    }
    return {};
  }

  Status plan_removal() {
    if (leaving_.empty()) return {};
    std::vector<bool> found(leaving_.size());
    for (std::size_t number = 0; number < flocks_.size(); ++number) {
      const Birds& birds = flocks_[number]->birds;
      const bool recounted = std::cmp_not_equal(before_adding_[number], birds.size());
      for (const std::int32_t id : std::span(birds.ids(), birds.size())) {
        if (!leaves(id)) continue;
        if (recounted)
          return bad_input("one event cannot both set a species' count and remove birds of it");
        found[std::ranges::lower_bound(leaving_, static_cast<std::uint32_t>(id)) -
              leaving_.begin()] = true;
        --before_adding_[number];
      }
    }
    for (std::size_t index = 0; index < leaving_.size(); ++index) {
      const bool repeat = index > 0 && leaving_[index] == leaving_[index - 1];
      if (!found[index] && !repeat)
        return bad_input("remove_birds: " + no_such_bird(world_, leaving_[index]));
    }
    return {};
  }

  Status check_ids_last() const {
    std::int64_t end = world_.next_id;
    if (event_.birds) {
      const std::vector<std::uint32_t>& ids = event_.birds->ids;
      end = ids.empty() ? static_cast<std::int64_t>(event_.birds->size())
                        : std::int64_t{std::ranges::max(ids)} + 1;
    }
    for (std::size_t number = 0; number < flocks_.size() && !event_.birds; ++number) {
      end += std::max<std::int64_t>(
          0, before_adding_[number] - static_cast<std::int64_t>(flocks_[number]->birds.size()));
    }
    if (event_.add_birds) {
      if (!event_.add_birds->ids.empty())
        return bad_input("add_birds takes no ids: added birds get the next ones");
      end += static_cast<std::int64_t>(event_.add_birds->size());
    }
    if (end <= kMaxBirdId + 1) return {};
    return bad_input("ids are never reused, and these birds would pass the last, " +
                     std::to_string(kMaxBirdId));
  }

  void update_solids(const Scene& from, const Scene& to) {
    world_.solids.update(to.obstacles, SolidsContext::of(to),
                         edits_between(from.obstacles, to.obstacles, named_.obstacles));
  }

  // The plan's last part, since it changes the world's solids, and puts them back if it fails.
  Status change_solids(NoRoom no_room) {
    const auto differs = [&](const std::string& name) {
      const Obstacle* const old = find_named(world_.scene.obstacles, name);
      const Obstacle* const next = find_named(next_.obstacles, name);
      return old != nullptr && next != nullptr ? *old != *next : old != next;
    };
    arena_ = Arena::of(next_);
    moved_ = arena_ != world_.arena || std::ranges::any_of(named_.obstacles, differs);
    const bool same_solids = !moved_ && SolidsContext::of(next_) == SolidsContext::of(world_.scene);
    update_solids(world_.scene, next_);
    if (no_room == NoRoom::allow || (same_solids && world_.bird_count() > 0)) return {};
    Status room = check_free_space(world_, next_, event_, world_.solids.view());
    if (!room.ok()) update_solids(next_, world_.scene);
    return room;
  }

  void change_fields() {
    if (perches_) world_.perches = std::move(*perches_);
    const Scene& old = world_.scene;
    if (arena_ == world_.arena &&
        std::ranges::equal(old.species, next_.species, {}, &Species::name, &Species::name)) {
      world_.fields.update(next_, arena_, edits_between(old.fields, next_.fields, named_.fields));
    } else {
      world_.fields.build(next_, arena_);
    }
  }

  void take_on_scene() {
    std::vector<Flock> flocks;
    for (std::size_t number = 0; number < flocks_.size(); ++number) {
      const Species& species = next_.species[number];
      Flock& flock = flocks.emplace_back(std::move(*flocks_[number]));
      if (flock.birds.layout().perches && world_.perches.empty()) {
        for (std::size_t slot = 0; slot < flock.birds.size(); ++slot)
          unseat_bird(flock, slot, world_.unseated);
      }
      if (changes_birds_)
        set_layout_from(flock.birds, layout_of(next_, species), place_sources_,
                        memory_sources_[number]);
      flock.traits = model_of(next_).traits(species);
      flock.chases = next_.species_bits(species.chases);
      flock.flees = next_.species_bits(species.flees);
      flock.company.parts = company_parts(next_, number);
      if (!flock.company.exists()) flock.company = {};
    }
    world_.flocks = std::move(flocks);
    world_.inputs.resize(world_.flocks.size());
    world_.leaders.resize(world_.flocks.size());
    std::swap(world_.scene, next_);
    world_.arena = arena_;
  }

  WorldState& world_;
  Scene& next_;
  const NamedSections& named_;
  const Event& event_;
  std::vector<std::uint32_t> leaving_;
  std::vector<Flock> newcomers_;
  std::vector<Flock*> flocks_;  // one for each of the next scene's species
  Counts before_adding_;
  std::vector<int> place_sources_;
  std::vector<std::vector<int>> memory_sources_;  // for each species
  bool changes_birds_ = false;
  std::optional<Perches> perches_;  // none: they stay
  Arena arena_;
  bool moved_ = false;  // the edges or an obstacle
};

}  // namespace

Status apply_change(WorldState& world, Scene& next, const NamedSections& named, const Event& event,
                    NoRoom no_room) {
  Change change(world, next, named, event);
  if (const Status planned = change.plan(no_room); !planned.ok()) {
    Error error = planned.error();
    if (!event.origin.empty()) error.message = event.origin + ": " + error.message;
    return error;
  }
  change.commit();
  return {};
}

// The arena is new, so all that follows from the obstacles and fields is built whole.
Status apply_change(WorldState& world, Scene first, const Event& event, NoRoom no_room) {
  return apply_change(world, first, {{}, {}, /*has_others=*/true}, event, no_room);
}

}  // namespace volery::core
