#include "world/population.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/sort.hpp"
#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"
#include "rules/model.hpp"
#include "scene/value_text.hpp"
#include "world/rules.hpp"

namespace volery::core {
namespace {

using Spot = std::array<double, 3>;

double length_of(const Spot& spot) {
  return std::sqrt(spot[0] * spot[0] + spot[1] * spot[1] + spot[2] * spot[2]);
}

Spot draw_in_ball(Draws& draws, int dimensions) {
  for (;;) {
    Spot spot{};
    for (int axis = 0; axis < dimensions; ++axis) spot[axis] = draws.between(-1, 1);
    if (length_of(spot) > 0 && length_of(spot) < 1) return spot;
  }
}

void draw_position(const WorldState& world, const Species& species, Birds& birds,
                   std::size_t slot) {
  const Arena& arena = world.arena;
  Draws draws(random_key(world.scene.seed, Purpose::start_position), birds.ids()[slot]);
  const Spot spot = species.start_radius > 0 ? draw_in_ball(draws, arena.dimensions) : Spot{};
  for (int axis = 0; axis < arena.dimensions; ++axis) {
    const double center =
        species.start_position ? (*species.start_position)[axis] : arena.middle()[axis];
    birds.column(axis)[slot] = static_cast<float>(
        species.start_radius > 0 ? center + spot[axis] * species.start_radius
                                 : draws.between(arena.origin[axis], arena.end(axis)));
  }
}

Spot leveled(Spot way, const Pitch& steepest) {
  if (way[0] == 0 && way[1] == 0) way[0] = 1e-9;
  const double most = length_of({way[0], way[1], 0}) * steepest.sin / steepest.cos;
  return {way[0], way[1], std::clamp(way[2], -most, most)};
}

void draw_velocity(WorldState& world, std::size_t species, std::size_t slot) {
  constexpr double kHeadingOverScatter = 4;
  Flock& flock = world.flocks[species];
  Birds& birds = flock.birds;
  Draws draws(random_key(world.scene.seed, Purpose::start_velocity), birds.ids()[slot]);
  Spot way = draw_in_ball(draws, world.arena.dimensions);
  const Species& keys = world.scene.species[species];
  const Point given = keys.start_heading.value_or(Point{});
  const Spot heading{given[0], given[1], given[2]};
  for (int axis = 0; axis < 3 && length_of(heading) > 0; ++axis) {
    way[axis] += heading[axis] / length_of(heading) * kHeadingOverScatter;
  }
  if (const Pitch steepest = Pitch::steepest_of(keys); steepest.cos > 0)
    way = leveled(way, steepest);
  const double speed = draws.between(flock.traits.slowest, flock.traits.fastest) *
                       pace_of_bird(world.runtime.simd, random_key(world.scene.seed, Purpose::pace),
                                    keys.variation, birds.ids()[slot]);
  for (int axis = 0; axis < world.arena.dimensions; ++axis) {
    birds.column(birds.layout().velocity() + axis)[slot] =
        static_cast<float>(way[axis] / length_of(way) * speed);
  }
}

// The scene's number for each of the list's names; past the last where it has no such species.
std::vector<std::size_t> species_numbers(const BirdList& birds, const Scene& scene) {
  std::vector<std::size_t> numbers;
  for (const std::string& name : birds.species_names) {
    numbers.push_back(std::ranges::find(scene.species, name, &Species::name) -
                      scene.species.begin());
  }
  return numbers;
}

std::string number_text(float number) {
  return std::isfinite(number) ? write_number(short_double(number)) : "a NaN or an infinity";
}

Error bird_error(const BirdList& birds, std::size_t row, const std::string& problem) {
  if (birds.ids.empty()) {
    return bad_input("bird " + std::to_string(row + 1) + " of " + std::to_string(birds.size()) +
                     problem);
  }
  Error error = bad_input("the bird with id " + std::to_string(birds.ids[row]) + problem);
  error.bird_id = birds.ids[row];
  return error;
}

Status check_numbers(const BirdList& birds, std::span<const float> numbers, float limit,
                     const char* what) {
  const auto bad =
      std::ranges::find_if(numbers, [&](float number) { return !(std::abs(number) <= limit); });
  if (bad == numbers.end()) return {};
  return bird_error(birds, (bad - numbers.begin()) / birds.dimensions,
                    " has " + number_text(*bad) + " in its " + what +
                        "; allowed are finite numbers up to " + number_text(limit) + " in size");
}

Status check_bounds(const BirdList& birds, const Arena& arena) {
  if (arena.edges == Edges::open) return {};
  Point needed = arena.size;
  std::size_t first_outside = birds.size();
  for (std::size_t index = 0; index < birds.positions.size(); ++index) {
    const std::size_t axis = index % birds.dimensions;
    const float at = birds.positions[index];
    const float origin = arena.origin[axis];
    if (at < origin) {
      return bird_error(
          birds, index / birds.dimensions,
          std::string(" is outside the world, at ") + "xyz"[axis] + " = " + number_text(at) +
              "; the world starts at " + number_text(origin) +
              ", so lower world.origin, shift the birds or set world.edges = \"open\"");
    }
    if (at > arena.end(static_cast<int>(axis)))
      first_outside = std::min(first_outside, index / birds.dimensions);
    if (at > origin + needed[axis]) needed[axis] = std::floor(at - origin) + 1;
  }
  if (first_outside == birds.size()) return {};
  const auto text_of = [&](const Point& size) {
    std::string text = "[";
    for (int axis = 0; axis < arena.dimensions; ++axis)
      text += (axis > 0 ? ", " : "") + number_text(size[axis]);
    return text + "]";
  };
  return bird_error(birds, first_outside,
                    " is outside the world of size " + text_of(arena.size) +
                        "; these birds need world.size = " + text_of(needed));
}

Status check_ids(const BirdList& birds) {
  std::vector<std::uint32_t> ids = birds.ids;
  sort_by(ids);
  if (!ids.empty() && ids.back() > kMaxBirdId) {
    return bad_input("the id " + std::to_string(ids.back()) + " is past the limit of " +
                     std::to_string(kMaxBirdId));
  }
  const auto twice = std::ranges::adjacent_find(ids);
  if (twice != ids.end()) return bad_input("two birds have the id " + std::to_string(*twice));
  return {};
}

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

Status check_counts_to_come(const Script& script, const Runtime& runtime) {
  const std::uint64_t bytes_each = bytes_per_bird(layout_of(script.scene, {}));
  for (const Event& event : script.events) {
    for (const Setting& setting : event.set) {
      const double* const count = std::get_if<double>(&setting.value.held);
      if (count == nullptr || !setting.key.ends_with(".count")) continue;
      const auto birds = static_cast<std::int64_t>(*count);
      const Status fits = check_room(birds, birds * bytes_each, runtime);
      if (!fits.ok()) return error_at(setting.origin, fits.error().message);
    }
  }
  return {};
}

Status make_room(WorldState& world, const Scene& scene, std::span<Flock* const> flocks) {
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

Result<std::vector<std::int64_t>> count_by_species(const BirdList& birds, const Scene& scene) {
  std::vector<std::int64_t> counts(scene.species.size());
  if (birds.species.empty()) counts[0] = static_cast<std::int64_t>(birds.size());
  const std::vector<std::size_t> numbers = species_numbers(birds, scene);
  for (const std::uint8_t species : birds.species) {
    if (species >= numbers.size()) return bad_input("a bird's species has no name");
    if (numbers[species] == counts.size()) {
      std::string known;
      for (const Species& kind : scene.species) known += (known.empty() ? "" : ", ") + kind.name;
      const std::string& name = birds.species_names[species];
      return bad_input("the birds name the species \"" + name + "\", and the scene has only " +
                       known + "; add [species." + name + "] to it");
    }
    ++counts[numbers[species]];
  }
  return counts;
}

Status check_birds(const BirdList& birds, const Scene& scene) {
  if (birds.positions.empty()) return {};
  if (birds.dimensions != scene.dimensions()) {
    return bad_input("the birds have " + std::to_string(birds.dimensions) +
                     " coordinates and the world has " + std::to_string(scene.dimensions()) +
                     "; world.size takes one number for each");
  }
  const auto fits = [](const auto& column, std::size_t size) {
    return column.empty() || column.size() == size;
  };
  if (!fits(birds.positions, birds.size() * birds.dimensions) ||
      !fits(birds.velocities, birds.positions.size()) || !fits(birds.ids, birds.size()) ||
      !fits(birds.species, birds.size())) {
    return bad_input("the birds' columns differ in length");
  }
  VOLERY_TRY(check_numbers(birds, birds.positions, kMaxLength, "position"));
  VOLERY_TRY(check_numbers(birds, birds.velocities, kMaxSpeed, "velocity"));
  VOLERY_TRY(check_bounds(birds, Arena::of(scene)));
  return check_ids(birds);
}

void add_given_birds(WorldState& world, const BirdList& birds) {
  const std::vector<std::size_t> numbers = species_numbers(birds, world.scene);
  const std::int64_t first_id = world.next_id;
  for (std::size_t row = 0; row < birds.size(); ++row) {
    const std::size_t species = birds.species.empty() ? 0 : numbers[birds.species[row]];
    Flock& flock = world.flocks[species];
    const std::size_t slot = flock.birds.size();
    flock.birds.resize(slot + 1);
    const std::int64_t id =
        birds.ids.empty() ? first_id + static_cast<std::int64_t>(row) : birds.ids[row];
    flock.birds.ids()[slot] = static_cast<std::int32_t>(id);
    world.next_id = std::max(world.next_id, id + 1);
    for (int axis = 0; axis < birds.dimensions; ++axis) {
      const std::size_t index = row * birds.dimensions + axis;
      flock.birds.column(axis)[slot] = birds.positions[index];
      if (!birds.velocities.empty())
        flock.birds.column(birds.dimensions + axis)[slot] = birds.velocities[index];
    }
    if (birds.velocities.empty()) draw_velocity(world, species, slot);
  }
}

void add_drawn_birds(WorldState& world, std::size_t species, std::size_t count) {
  Flock& flock = world.flocks[species];
  const std::size_t first = flock.birds.size();
  flock.birds.resize(first + count);
  for (std::size_t slot = first; slot < first + count; ++slot) {
    flock.birds.ids()[slot] = static_cast<std::int32_t>(world.next_id++);
    draw_position(world, world.scene.species[species], flock.birds, slot);
    draw_velocity(world, species, slot);
  }
}

void trim_birds(Birds& birds, std::size_t count) {
  if (count >= birds.size()) return;
  std::vector<std::int32_t> ids(birds.ids(), birds.ids() + birds.size());
  std::ranges::nth_element(ids, ids.begin() + static_cast<std::ptrdiff_t>(count));
  birds.remove_if([&](std::int32_t id) { return id >= ids[count]; });
}

}  // namespace volery::core
