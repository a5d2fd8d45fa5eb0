// Three zones around each bird, and a limit on its turning (Couzin et al. 2002).
#include "math/functions.hpp"
#include "math/gaussian-inl.hpp"
#include "rules/model.hpp"
#include "rules/turning-inl.hpp"
#include "space/gaze-inl.hpp"
#include "space/within-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::couzin {

namespace {

template <int D>
class Zones {
 public:
  HWY_INLINE Zones(const Flight& flight, const Block<D>& block, const Vec<D>& heading)
      : gaze_{block.position, heading, block.slots},
        repulsion_edge_(squared_floats(flight.species.separation_radius)),
        orientation_edge_(
            squared_floats(flight.species.separation_radius + flight.species.orientation_width)),
        attraction_edge_(squared_floats(flight.habits.sight.view_radius)),
        headings_(flight.index),
        cone_(flight.habits.sight.cone) {
    if (cone_.all_round) cone_.edge = -2;  // beyond the reach of rounding
  }

  HWY_INLINE void add(std::size_t slot, const Vec<D>& offset) {
    const Floats distance_squared = squared(offset);
    const Mask other = !equal(gaze_.slots, ints(static_cast<std::int32_t>(slot)));
    const Mask near = other & (distance_squared < repulsion_edge_);
    const Mask seen = hn::AndNot(near, other & gaze_.sees(cone_, offset, distance_squared));
    const Mask beside = seen & (distance_squared < orientation_edge_);
    const Mask far = hn::AndNot(beside, seen & (distance_squared < attraction_edge_));
    const Vec<D> toward = unit(offset);
    toward_far_.add(far, toward, grid());
    headings_.add(beside, slot);
    aligns_ = aligns_ | beside;
    if (!any(near)) return;
    toward_near_.add(near, toward, grid());
    crowded_ = crowded_ | near;
    shares_spot_ = shares_spot_ | hn::AndNot(has_direction(offset), near);
  }

  HWY_INLINE void carry() {
    toward_near_.carry();
    headings_.carry();
    toward_far_.carry();
  }

  // A unit vector for each zone that the bird heeds, and zero for the others.
  HWY_INLINE SocialUrges<D> wishes(Ints ids) {
    Vec<D> away = -toward_near_.total(grid());
    if (any(shares_spot_)) add_where(shares_spot_, away, own_direction<D>(ids));
    return {unit(away),
            only(hn::AndNot(crowded_, aligns_), unit(headings_.total() + gaze_.heading)),
            only(!crowded_, unit(toward_far_.total(grid())))};
  }

 private:
  static HWY_INLINE Floats grid() { return floats(kUnitGrid); }
  static HWY_INLINE Floats squared_floats(float radius) { return floats(radius * radius); }

  Gaze<D> gaze_;
  Floats repulsion_edge_, orientation_edge_, attraction_edge_;  // squared
  FixedSum<D> toward_near_, toward_far_;
  HeadingSum<D> headings_;
  Mask crowded_ = no_lanes(), shares_spot_ = no_lanes(), aligns_ = no_lanes();
  Cone cone_;
};

// By at most an angle of this cosine and sine. Angles are compared by their chords, since the
// cosines of small ones are all 1 in a float.
template <int D>
HWY_INLINE Vec<D> turned_toward(const Vec<D>& wish, const Vec<D>& heading, const CosSin& most) {
  const Vec<D> limit = heading * static_cast<float>(most.cos) +
                       side_toward(wish, heading) * static_cast<float>(most.sin);
  return select(squared(wish - heading) <= static_cast<float>(2 - 2 * most.cos), wish, limit);
}

template <int D>
void fly_block(const Flight& flight, const CosSin& sharpest_turn, std::size_t slot) {
  const Block<D> block = load_block<D>(flight.index.birds(), slot);
  const Vec<D> heading = heading_of(block.velocity, block.ids);
  Zones<D> zones(flight, block, heading);
  add_birds_within(flight.index, flight.habits.sight.reach(), block, slot, zones);
  const SocialUrges<D> wishes = zones.wishes(block.ids);

  const Influences<D> outside = feel_influences(flight, block, slot);
  if (flight.probe != nullptr) {
    const SocialUrges<D> social{urge_toward(flight, wishes.separation, heading),
                                urge_toward(flight, wishes.alignment, heading),
                                urge_toward(flight, wishes.cohesion, heading)};
    return answer_probe(*flight.probe, social, outside, slot);
  }

  LaneDraws draws(random_key(flight.scene.seed, Purpose::noise, flight.step), block.ids);
  const Vec<2> error = cos_sin_of_radians(gaussian(draws) * flight.species.noise);
  const Vec<D> wish = turned_aside(unit_or(wishes.sum(), heading), error, draws);
  const Vec<D> by_rule = turned_toward(wish, heading, sharpest_turn);
  move_on(flight, block, velocity_under(outside, flight, heading, by_rule), outside.room, slot);
}

}  // namespace

void fly(const Flight& flight, SlotRun slots) {
  const double turns = double{flight.species.turn_rate} * flight.scene.dt / 360;
  const CosSin sharpest_turn = cos_sin_of_turns(std::min(turns, 0.5));
  const auto fly_lanes = flight.arena.dimensions == 2 ? fly_block<2> : fly_block<3>;
  for (std::size_t slot = slots.begin; slot < slots.end; slot += kLanes)
    fly_lanes(flight, sharpest_turn, slot);
}

}  // namespace volery::core::HWY_NAMESPACE::couzin
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

template <>
Rules rules_for<Model::couzin>() {
  return {[](int /*dimensions*/) { return 0; },
          [](const Species& species) {
            const Sight sight{.view_radius = species.separation_radius + species.orientation_width +
                                             species.attraction_width,
                              .cone = Cone::of_degrees(species.field_of_view),
                              .near_radius = species.separation_radius,
                              .heeds_near = true,
                              .by_heading = true};
            return Habits{sight, species.speed, species.speed};
          },
          [](const SimdTarget& simd, const Flight& flight, SlotRun slots) {
            VOLERY_KERNEL(couzin::fly, simd)(flight, slots);
          }};
}

}  // namespace volery::core
#endif
