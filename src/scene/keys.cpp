#include "scene/keys.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "scene/key_row.hpp"

namespace volery::core {
namespace {

using enum Model;
using enum Shape;
using enum FieldKind;

// In the order of their enums.
constexpr std::string_view kEdges[] = {"wrap", "bounce", "steer", "open"};
constexpr std::string_view kShapes[] = {"sphere", "box", "capsule"};
constexpr std::string_view kKinds[] = {"repel", "attract", "gust", "wind", "roost", "path"};
constexpr std::string_view kNoiseKinds[] = {"angular", "vectorial"};
constexpr std::string_view kMovesWith[] = {"old", "new"};
constexpr std::string_view kBirdShapes[] = {"triangle", "raven", "starling"};
constexpr std::string_view kSkies[] = {"night", "dusk"};
constexpr std::string_view kColorings[] = {"none", "heading", "speed", "group", "species"};
constexpr std::string_view kFits[] = {"fixed", "area", "pixels"};
constexpr std::string_view kCameraMoves[] = {"stand", "follow", "orbit"};

constexpr std::string_view kExtraMeasures[] = {"shape", "correlation"};

constexpr Range kWhole{0, kMaxWholeNumber};
constexpr Range kLength{0, kMaxLength};
constexpr Range kExtent{0, kMaxLength, true};
constexpr Range kPlace{-kMaxLength, kMaxLength};
constexpr Range kSpeed{0, kMaxSpeed};
constexpr Range kSteadySpeed{1e-6, kMaxSpeed};  // a bird's velocity is all that holds its heading
constexpr Range kWeight{0, kMaxWeight};
constexpr Range kTime{0, kMaxDuration};
constexpr Range kPeriod{kMinDt, kMaxDuration};  // a step divides by it

// clang-format off
constexpr Key kKeys[] = {
  key<&Scene::format>("format", "", {1, kSceneFormat}, kSceneFormat,
      "The version of the file format.").fixed(),
  key<&Scene::arithmetic>("arithmetic", "", {1, kMaxWholeNumber}, kArithmetic,
      "The version of the engine's arithmetic that the scene was made with.").fixed(),
  key<&Scene::model>("model", reynolds,
      "The rules that birds fly by.").of(kModels).selector().fixed(),
  key<&Scene::seed>("seed", "", kWhole, 1,
      "Decides the starting birds and all noise."),
  key<&Scene::dt>("dt", "s", {kMinDt, kMaxDt}, 0.016666667,
      "The time of one step.").except(vicsek, couzin),
  key<&Scene::dt>("dt", "s", {kMinDt, kMaxDt}, 1,
      "The time of one step.").only(vicsek),
  key<&Scene::dt>("dt", "s", {kMinDt, kMaxDt}, 0.1,
      "The time of one step.").only(couzin),
  key<&Scene::steps>("steps", "", kWhole, 600,
      "How many steps a run takes.").except(vicsek, couzin),
  key<&Scene::steps>("steps", "", kWhole, 3500,
      "How many steps a run takes.").only(vicsek),
  key<&Scene::steps>("steps", "", kWhole, 3000,
      "How many steps a run takes.").only(couzin),

  key<&WorldSettings::size>("size", "length", {kMinWorldSize, kMaxLength}, {1200, 800},
      "From the origin; three numbers make the world 3D, with z up.").except(starling, vicsek, couzin),
  key<&WorldSettings::size>("size", "length", {kMinWorldSize, kMaxLength}, {80, 50},
      "From the origin; three numbers make the world 3D, with z up.").only(starling),
  key<&WorldSettings::size>("size", "length", {kMinWorldSize, kMaxLength}, {10, 10},
      "From the origin; three numbers make the world 3D, with z up.").only(vicsek),
  key<&WorldSettings::size>("size", "length", {kMinWorldSize, kMaxLength}, {50, 50, 50},
      "From the origin; three numbers make the world 3D, with z up.").only(couzin),
  key<&WorldSettings::edges>("edges", Edges::wrap,
      "What a bird does at the end of the world.").of(kEdges).except(couzin),
  key<&WorldSettings::edges>("edges", Edges::open,
      "What a bird does at the end of the world.").of(kEdges).only(couzin),
  key<&WorldSettings::density>("density", "birds per unit area or volume", {0, 1e12}, 0,
      "Scales the size to the count, also as birds come and go; 0 keeps it as given."),

  key<&Species::count>("count", "", {0, kMaxBirds}, 150,
      "How many birds. A change in flight adds birds, or removes the newest.").except(vicsek, couzin).in_named_species(1).slide(0, 5000),
  key<&Species::count>("count", "", {0, kMaxBirds}, 400,
      "How many birds. A change in flight adds birds, or removes the newest.").only(vicsek).in_named_species(1).slide(0, 5000),
  key<&Species::count>("count", "", {0, kMaxBirds}, 100,
      "How many birds. A change in flight adds birds, or removes the newest.").only(couzin).in_named_species(1).slide(0, 1000),
  key<&Species::start_radius>("start_radius", "length", kLength, 0,
      "Birds start in a ball this large; 0 starts them everywhere.").except(couzin),
  key<&Species::start_radius>("start_radius", "length", kLength, 5,
      "Birds start in a ball this large; 0 starts them everywhere.").only(couzin),
  key<&Species::start_position>("start_position", "length", kPlace, {},
      "The center of the ball of start_radius, if that is above 0; without it, the center of the world."),
  key<&Species::start_heading>("start_heading", "", kPlace, {},
      "Birds start within about 15 degrees of this direction; without it, every way."),
  key<&Species::view_radius>("view_radius", "length", kLength, 70,
      "How far a bird sees its own kind.").only(reynolds).slide(0, 200),
  key<&Species::view_radius>("view_radius", "length", kLength, 8,
      "How far a bird sees its own kind.").only(starling).slide(0, 20),
  key<&Species::view_radius>("view_radius", "length", kLength, 1,
      "How far a bird sees its own kind.").only(vicsek).slide(0, 3),
  key<&Species::field_of_view>("field_of_view", "degrees", {0, 360}, 360,
      "The whole angle that a bird sees, around its heading.").only(reynolds).slide(0, 360),
  key<&Species::field_of_view>("field_of_view", "degrees", {0, 360}, 270,
      "The whole angle that a bird sees, around its heading.").only(starling, couzin).slide(0, 360),
  key<&Species::neighbors>("neighbors", "", {0, kMaxNeighbors}, 0,
      "A bird heeds this many of the nearest in view; 0 heeds all.").only(reynolds).slide(0, 20),
  key<&Species::neighbors>("neighbors", "", {1, kMaxNeighbors}, 7,
      "A bird aligns with this many of the nearest in view.").only(starling).slide(1, 20),
  key<&Species::separation_radius>("separation_radius", "length", kLength, 2.5,
      "The most room that a bird asks for; cohesion narrows it.").only(starling).slide(0, 5),
  key<&Species::separation>("separation", "", kWeight, 1,
      "Weight of keeping apart.").only(starling).slide(0, 3),
  key<&Species::separation_radius>("separation_radius", "length", kLength, 26,
      "Birds nearer than this push apart.").only(reynolds).slide(0, 100),
  key<&Species::separation_radius>("separation_radius", "length", kLength, 1,
      "With any bird nearer than this, seen or not, it only turns away.").only(couzin).slide(0, 5),
  key<&Species::orientation_width>("orientation_width", "length", kLength, 1,
      "The width of the next shell, in which it aligns with the birds that it sees.").only(couzin).slide(0, 10),
  key<&Species::attraction_width>("attraction_width", "length", kLength, 14,
      "The width of the outer shell, in which it turns toward the birds that it sees.").only(couzin).slide(0, 30),
  key<&Species::separation>("separation", "", kWeight, 1.6,
      "Weight of keeping apart.").only(reynolds).slide(0, 3),
  key<&Species::alignment>("alignment", "", kWeight, 1,
      "Weight of matching the neighbors' heading.").only(reynolds, starling).slide(0, 3),
  key<&Species::cohesion>("cohesion", "", kWeight, 1,
      "Weight of moving in from the flock's edge.").only(starling).slide(0, 3),
  key<&Species::cohesion>("cohesion", "", kWeight, 0.9,
      "Weight of moving toward the neighbors.").only(reynolds).slide(0, 3),
  key<&Species::min_speed>("min_speed", "length/s", kSpeed, 60,
      "The lowest speed; at most max_speed.").only(reynolds).slide(0, 600),
  key<&Species::max_speed>("max_speed", "length/s", kSpeed, 260,
      "The highest speed.").only(reynolds).slide(0, 600),
  key<&Species::max_force>("max_force", "length/s^2", {0, kMaxForce}, 520,
      "The most that a bird steers, all its urges together.").only(reynolds).slide(0, 2000),
  key<&Species::max_force>("max_force", "length/s^2", {0, kMaxForce}, 20,
      "The hardest turn, as a sideways acceleration.").only(starling).slide(0, 60),
  key<&Species::speed>("speed", "length/s", {0, kMaxSpeed / 2}, 10,
      "The cruising speed; a bird keeps within half and 1.6 times this.").only(starling).slide(1, 25),
  key<&Species::speed>("speed", "length/s", kSteadySpeed, 0.03,
      "The speed of every bird.").only(vicsek).slide(0.005, 0.5),
  key<&Species::speed>("speed", "length/s", kSteadySpeed, 3,
      "The speed of every bird.").only(couzin).slide(0.5, 10),
  key<&Species::turn_rate>("turn_rate", "degrees/s", {0, 1e6}, 40,
      "The fastest that a bird turns toward its wish.").only(couzin).slide(0, 200),
  key<&Species::noise>("noise", "length/s^1.5", kWeight, 0.9,
      "How much a bird wanders.").only(starling).slide(0, 4),
  key<&Species::noise>("noise", "radians", {0, 100}, 1,
      "The whole range of the random turn in each step; if vectorial, a length for each bird summed.").only(vicsek).slide(0, 6.3),
  key<&Species::noise>("noise", "radians", {0, 100}, 0.05,
      "The standard deviation of the error in a bird's wish.").only(couzin).slide(0, 1),
  key<&Species::noise_kind>("noise_kind", NoiseKind::angular,
      "Whether noise turns the new heading, or is added to the summed headings.").of(kNoiseKinds).only(vicsek),
  key<&Species::move_with>("move_with", MoveWith::old_velocity,
      "Which velocity moves a bird in a step.").of(kMovesWith).only(vicsek),
  key<&Species::turbulence>("turbulence", "length/s^2", kWeight, 1,
      "Long slow waves in the air, which bend and fold a flock.").only(starling).slide(0, 10),
  key<&Species::reaction_time>("reaction_time", "s", {0, 1}, 0.05,
      "A bird looks around this often.").only(starling).slide(0, 0.3),
  key<&Species::avoidance>("avoidance", "", kWeight, 4,
      "Weight of steering around obstacles and away from steer edges.").slide(0, 10),
  key<&Species::look_ahead>("look_ahead", "s", kTime, 0.8,
      "How early a bird sees an obstacle or edge coming.").except(vicsek, couzin).slide(0, 3),
  key<&Species::look_ahead>("look_ahead", "s", kTime, 30,
      "How early a bird sees an obstacle or edge coming.").only(vicsek).slide(0, 100),
  key<&Species::look_ahead>("look_ahead", "s", kTime, 2.5,
      "How early a bird sees an obstacle or edge coming.").only(couzin).slide(0, 10),
  key<&Species::chases>("chases", {},
      "The species that this one hunts."),
  key<&Species::chase>("chase", "", kWeight, 3,
      "Weight of the chase.").slide(0, 10),
  key<&Species::chase_radius>("chase_radius", "length", kLength, 500,
      "How far a hunter sees its prey.").except(starling, vicsek, couzin).slide(0, 1000),
  key<&Species::chase_radius>("chase_radius", "length", kLength, 150,
      "How far a hunter sees its prey.").only(starling).slide(0, 300),
  key<&Species::chase_radius>("chase_radius", "length", kLength, 5,
      "How far a hunter sees its prey.").only(vicsek).slide(0, 10),
  key<&Species::chase_radius>("chase_radius", "length", kLength, 60,
      "How far a hunter sees its prey.").only(couzin).slide(0, 120),
  key<&Species::attack_time>("attack_time", "s", kTime, 3,
      "How long an attack lasts.").except(vicsek, couzin).slide(0, 10),
  key<&Species::attack_time>("attack_time", "s", kTime, 180,
      "How long an attack lasts.").only(vicsek).slide(0, 600),
  key<&Species::attack_time>("attack_time", "s", kTime, 9,
      "How long an attack lasts.").only(couzin).slide(0, 30),
  key<&Species::rest_time>("rest_time", "s", kTime, 2.5,
      "How long a hunter rests between attacks.").except(vicsek, couzin).slide(0, 10),
  key<&Species::rest_time>("rest_time", "s", kTime, 120,
      "How long a hunter rests between attacks.").only(vicsek).slide(0, 600),
  key<&Species::rest_time>("rest_time", "s", kTime, 6,
      "How long a hunter rests between attacks.").only(couzin).slide(0, 30),
  key<&Species::flees>("flees", {},
      "The species that this one flees."),
  key<&Species::flee>("flee", "", kWeight, 4,
      "Weight of fleeing.").slide(0, 10),
  key<&Species::flee_radius>("flee_radius", "length", kLength, 120,
      "How far a bird sees what it flees.").except(starling, vicsek, couzin).slide(0, 400),
  key<&Species::flee_radius>("flee_radius", "length", kLength, 9,
      "How far a bird sees what it flees.").only(starling).slide(0, 30),
  key<&Species::flee_radius>("flee_radius", "length", kLength, 1.2,
      "How far a bird sees what it flees.").only(vicsek).slide(0, 4),
  key<&Species::flee_radius>("flee_radius", "length", kLength, 7,
      "How far a bird sees what it flees.").only(couzin).slide(0, 20),

  key<&Obstacle::shape>("shape", sphere,
      "A sphere is a disc in 2D; a capsule is a thick wall.").of(kShapes).selector(),
  key<&Obstacle::position>("position", "length", kPlace, kRequired,
      "The center, or a capsule's first end."),
  key<&Obstacle::end>("end", "length", kPlace, kRequired,
      "The other end.").only(capsule),
  key<&Obstacle::size>("size", "length", kExtent, kRequired,
      "The lengths of the sides, which lie along the axes.").only(box),
  key<&Obstacle::radius>("radius", "length", kExtent, 50,
      "From the center to the surface.").only(sphere).slide(1, 300),
  key<&Obstacle::radius>("radius", "length", kExtent, 10,
      "Half the thickness.").only(capsule).slide(1, 100),
  key<&Obstacle::inside>("inside", false,
      "Keeps birds in, like a tank, and not out."),

  key<&Field::kind>("kind", repel,
      "What the field does to birds.").of(kKinds).selector(),
  key<&Field::species>("species", {},
      "The species that feel it; an empty list means all."),
  key<&Field::position>("position", "length", kPlace, kRequired,
      "The center.").only(repel, attract, gust, roost),
  key<&Field::position>("position", "length", kPlace, {},
      "The center of a wind that has a radius.").only(wind),
  key<&Field::direction>("direction", "", kPlace, kRequired,
      "Where the wind blows to; not zero.").only(wind),
  key<&Field::points>("points", "length", kPlace, kRequired,
      "The corners of the path, in order.").only(path),
  key<&Field::radius>("radius", "length", kLength, 110,
      "How far the push reaches.").only(repel).slide(0, 600),
  key<&Field::radius>("radius", "length", kLength, 300,
      "How far the pull reaches.").only(attract).slide(0, 600),
  key<&Field::radius>("radius", "length", kLength, 260,
      "How far the burst reaches.").only(gust).slide(0, 600),
  key<&Field::radius>("radius", "length", kLength, 0,
      "How far the wind reaches; 0 blows everywhere.").only(wind).slide(0, 600),
  key<&Field::radius>("radius", "length", kLength, 200,
      "Birds nearer than this to the roost fly free.").only(roost).slide(0, 600),
  key<&Field::radius>("radius", "length", kLength, 40,
      "Birds farther than this from the path turn back to it.").only(path).slide(0, 200),
  key<&Field::strength>("strength", "", kWeight, 2.6,
      "Weight of the push or pull.").only(repel, attract).slide(0, 10),
  key<&Field::strength>("strength", "", kWeight, 12,
      "Weight of the burst as it starts.").only(gust).slide(0, 30),
  key<&Field::strength>("strength", "", kWeight, 0.3,
      "Weight of the wind.").only(wind).slide(0, 3),
  key<&Field::strength>("strength", "", kWeight, 1,
      "Weight of the pull home.").only(roost).slide(0, 5),
  key<&Field::strength>("strength", "", kWeight, 1.5,
      "Weight of following the path.").only(path).slide(0, 5),
  key<&Field::duration>("duration", "s", kPeriod, 0.6,
      "How long the burst takes to fade.").only(gust).slide(0.1, 5),
  key<&Field::start_step>("start_step", "", kWhole, 0,
      "The step at which it bursts.").only(gust),
  key<&Field::drift>("drift", "length", kLength, 0,
      "How far the roost strays along the world's longest side; along the others, in proportion.").only(roost).slide(0, 600),
  key<&Field::drift_time>("drift_time", "s", kPeriod, 40,
      "The time of one round of the drift.").only(roost).slide(1, 120),
  key<&Field::oval>("oval", false,
      "Gives the roost the world's proportions, with its radius along the longer side.").only(roost),
  key<&Field::loop>("loop", false,
      "Joins the last point to the first.").only(path),

  key<&MeasureSettings::group_radius>("group_radius", "length", kLength, {},
      "Birds nearer than this are one group; without it, as far as the flock sees."),
  key<&MeasureSettings::extra>("extra", {},
      "Further measures, of the largest group.").of(kExtraMeasures),

  key<&View::shape>("shape", BirdShape::triangle,
      "How birds are drawn. Among birds, hunters are falcons.").of(kBirdShapes),
  key<&View::bird_size>("bird_size", "length", kExtent, 12,
      "From beak to tail.").except(starling, vicsek, couzin).slide(1, 40),
  key<&View::bird_size>("bird_size", "length", kExtent, 0.8,
      "From beak to tail.").only(starling).slide(0.1, 3),
  key<&View::bird_size>("bird_size", "length", kExtent, 0.16,
      "From beak to tail.").only(vicsek).slide(0.02, 0.5),
  key<&View::bird_size>("bird_size", "length", kExtent, 0.8,
      "From beak to tail.").only(couzin).slide(0.1, 3),
  key<&View::sky>("sky", Sky::night,
      "The backdrop: birds are light on night and dark on dusk.").of(kSkies),
  key<&View::color_by>("color_by", ColorBy::none,
      "What a bird's color shows.").of(kColorings),
  key<&View::trail_fade>("trail_fade", "", {0.01, 1}, 1,
      "The share that a trail loses in each step; 1 leaves none.").slide(0.01, 1),
  key<&View::show_fields>("show_fields", true,
      "Draws a ring for each repel, attract and gust, and a line for each path."),
  key<&View::fit>("fit", Fit::fixed,
      "Whether the page reshapes a 2D world to its window: no, at the same area, or a unit to a pixel.").of(kFits),
  key<&View::playback_speed>("playback_speed", "", {0.001, 1e4}, 1,
      "The seconds of flight that the page shows in one second.").except(vicsek, couzin).slide(0.1, 4),
  key<&View::playback_speed>("playback_speed", "", {0.001, 1e4}, 60,
      "The seconds of flight that the page shows in one second.").only(vicsek).slide(5, 240),
  key<&View::playback_speed>("playback_speed", "", {0.001, 1e4}, 3,
      "The seconds of flight that the page shows in one second.").only(couzin).slide(0.5, 12),
  key<&View::camera>("camera", CameraMove::follow,
      "Stands still, follows the flock of an open world, or in 3D also circles it.").of(kCameraMoves),
  key<&View::azimuth>("azimuth", "degrees", {-360, 360}, 0,
      "In 3D: how far the camera has gone around the world; at 0 it looks along y.").slide(-180, 180),
  key<&View::elevation>("elevation", "degrees", {0, 85}, 0,
      "In 3D: how high the camera is; at 0 it stands on the ground.").slide(0, 85),
  key<&View::zoom>("zoom", "", {0.25, 20}, 1,
      "In 3D: the camera's magnification.").slide(0.25, 6),
};
// clang-format on

// Each table's rows stand together, and no variant reads a name twice.
constexpr bool rows_agree() {
  for (std::size_t i = 1; i < std::size(kKeys); ++i) {
    const Key& row = kKeys[i];
    if (row.table < kKeys[i - 1].table) return false;
    if (row.type == KeyType::choice && row.choices.empty()) return false;
    for (const Key& earlier : std::span(kKeys, i)) {
      const bool overlap = earlier.table == row.table && (earlier.readers & row.readers) != 0;
      if (overlap && earlier.name == row.name) return false;
    }
  }
  return true;
}
static_assert(rows_agree());

}  // namespace

std::span<const Key> keys_of(Table table) {
  return std::ranges::equal_range(kKeys, table, {}, &Key::table);
}

const Key* find_key(Table table, std::string_view name, Variant variant) {
  for (const Key& row : keys_of(table)) {
    if (row.name == name && row.read_by(variant)) return &row;
  }
  return nullptr;
}

const Key& selector_of(Table table) {
  const bool own = table == Table::obstacles || table == Table::fields;
  return *std::ranges::find_if(keys_of(own ? table : Table::top), &Key::is_selector);
}

float time_scale_of(Model model) {
  const Key* const key = find_key(Table::view, "playback_speed", static_cast<Variant>(model));
  return static_cast<float>(key->preset.numbers[0]);
}

}  // namespace volery::core
