#include "rules/perches.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <unordered_map>

#include "math/random.hpp"
#include "rules/fields.hpp"
#include "scene/keys.hpp"
#include "space/arena.hpp"

namespace volery::core {
namespace {

// Seats lie this many spacings apart on average, and unevenly, but never nearer than one.
constexpr double kSeatPitch = 1.25;
constexpr double kSeatJitter = 0.09;  // of that
constexpr float kUsualRest = 15;      // seconds, as a viewer sees them

// Whole numbers that a float holds. Of two names with the same one, the later takes the next.
std::map<std::uint32_t, const Field*> perches_by_key(const Scene& scene) {
  constexpr std::uint32_t kPerchKeys = 1 << 24;
  std::map<std::uint32_t, const Field*> fields;
  for (const Field& field : scene.fields) {
    if (!kind_of(field).is_perch) continue;
    std::uint64_t bits = 0;
    for (const char letter : field.name) bits = combine(bits, static_cast<unsigned char>(letter));
    while (!fields.emplace(bits % kPerchKeys, &field).second) ++bits;
  }
  return fields;
}

std::uint64_t species_on(const Field& field, const Scene& scene) {
  if (!field.species.empty()) return scene.species_bits(field.species);
  std::uint64_t bits = 0;
  for (std::size_t species = 0; species < scene.species.size(); ++species)
    bits |= std::uint64_t{scene.species[species].chases.empty() ? 1U : 0U} << species;
  return bits;
}

// The open seats so far, by cubes as large as the widest spacing.
class SeatGrid {
 public:
  explicit SeatGrid(float side) : side_(side) {}

  void add(const Point& seat) { cells_.emplace(cell_of(seat, kOwnCell), seat); }

  bool has_one_within(const Point& at, double distance) const {
    for (int cell = 0; cell < kCellsAround; ++cell) {
      const auto [first, last] = cells_.equal_range(cell_of(at, cell));
      const auto is_near = [&](const auto& seat) {
        return length_between(at, seat.second) < distance;
      };
      if (std::any_of(first, last, is_near)) return true;
    }
    return false;
  }

 private:
  static constexpr int kCellsAround = 27;
  static constexpr int kOwnCell = 13;

  std::uint64_t cell_of(const Point& at, int around) const {
    std::uint64_t cell = 0;
    for (int axis = 0; axis < 3; ++axis, around /= 3)
      cell =
          combine(cell, static_cast<std::int64_t>(std::floor(at[axis] / side_)) + around % 3 - 1);
    return cell;
  }

  double side_;
  std::unordered_multimap<std::uint64_t, Point> cells_;
};

bool is_beyond_walls(const Point& at, const Arena& arena) {
  for (int axis = 0; axis < arena.dimensions && arena.walled(); ++axis) {
    if (at[axis] < arena.origin[axis] || at[axis] > arena.end(axis)) return true;
  }
  return false;
}

}  // namespace

bool has_perches(const Scene& scene) {
  return std::ranges::any_of(scene.fields,
                             [](const Field& field) { return kind_of(field).is_perch; });
}

double length_between(const Point& from, const Point& to) {
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis)
    squared += (double{to[axis]} - from[axis]) * (double{to[axis]} - from[axis]);
  return std::sqrt(squared);
}

double length_of_perch(const Field& field) {
  double length = 0;
  for (std::size_t index = 1; index < field.points.size(); ++index)
    length += length_between(field.points[index - 1], field.points[index]);
  return length;
}

float radius_of_perch(const Field& field, double share) {
  const auto keys = field.own.as<PerchKeys>();
  return static_cast<float>(keys.thickness / 2.0 * (1 - keys.taper * share));
}

Result<Perches> Perches::of(const Scene& scene) {
  Perches all;
  all.time_scale_ = time_scale_of(scene.model);
  const auto usual_bird =
      static_cast<float>(find_key(Table::view, "bird_size", scene.model)->preset.numbers[0]);
  for (const auto& [key, field] : perches_by_key(scene)) {
    const auto keys = field->own.as<PerchKeys>();
    const float spacing = keys.spacing.value_or(usual_bird);
    const double length = length_of_perch(*field);
    const double seats = std::max(1.0, std::floor(length / (kSeatPitch * spacing)));
    if (seats > static_cast<double>(kMaxSeats - all.seats_.size())) {
      return bad_input("fields." + field->name + " brings the perches past the limit of " +
                       std::to_string(kMaxSeats) + " seats; shorten them, or raise their spacing");
    }
    const Perch& perch = all.perches_.emplace_back(
        Perch{species_on(*field, scene), static_cast<float>(key),
              static_cast<std::uint32_t>(all.seats_.size()), static_cast<std::uint32_t>(seats),
              field->strength, field->radius, spacing,
              keys.rest_time.value_or(kUsualRest * all.time_scale_), keys.alarm * spacing});
    all.widest_alarm_ = std::max(all.widest_alarm_, perch.alarm_radius);
    all.add_seats(*field, length, upward(scene.dimensions()));
    for (std::size_t species = 0; species < scene.species.size(); ++species) {
      if ((perch.species >> species & 1) != 0)
        all.eagerness_[species] = std::max(all.eagerness_[species], perch.strength);
    }
  }
  all.open_seats(Arena::of(scene));
  return all;
}

// They are counted from the first point, so that a change of length leaves them where they are.
void Perches::add_seats(const Field& field, double length, const Point& up) {
  const Perch& perch = perches_.back();
  const double pitch = std::min(kSeatPitch * perch.spacing, length);
  Draws jitter(static_cast<std::uint64_t>(perch.key), 0);
  const auto place_of = [&](std::uint32_t seat) {
    return (seat + 0.5 + jitter.between(-kSeatJitter, kSeatJitter)) * pitch;
  };
  std::uint32_t seat = 0;
  double place = place_of(seat);
  double start = 0;
  for (std::size_t index = 1; index < field.points.size(); ++index) {
    const Point& from = field.points[index - 1];
    const Point& to = field.points[index];
    const double piece = length_between(from, to);
    Bough bough{
        {}, {}, static_cast<std::uint32_t>(perches_.size() - 1), perch.first_seat + seat, 0};
    for (int axis = 0; axis < 3; ++axis) {
      bough.half[axis] = (to[axis] - from[axis]) / 2;
      bough.middle[axis] = from[axis] + bough.half[axis];
    }
    // NOLINTNEXTLINE(cert-flp30-c): the seat counts the rounds, and the place follows from it
    for (; seat < perch.seats && place <= start + piece; place = place_of(++seat), ++bough.seats) {
      const double share = piece > 0 ? (place - start) / piece : 0;
      const float lift = radius_of_perch(field, length > 0 ? place / length : 0);
      Point& at = seats_.emplace_back().position;
      for (int axis = 0; axis < 3; ++axis)
        at[axis] = static_cast<float>(from[axis] + 2 * share * bough.half[axis]) + up[axis] * lift;
    }
    if (bough.seats > 0) boughs_.push_back(bough);
    start += piece;
  }
}

void Perches::open_seats(const Arena& arena) {
  if (perches_.empty()) return;
  SeatGrid open(std::ranges::max(perches_, {}, &Perch::spacing).spacing);
  for (const Perch& perch : perches_) {
    for (Seat& seat : std::span(seats_).subspan(perch.first_seat, perch.seats)) {
      seat.position = arena.home_of(seat.position);
      if (perch.strength == 0 || is_beyond_walls(seat.position, arena) ||
          open.has_one_within(seat.position, perch.spacing))
        continue;
      seat.is_open = 1;
      open.add(seat.position);
    }
  }
}

}  // namespace volery::core
