#include "world/capacity.hpp"
#include <algorithm>
#include <string>
#include "scene/address.hpp"
#include "scene/value_text.hpp"
#include "world/columns.hpp"
#include "world/rules.hpp"

namespace volery::core {
namespace {

std::uint64_t bytes_per_bird(const Layout& layout) {
  return sizeof(float) * (layout.columns() + 1) + Index::bytes_per_bird(layout) +
         (layout.hunts ? kOutcomesPerHunter * sizeof(Outcome) + sizeof(ClaimedBird) : 0);
}

std::uint64_t bytes_of_species(const Scene& scene, std::size_t species) {
  const Layout layout = layout_of(scene, scene.species[species]);
  std::uint64_t bytes = scene.species[species].count * bytes_per_bird(layout);
  for (const CompanyPart& part : company_parts(scene, species))
    bytes += scene.species[part.species].count * bytes_per_bird(company_layout(layout));
  return bytes;
}

bool reserve_company(Company& company, const Scene& scene, std::size_t species,
                     std::span<const FlockSize> sizes) {
  if (scene.species[species].flocks_with.empty()) return true;
  std::size_t capacity = 0;
  for (const CompanyPart& part : company_parts(scene, species))
    capacity += sizes[part.species].capacity;
  const Layout layout = company_layout(sizes[species].layout);
  company.birds.resize(0);
  return company.birds.reserve(capacity, layout) && company.index.reserve(capacity, layout) &&
         company.slots.reserve(sizes[species].capacity + 1);
}

Error too_many(std::int64_t birds, std::uint64_t bytes, const Runtime& runtime) {
  constexpr std::uint64_t kMegabyte = 1 << 20;
  const std::string need = std::to_string(birds) + " birds need " +
                           std::to_string((bytes + kMegabyte - 1) / kMegabyte) +
                           " MB, which is more than memory holds";
  if (bytes > runtime.memory_bytes / 2) return bad_input(need);
  return bad_input(
      need +
      " beside what this process has already taken, as for other worlds and for a stack "
      "for each thread; use fewer threads, or raise the limit on its memory");
}

Status check_room(std::int64_t birds, std::uint64_t bytes, const Runtime& runtime) {
  if (birds > runtime.max_birds) {
    return bad_input(std::to_string(birds) + " birds are past the limit of " +
                     std::to_string(runtime.max_birds));
  }
  return bytes > runtime.memory_bytes ? too_many(birds, bytes, runtime) : Status{};
}

}  // namespace

bool is_count(const Setting& setting) {
  if (!setting.key.ends_with(".count")) return false;
  const Result<Address> address = parse_address(setting.key);
  return address.ok() && address->key == "count";
}

Status check_counts_to_come(const Script& script, const Runtime& runtime) {
  const std::uint64_t bytes_each = bytes_per_bird(layout_of(script.scene, {}));
  for (const Event& event : script.events) {
    for (const Setting& setting : event.set) {
      const double* const count = std::get_if<double>(&setting.value.held);
      if (count == nullptr || !is_count(setting)) continue;
      const auto birds = static_cast<std::int64_t>(*count);
      const Status fits = check_room(birds, birds * bytes_each, runtime);
      if (!fits.ok()) return error_at(setting.origin, fits.error().message);
    }
  }
  return {};
}

Status reserve_birds(WorldState& world, const Scene& scene, std::span<Flock* const> flocks) {
  std::uint64_t bytes = 0;
  std::int64_t total = 0;
  for (std::size_t number = 0; number < flocks.size(); ++number) {
    bytes += bytes_of_species(scene, number);
    total += scene.species[number].count;
  }
  VOLERY_TRY(check_room(total, bytes, world.runtime));
  VOLERY_TRY(check_births(scene, world.runtime));

  std::vector<FlockSize> sizes;
  std::size_t hunters = 0;
  std::size_t outcomes = world.unseated.size();
  for (const Flock& flock : world.flocks) {
    if (flock.birds.layout().perches && !has_perches(scene)) outcomes += flock.birds.size();
  }
  for (std::size_t number = 0; number < flocks.size(); ++number) {
    Flock& flock = *flocks[number];
    auto capacity = static_cast<std::size_t>(scene.species[number].count);
    // Birds that come one by one must not copy the flock each time.
    capacity = std::max(
        capacity, capacity > flock.capacity ? flock.capacity + flock.capacity / 4 : flock.capacity);
    const Layout layout = layout_of(scene, scene.species[number]);
    if (!flock.birds.reserve(capacity, layout) || !flock.index.reserve(capacity, layout))
      return too_many(total, bytes, world.runtime);
    sizes.push_back({capacity, layout});
    hunters += layout.hunts ? capacity : 0;
    outcomes += capacity * ((layout.hunts ? kOutcomesPerHunter : 0) + (layout.perches ? 1 : 0));
  }
  for (std::size_t number = 0; number < flocks.size(); ++number) {
    if (!reserve_company(flocks[number]->company, scene, number, sizes))
      return too_many(total, bytes, world.runtime);
  }
  if (!world.outcomes.reserve(outcomes, world.outcome_count) || !world.claimed.reserve(hunters))
    return too_many(total, bytes, world.runtime);
  VOLERY_TRY(world.backend->reserve(sizes));
  for (std::size_t number = 0; number < flocks.size(); ++number)
    flocks[number]->capacity = sizes[number].capacity;
  return {};
}

}  // namespace volery::core
