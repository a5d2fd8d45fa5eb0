#include "world/columns.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "rules/fields.hpp"
#include "rules/model.hpp"
#include "rules/perches.hpp"
#include "state/perch_state.hpp"
#include "world/rules.hpp"

namespace volery::core {

Layout layout_of(const Scene& scene, const Species& species) {
  return {scene.dimensions(),
          model_of(scene).memory_columns(scene.dimensions()),
          !species.chases.empty(),
          static_cast<int>(fields_with_places(scene).size()),
          species.compiled_rule ? species.compiled_rule->columns() : 0,
          has_perches(scene)};
}

std::vector<CompanyPart> company_parts(const Scene& scene, std::size_t species) {
  const Species& own = scene.species[species];
  std::vector<CompanyPart> parts;
  if (own.flocks_with.empty()) return parts;
  const auto add = [&](const Species& other) {
    CompanyPart& part = parts.emplace_back();
    part.species = static_cast<std::size_t>(&other - scene.species.data());
    part.variation = other.variation;
    std::ranges::copy(memory_sources(&other, own), part.memories);
  };
  add(own);
  for (const std::string& name : own.flocks_with)
    add(*std::ranges::find(scene.species, name, &Species::name));
  return parts;
}

std::vector<int> place_sources(const Scene& now, const Scene& next) {
  const std::vector<const Field*> present = fields_with_places(now);
  std::vector<int> sources;
  for (const Field* field : fields_with_places(next)) {
    const auto old = std::ranges::lower_bound(present, field->name, {}, &Field::name);
    const bool goes_on = old != present.end() && (*old)->name == field->name &&
                         (*old)->kind == field->kind &&
                         (*old)->points.size() == field->points.size();
    sources.push_back(goes_on ? static_cast<int>(old - present.begin()) : -1);
  }
  return sources;
}

void set_layout_from(Birds& birds, const Layout& layout, std::span<const int> places,
                     std::span<const int> memories) {
  const Layout old = birds.layout();
  const std::size_t count = birds.size();
  // The old and the new columns may overlap.
  std::vector<float> kept;
  for (int column = old.first_place(); column < old.columns() && count > 0; ++column)
    kept.insert(kept.end(), birds.column(column), birds.column(column) + count);
  birds.set_layout({old.dimensions, old.remembered, old.hunts});
  birds.set_layout({layout.dimensions, layout.remembered, layout.hunts});
  birds.set_layout(layout);
  const auto fill = [&](int column, std::span<const int> sources, int first_kept) {
    for (const int source : sources) {
      if (source >= 0 && count > 0)
        std::copy_n(kept.data() + (first_kept + source) * count, count, birds.column(column));
      ++column;
    }
  };
  fill(layout.first_place(), places, 0);
  std::array<int, Layout::kPerchColumns> in_order{};
  std::iota(in_order.begin(), in_order.end(), 0);
  if (old.perches && layout.perches) fill(layout.perch(), in_order, old.places);
  fill(layout.rule_memory(), memories, old.rule_memory() - old.first_place());
}

void unseat_bird(Flock& flock, std::size_t slot, std::vector<Outcome>& take_offs) {
  Birds& birds = flock.birds;
  if (!sits(perch_phase(birds, slot))) return;
  const auto id = static_cast<std::uint32_t>(birds.ids()[slot]);
  take_offs.push_back({.kind = OutcomeKind::take_off,
                       .id = id,
                       .other = id,
                       .position = birds.point(Layout::position(), slot)});
  const Point up = upward(birds.layout().dimensions);
  for (int axis = 0; axis < birds.layout().dimensions; ++axis)
    birds.column(birds.layout().velocity() + axis)[slot] = up[axis] * flock.traits.fastest / 2;
}

}  // namespace volery::core
