// What the world needs to know of a model. Each has one file here that defines its Rules.
#pragma once

#include "rules/flight.hpp"
#include "space/simd.hpp"

namespace volery::core {

struct Rules {
  int (*remembered_columns)(int dimensions);
  Habits (*habits)(const Species& species);
  // Flies the birds in these slots; the run starts at a multiple of kWidestVector.
  void (*fly)(const SimdTarget& simd, const Flight& flight, SlotRun slots);
  // Whether the first remembered column is the bird's roll, in radians with the right wing down.
  bool banks = false;
};

inline Sight sight_of(const Species& species) {
  return {species.view_radius, Cone::of_degrees(species.field_of_view),
          static_cast<int>(species.neighbors), species.separation_radius};
}

// A model's own file defines this for it.
template <Model kModel>
Rules rules_for();

const Rules& rules_of(Model model);

}  // namespace volery::core
