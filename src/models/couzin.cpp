// Three zones around each bird, and a limit on its turning (Couzin et al. 2002).
#include "math/functions.hpp"
#include "math/gaussian-inl.hpp"
#include "rules/model.hpp"
#include "rules/turning-inl.hpp"
#include "scene/key_row.hpp"

HWY_BEFORE_NAMESPACE();
namespace volery::core::HWY_NAMESPACE::models::couzin {

struct Couzin {
  using Section = Species;
  float orientation_width, attraction_width;
  float turn_rate;  // degrees/s
};

template <int D>
class Zones {
 public:
  HWY_INLINE Zones(const Step& step, const Block<D>& block, const Vec<D>& heading)
      : observer_{block.position, heading, block.slots},
        repulsion_edge_(squared_floats(step.species.separation_radius)),
        orientation_edge_(squared_floats(step.traits.sight.align_radius)),
        attraction_edge_(squared_floats(step.traits.sight.view_radius)),
        headings_(step.company()),
        cone_(step.traits.sight.cone) {
    if (cone_.all_round) cone_.edge = -2;  // beyond the reach of rounding
  }

  HWY_INLINE void add(std::size_t slot, const Vec<D>& offset) {
    const Floats distance_squared = squared(offset);
    const Mask other = !equal(observer_.slots, ints(static_cast<std::int32_t>(slot)));
    const Mask near = other & (distance_squared < repulsion_edge_);
    const Mask seen = except(other & observer_.sees(cone_, offset, distance_squared), near);
    const Mask beside = seen & (distance_squared < orientation_edge_);
    const Mask far = except(seen & (distance_squared < attraction_edge_), beside);
    const Vec<D> toward = unit(offset);
    toward_far_.add(far, toward, grid());
    headings_.add(beside, slot);
    aligns_ = aligns_ | beside;
    if (!any(near)) return;
    toward_near_.add(near, toward, grid());
    crowded_ = crowded_ | near;
    shares_spot_ = shares_spot_ | except(near, has_direction(offset));
  }

  HWY_INLINE void carry() {
    toward_near_.carry();
    headings_.carry();
    toward_far_.carry();
  }

  // A unit vector for each zone that the bird heeds, and zero for the others.
  HWY_INLINE SocialForces<D> directions(Ints ids) {
    Vec<D> away = -toward_near_.total(grid());
    if (any(shares_spot_)) add_where(shares_spot_, away, own_direction<D>(ids));
    return {unit(away),
            only(except(aligns_, crowded_), unit(headings_.total() + observer_.heading)),
            only(!crowded_, unit(toward_far_.total(grid())))};
  }

 private:
  static HWY_INLINE Floats grid() { return floats(kUnitGrid); }
  static HWY_INLINE Floats squared_floats(float radius) { return floats(radius * radius); }

  Observer<D> observer_;
  Floats repulsion_edge_, orientation_edge_, attraction_edge_;  // squared
  FixedSum<D> toward_near_, toward_far_;
  HeadingSum<D> headings_;
  Mask crowded_ = no_lanes(), shares_spot_ = no_lanes(), aligns_ = no_lanes();
  Cone cone_;
};

// By at most an angle of this cosine and sine. Angles are compared by their chords, since the
// cosines of small ones are all 1 in a float.
template <int D>
HWY_INLINE Vec<D> turned_toward(const Vec<D>& desired, const Vec<D>& heading, const CosSin& most) {
  const Vec<D> limit = heading * static_cast<float>(most.cos) +
                       side_toward(desired, heading) * static_cast<float>(most.sin);
  return select(squared(desired - heading) <= static_cast<float>(2 - 2 * most.cos), desired, limit);
}

template <int D>
HWY_INLINE void fly(const Step& step, std::size_t slot) {
  Block<D> block = load_block<D>(step.index.birds(), slot);
  const std::size_t home = enter_company(step, block, slot);
  const Vec<D> heading = heading_of(block.velocity, block.ids);
  Zones<D> zones(step, block, heading);
  add_birds_within(step.company(), step.traits.sight.reach(), block, home, zones);
  const SocialForces<D> directions = zones.directions(block.ids);

  const Influences<D> outside = influences_on<D>(step, slot);
  if (step.probe != nullptr) {
    const SocialForces<D> social{force_toward(step, directions.separation, heading),
                                 force_toward(step, directions.alignment, heading),
                                 force_toward(step, directions.cohesion, heading)};
    return answer_probe(step, social, outside, slot);
  }

  LaneDraws draws(step.noise_key, block.ids);
  const Vec<2> error = cos_sin_of_radians(gaussian(draws) * step.species.noise);
  const Vec<D> desired = turned_aside(unit_or(directions.sum(), heading), error, draws);
  const Vec<D> by_rule = turned_toward(desired, heading, step.prepared.as<CosSin>());
  const Floats speed = pace_of(step, block.ids) * step.species.speed;
  move_on(step, block, velocity_under(outside, step, heading, by_rule, speed), outside.room, slot);
}

}  // namespace volery::core::HWY_NAMESPACE::models::couzin
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace volery::core {

Model couzin_model() {
  using HWY_NAMESPACE::models::couzin::Couzin;
  Model model;
  model.keys = {
      shared<&Species::field_of_view>(270),
      shared<&Species::separation_radius>(
          1, "With any bird nearer than this, seen or not, it only turns away.")
          .slide(0, 5),
      key<&Couzin::orientation_width>("orientation_width", "length", kLength, 1,
                                      "The width of the zone beyond separation_radius, in which it "
                                      "aligns with the birds that it sees.")
          .slide(0, 10),
      key<&Couzin::attraction_width>(
          "attraction_width", "length", kLength, 14,
          "The width of the outer zone, in which it turns toward the birds that it sees.")
          .slide(0, 30),
      shared<&Species::speed>(3).slide(0.5, 10),
      key<&Couzin::turn_rate>("turn_rate", "degrees/s", {0, 1e6}, 40,
                              "The fastest that a bird turns.")
          .slide(0, 200),
      shared<&Species::noise>(
          0.05, "The standard deviation of the error in the direction that a bird turns toward.")
          .slide(0, 1),
      // Keys of every model, in this one's units.
      shared<&Scene::dt>(0.1),
      shared<&Scene::steps>(3000),
      shared<&WorldSettings::size>({50, 50, 50}),
      shared<&WorldSettings::edges>(Edges::open),
      shared<&Species::count>(100).slide(0, 1000),
      shared<&Species::start_radius>(5),
      shared<&Species::look_ahead>(2.5).slide(0, 10),
      shared<&Species::chase_radius>(60).slide(0, 120),
      shared<&Species::attack_time>(9).slide(0, 30),
      shared<&Species::rest_time>(6).slide(0, 30),
      shared<&Species::catch_radius>(0).slide(0, 3),
      shared<&Species::flee_radius>(7).slide(0, 20),
      shared<&View::bird_size>(0.8).slide(0.1, 3),
      shared<&View::playback_speed>(3).slide(0.5, 12),
  };
  model.traits = [](const Behavior& species) {
    const auto own = species.own.as<Couzin>();
    const float align_radius = species.separation_radius + own.orientation_width;
    const Sight sight{.view_radius = align_radius + own.attraction_width,
                      .cone = Cone::of_degrees(species.field_of_view),
                      .near_radius = species.separation_radius,
                      .align_radius = align_radius,
                      .heeds_near = true,
                      .by_heading = true};
    return Traits{sight, species.speed, species.speed};
  };
  model.prepare = [](const Scene& /*scene*/, StepInputs& step) {
    const double turns = double{step.species.own.as<Couzin>().turn_rate} * step.dt / 360;
    step.prepared = OwnData(cos_sin_of_turns(std::min(turns, 0.5)));  // the sharpest turn
  };
  return model;
}

}  // namespace volery::core
#endif
