// The birds of a picture, as outlines or specks, and their trails.
#pragma once

#include <cstdint>
#include <vector>

#include "draw/outline.hpp"
#include "draw/specks.hpp"
#include "draw/stage.hpp"

namespace volery::core {

// From beak to tail, in the world's units.
float size_of_species(const World& world, std::size_t species);

// Adds the step that the birds have just flown.
void lay_trails(const Stage& stage, Specks& specks);

class FlockDrawing {
 public:
  void draw(const Stage& stage, Specks& specks, Figures& figures);

 private:
  struct Outlined {
    std::uint32_t id;
    const Plumage* plumage;
    Placement place;
    Wings wings;
    Rgba color;
  };

  void draw_species(const Stage& stage, std::size_t species, Specks& specks);

  std::vector<Outlined> outlined_;
};

}  // namespace volery::core
