#include "rules/influences-inl.hpp"
#include "space/edges-inl.hpp"
#include "space/tree_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE {

namespace {

constexpr float kNarrowestOval = 4;
constexpr float kLevelSpring = 0.8F;   // 1/s²
constexpr float kLevelDamping = 0.4F;  // 1/s

// A bird turns toward the spot from afar, along the orbit when on it, and away from within it.
template <int D>
HWY_INLINE Vec<D> way_to_circle(const Vec<D>& outward, Floats share_of_radius,
                                const Vec<D>& heading) {
  const Floats outside = clamp(share_of_radius * (1.5F / kOrbitShare) - 1.0F, -1, 2);
  return side_toward(heading, outward) * saturate(2.0F - outside) - outward * outside;
}

// A turn toward home, the harder the farther out the bird is and the more it heads away.
template <int D>
HWY_INLINE Vec<D> roost_force(const Field& roost, const Point& size, Vec<D> out,
                              const Flyers<D>& birds) {
  for (int axis = 0; axis < 2 && roost.oval; ++axis) {
    out[axis] = out[axis] * std::min(std::max(size[0], size[1]) / size[axis], kNarrowestOval);
  }
  Vec<D> force = zero<D>();
  Vec<D> heading = birds.heading;
  if constexpr (D == 3) {  // height is held by a damped spring, and the turn is level
    force[2] = out[2] * -kLevelSpring - birds.velocity[2] * kLevelDamping;
    out[2] = heading[2] = floats(0);
    heading = unit(heading);
  }
  const Floats overshoot = max(length(out) - roost.radius, floats(0));
  const Floats leaving = (dot(heading, unit(out)) + 1.0F) * 0.5F;
  return force + side_toward(-out, heading) * (overshoot * leaving * roost.strength);
}

// Along the nearest stretch, and back toward it from beyond the path's radius.
template <int D>
HWY_INLINE Vec<D> way_along(const Field& path, const Flight& flight, const Flyers<D>& birds) {
  const Vec<D> ahead = birds.position + birds.velocity * (flight.species.look_ahead / 2);
  const std::size_t count = path.points.size();
  Floats nearest = floats(Box::kFar * Box::kFar);
  Vec<D> to_path = zero<D>();
  Vec<D> onward = zero<D>();
  for (std::size_t index = 0; index < (path.loop ? count : count - 1); ++index) {
    const Vec<D> from = vec<D>(path.points[index]);
    const Vec<D> half = (vec<D>(path.points[(index + 1) % count]) - from) * 0.5F;
    const Vec<D> at = offset_in(flight.arena, from + half, ahead);
    const Floats along = dot(at, half) / max(squared(half), floats(kNoLength));
    const Vec<D> gap = half * clamp(along, -1, 1) - at;
    // Past a corner two stretches are equally near, and the one that the bird has left must lose.
    const Mask left_behind = along >= 1.0F;
    const Floats distance = squared(gap) * select(left_behind, floats(1.001F), floats(1));
    const Mask nearer = has_direction(half) & (distance < nearest);
    const bool last = !path.loop && index + 2 == count;
    nearest = select(nearer, distance, nearest);
    to_path = select(nearer, gap, to_path);
    onward = select(nearer, last ? only(!left_behind, half) : half, onward);
  }
  const Floats astray = clamp(length(to_path) / std::max(path.radius, kNoLength) - 1.0F, 0, 2);
  return unit(onward) + unit(to_path) * astray;
}

template <int D>
HWY_INLINE void feel_field(const Flight& flight, const Field& field, const PlacedField& placed,
                           Mask lanes, const Flyers<D>& birds, Influences<D>& influences) {
  const float speed = flight.habits.fastest;
  const float strength = placed.now.strength;
  const Vec<D> out = offset_in(flight.arena, vec<D>(placed.now.center), birds.position);
  const Floats share = length(out) / std::max(field.radius, kNoLength);
  const Mask within = lanes & (share < 1.0F);
  const Vec<D> outward = select(has_direction(out), unit(out), birds.heading);
  switch (field.kind) {
    case FieldKind::repel:
      add_where(within, influences.fields,
                steer(out, birds.velocity, speed) * ((1.0F - share) * strength));
      break;
    case FieldKind::attract:
      add_where(within, influences.fields,
                steer(way_to_circle(outward, share, birds.heading), birds.velocity, speed) *
                    ((1.0F - share) * strength));
      break;
    case FieldKind::gust:
      add_where(within, influences.air, outward * ((1.0F - share * share) * (speed * strength)));
      break;
    case FieldKind::wind:
      add_where(field.radius > 0 ? within : lanes, influences.air,
                vec<D>(placed.direction) * (speed * strength));
      break;
    case FieldKind::roost:
      influences.fields = influences.fields + roost_force(field, flight.arena.size, out, birds);
      break;
    case FieldKind::path:
      influences.fields = influences.fields +
                          steer(way_along(field, flight, birds), birds.velocity, speed) * strength;
      break;
  }
}

}  // namespace

template <int D>
void feel_fields(const Flight& flight, const Flyers<D>& birds, Influences<D>& influences) {
  const BoxList& list = flight.fields.list();
  const Standpoint<D> from{birds.position, flight.arena.wraps() ? &flight.arena.size : nullptr};
  for (LeavesWithin<D> leaves(list.tree(), from, floats(0)); leaves.advance();) {
    const std::uint32_t item = list.item_at(leaves.leaf());
    const PlacedField& placed = flight.fields[item];
    if (placed.now.strength == 0 || (placed.species >> flight.species_number & 1) == 0) continue;
    feel_field(flight, flight.scene.fields[item], placed, leaves.lanes(), birds, influences);
  }
}

template <int D>
void feel_steering(const Flight& flight, std::size_t slot, Influences<D>& influences) {
  const std::int32_t* const ids = flight.index.birds().ids() + slot;
  float forces[D][kLanes] = {};
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    const std::size_t place = place_of(static_cast<std::uint32_t>(ids[lane]), flight.steered);
    if (place == flight.steered.size()) continue;
    for (int axis = 0; axis < D; ++axis) forces[axis][lane] = flight.steered[place].force[axis];
  }
  for (int axis = 0; axis < D; ++axis) influences.fields[axis] = load(forces[axis]);
}

template void feel_steering(const Flight&, std::size_t, Influences<2>&);
template void feel_steering(const Flight&, std::size_t, Influences<3>&);
template void feel_fields(const Flight&, const Flyers<2>&, Influences<2>&);
template void feel_fields(const Flight&, const Flyers<3>&, Influences<3>&);

}  // namespace volery::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
