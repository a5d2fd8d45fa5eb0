// What a model is given for one step of one species.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "rules/fields.hpp"
#include "rules/steering.hpp"
#include "scene/scene.hpp"
#include "space/index.hpp"
#include "space/solids.hpp"
#include "state/birds.hpp"

namespace volery::core {

// A species' settings, in the terms that all models share.
struct Habits {
  Sight sight;
  float slowest = 0;
  float fastest = 0;

  // 0 for birds of one speed, which differ only by rounding.
  float per_speed_range() const { return fastest - slowest > 1e-9F ? 1 / (fastest - slowest) : 0; }
};

struct Flock {
  Birds birds;
  Index index;
  std::size_t capacity = 0;
  Habits habits;
  std::uint64_t chases = 0;  // a bit for each species
  std::uint64_t flees = 0;
};

enum class Urge : std::uint8_t {
  separation,
  alignment,
  cohesion,
  fields,
  other_species,
  obstacles
};
inline constexpr std::size_t kUrges = 6;

// Asks for the accelerations on one bird in place of a step.
struct Probe {
  std::size_t slot = 0;
  std::array<Point, kUrges> urges{};
};

struct Flight {
  const Scene& scene;
  const Arena& arena;
  const Solids& solids;
  const Fields& fields;
  std::span<const SteeredBird> steered;
  std::span<const Flock> flocks;
  std::int64_t step;

  std::size_t species_number;
  const Species& species;
  const Habits& habits;
  const Index& index;  // the old state, which all birds read
  Birds& next;         // the new state, slot for slot
  Probe* probe = nullptr;
};

}  // namespace volery::core
