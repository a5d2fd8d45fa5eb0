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

Rules reynolds_rules();
Rules starling_rules();
Rules vicsek_rules();
Rules couzin_rules();

inline Rules rules_of(Model model) {
  switch (model) {
    case Model::starling: return starling_rules();
    case Model::vicsek: return vicsek_rules();
    case Model::couzin: return couzin_rules();
    case Model::reynolds: break;
  }
  return reynolds_rules();
}

}  // namespace volery::core
