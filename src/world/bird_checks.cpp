#include "world/bird_checks.hpp"
#include <algorithm>
#include <cmath>
#include <string>
#include "base/limits.hpp"
#include "base/sort.hpp"
#include "scene/value_text.hpp"
#include "scene/values.hpp"
#include "space/arena.hpp"

namespace volery::core {
namespace {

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
    return write_value(point_value(size, arena.dimensions));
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

}  // namespace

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

}  // namespace volery::core
