// What a film shows: a scene in flight, or recorded tracks. Times are seconds on the screen.
#pragma once

#include <memory>

#include "base/result.hpp"
#include "draw/painter.hpp"
#include "world/world.hpp"

namespace volery::core {

// The birds of one frame.
struct Shot {
  const World& world;
  float behind;  // steps before the world's present, from 0 to 1
};

class Footage {
 public:
  virtual ~Footage() = default;

  virtual const World& world() const = 0;
  virtual double length() const = 0;
  virtual double now() const = 0;

  // Whether it must go on to show this time, which never falls from call to call.
  virtual bool is_before(double time) const = 0;
  // Takes one step, which the painter follows if there is one.
  virtual Status advance(Painter* painter) = 0;
  virtual Result<Shot> shot_at(double time) = 0;
};

// The flight at the pace of the page. Its length is that of the scene's steps, and it can go on.
Result<std::unique_ptr<Footage>> film_flight(Script script, const Runtime& runtime);

}  // namespace volery::core
