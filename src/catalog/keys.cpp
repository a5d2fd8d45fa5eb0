#include "catalog/keys.hpp"

#include <algorithm>

#include "rules/registry.hpp"
#include "scene/key_row.hpp"

namespace volery::core {
namespace {

#define VOLERY_NAME(name) #name,
constexpr std::string_view kModels[] = {VOLERY_MODELS(VOLERY_NAME)};
constexpr std::string_view kShapes[] = {VOLERY_SHAPES(VOLERY_NAME)};
constexpr std::string_view kFieldKinds[] = {VOLERY_FIELDS(VOLERY_NAME)};
#undef VOLERY_NAME

// In the order of their enums.
constexpr std::string_view kEdges[] = {"wrap", "bounce", "steer", "open"};
constexpr std::string_view kBirdShapes[] = {"triangle", "raven", "starling", "fish",
                                            "falcon",   "dot",   "tang"};
constexpr std::string_view kSkies[] = {"night", "dusk", "day", "winter", "underwater"};
constexpr std::string_view kFits[] = {"fixed", "area", "pixels"};
constexpr std::string_view kCameraMoves[] = {"stand", "follow", "orbit"};

constexpr std::string_view kExtraMeasures[] = {"shape", "correlation"};

// A variant's own keys take the place of a table's opt-in keys.
// clang-format off
constexpr Key kKeys[] = {
  key<&Scene::format>("format", "", {1, kSceneFormat}, 1,
      "The version of the file format; written as the oldest that has all the file's keys.").fixed(),
  key<&Scene::arithmetic>("arithmetic", "", {1, kMaxWholeNumber}, kArithmetic,
      "The version of the engine's arithmetic that the scene was made with.").fixed(),
  key<&Scene::model>("model", {},
      "The rules that birds fly by.").of(kModels).later_choices(4).selector().fixed(),
  key<&Scene::seed>("seed", "", kWhole, 1,
      "Decides the starting birds and all noise."),
  key<&Scene::dt>("dt", "s", {kMinDt, kMaxDt}, 0.016666667,
      "The time of one step."),
  key<&Scene::steps>("steps", "", kWhole, 600,
      "How many steps a run takes."),

  key<&WorldSettings::size>("size", "length", {kMinWorldSize, kMaxLength}, {1200, 800},
      "The lengths of the world's sides; three numbers make it 3D, with z up.").scales(Scaling::place),
  key<&WorldSettings::edges>("edges", Edges::wrap,
      "What a bird does at the end of the world.").of(kEdges),
  key<&WorldSettings::density>("density", "birds per unit area or volume", {0, 1e12}, 0,
      "Resizes the world to keep this density, also as birds come and go; 0 keeps its size."),
  key<&WorldSettings::origin>("origin", "length", kPlace, {},
      "The world's low corner; minus half the size puts its center at 0.").scales(Scaling::place).since_format(2),

  key<&Species::like>("like", {},
      "Another species, whose values this one takes for all keys that it does not give.").a_species().since_format(2),
  key<&Species::count>("count", "", {0, kMaxBirds}, 150,
      "How many birds. A change in flight adds birds, or removes the newest.").in_named_species(1).slide(0, 5000),
  key<&Species::start_radius>("start_radius", "length", kLength, 0,
      "Birds start in a ball this large; 0 starts them everywhere.").scales(Scaling::size),
  key<&Species::start_position>("start_position", "length", kPlace, {},
      "The center of the ball of start_radius, if that is above 0; without it, the center of the world.").scales(Scaling::place),
  key<&Species::start_heading>("start_heading", "", kPlace, {},
      "Birds start within about 15 degrees of this direction; without it, every way."),
  key<&Species::view_radius>("view_radius", "length", kLength, {},
      "How far a bird sees its own kind.").opt_in(),
  key<&Species::field_of_view>("field_of_view", "degrees", {0, 360}, {},
      "The whole angle that a bird sees, around its heading.").slide(0, 360).opt_in(),
  key<&Species::neighbors>("neighbors", "", {0, kMaxNeighbors}, {},
      "A bird heeds this many of the nearest in view; 0 heeds all.").slide(0, 20).opt_in(),
  key<&Species::separation_radius>("separation_radius", "length", kLength, {},
      "Birds nearer than this push apart.").opt_in(),
  key<&Species::separation>("separation", "", kWeight, {},
      "Weight of keeping apart.").slide(0, 3).opt_in(),
  key<&Species::alignment>("alignment", "", kWeight, {},
      "Weight of matching the neighbors' heading.").slide(0, 3).opt_in(),
  key<&Species::cohesion>("cohesion", "", kWeight, {},
      "Weight of moving toward the neighbors.").slide(0, 3).opt_in(),
  key<&Species::min_speed>("min_speed", "length/s", kSpeed, {},
      "The lowest speed; at most max_speed.").at_most("max_speed").opt_in(),
  key<&Species::max_speed>("max_speed", "length/s", kSpeed, {},
      "The highest speed.").opt_in(),
  key<&Species::max_force>("max_force", "length/s^2", {0, kMaxForce}, {},
      "The most that a bird steers, all its forces together.").opt_in(),
  // Above 0, since the velocity is all that holds a bird's heading.
  key<&Species::speed>("speed", "length/s", {1e-6, kMaxSpeed}, {},
      "The speed of every bird.").opt_in(),
  key<&Species::noise>("noise", "radians", {0, 100}, {},
      "How much a bird wanders.").opt_in(),
  key<&Species::flocks_with>("flocks_with", {},
      "Other species whose birds count as its neighbors.").since_format(2),
  key<&Species::variation>("variation", "", {0, 0.9}, 0,
      "Each bird is faster or slower than its species by up to this share, for life.").slide(0, 0.5).since_format(2),
  key<&Species::max_pitch>("max_pitch", "degrees", {0, 90}, 90,
      "In 3D: the steepest climb or dive.").slide(0, 90).since_format(2),
  key<&Species::avoidance>("avoidance", "", kWeight, 4,
      "Weight of steering around obstacles and away from steer edges.").slide(0, 10),
  key<&Species::look_ahead>("look_ahead", "s", kTime, 0.8,
      "How early a bird sees an obstacle or edge coming.").slide(0, 3),
  key<&Species::chases>("chases", {},
      "The species that this one hunts."),
  key<&Species::chase>("chase", "", kWeight, 3,
      "Weight of the chase.").slide(0, 10),
  key<&Species::chase_radius>("chase_radius", "length", kLength, 500,
      "How far a hunter sees its prey.").slide(0, 1000),
  key<&Species::attack_time>("attack_time", "s", kTime, 3,
      "How long an attack lasts.").slide(0, 10),
  key<&Species::rest_time>("rest_time", "s", kTime, 2.5,
      "How long a hunter rests between attacks.").slide(0, 10),
  key<&Species::catch_radius>("catch_radius", "length", kLength, 0,
      "A hunter this near its prey catches it, and the prey is removed; 0 catches none.").slide(0, 40).since_format(2),
  key<&Species::flees>("flees", {},
      "The species that this one flees."),
  key<&Species::flee>("flee", "", kWeight, 4,
      "Weight of fleeing.").slide(0, 10),
  key<&Species::flee_radius>("flee_radius", "length", kLength, 120,
      "How far a bird sees what it flees.").slide(0, 400),
  key<&Species::color>("color", {},
      "The color of its birds; without it, the sky's color for birds.").since_format(2),
  key<&Species::shape>("shape", {},
      "How its birds are drawn; without it, as view.shape says.").of(kBirdShapes).since_format(2),
  key<&Species::size>("size", "length", kExtent, {},
      "A bird's length from beak to tail; without it, view.bird_size, and more for a hunter.").slide(1, 40).since_format(2),
  key<&Species::rule>("rule", {},
      "Lines that each bird follows in each step: one more force, or in the model custom all its motion.").since_format(2),
  key<&Species::params>("params", "", {-1e30, 1e30}, {},
      "A number or vector that the rule reads by its name.").since_format(2),
  key<&Species::ranges>("ranges", "", {-1e30, 1e30}, {},
      "The two ends of the slider of the param with that name, or of the colors of that memory.").pairs().since_format(2),

  key<&Obstacle::shape>("shape", {},
      "Its form. A sphere is a disc in 2D, and a capsule a thick wall. A mesh or a terrain needs 3D, and a polygon 2D.").of(kShapes).later_choices(3).selector(),
  key<&Obstacle::position>("position", "length", kPlace, kRequired,
      "The center.").scales(Scaling::place),
  key<&Obstacle::radius>("radius", "length", kExtent, {},
      "From the center to the surface.").scales(Scaling::size).opt_in(),
  key<&Obstacle::scale>("scale", "", kExtent, {},
      "Multiplies its coordinates.").since_format(2).opt_in(),
  key<&Obstacle::inside>("inside", false,
      "Keeps birds in, like a tank, and not out."),
  key<&Obstacle::rotation>("rotation", "degrees", kAngle, {},
      "Turns it around its position: about x, then y, then z. In 2D it turns clockwise.").angles().since_format(2),
  key<&Obstacle::velocity>("velocity", "length/s", {-kMaxSpeed, kMaxSpeed}, {},
      "Each step moves its position at this velocity, and birds allow for that.").since_format(2),
  key<&Obstacle::species>("species", {},
      "The species that heed it; an empty list means all. The others fly through it.").since_format(2),

  key<&Field::kind>("kind", {},
      "What the field does to birds.").of(kFieldKinds).later_choices(6).selector(),
  key<&Field::species>("species", {},
      "The species that feel it; an empty list means all."),
  key<&Field::follows>("follows", {},
      "A species whose first bird carries the field along, in place of its position.").a_species().since_format(2),
  key<&Field::position>("position", "length", kPlace, {},
      "The center.").unless("follows").scales(Scaling::place).opt_in(),
  key<&Field::points>("points", "length", kPlace, {},
      "The corners, in order.").scales(Scaling::place).opt_in(),
  key<&Field::radius>("radius", "length", kLength, {},
      "How far it reaches.").slide(0, 600).opt_in(),
  key<&Field::strength>("strength", "", kWeight, {},
      "Weight of the push or pull.").slide(0, 10).opt_in(),

  key<&MeasureSettings::group_radius>("group_radius", "length", kLength, {},
      "Birds nearer than this are one group; without it, as far as the flock sees."),
  key<&MeasureSettings::extra>("extra", {},
      "Further measures to take, which are costly and cover only the largest group.").of(kExtraMeasures),

  key<&View::shape>("shape", BirdShape::triangle,
      "How birds are drawn. Among birds, hunters are falcons, and among fish sharks.").of(kBirdShapes).later_choices(3),
  key<&View::bird_size>("bird_size", "length", kExtent, 12,
      "A bird's length from beak to tail.").slide(1, 40),
  key<&View::sky>("sky", Sky::night,
      "The backdrop, which also gives birds and obstacles their colors.").of(kSkies).later_choices(2),
  key<&View::background>("background", {},
      "A plain color, or \"transparent\", in place of the sky and its land.").since_format(2),
  key<&View::haze>("haze", "", {0, 1}, {},
      "In 3D: how far distant birds fade into the backdrop; without it, as suits the sky.").slide(0, 1).since_format(2),
  key<&View::color_by>("color_by", ColorBy::none,
      "What a bird's color shows. It may also name a memory of a rule.").of(kColorings).later_choices(5),
  key<&View::palette>("palette", {},
      "The colors that color_by runs through; an empty list takes the sky's.").since_format(2),
  key<&View::trail_fade>("trail_fade", "", {0.01, 1}, 1,
      "The share that a trail loses in each step; 1 leaves none.").slide(0.01, 1),
  key<&View::shutter>("shutter", "", {0, 1}, 0,
      "Motion blur: the share of a frame's time for which the shutter is open.").slide(0, 1).since_format(2),
  key<&View::show_obstacles>("show_obstacles", true,
      "Draws the obstacles. Birds avoid them either way.").since_format(2),
  key<&View::obstacle_color>("obstacle_color", {},
      "The color of obstacles and perches; without it, the sky's color for them.").since_format(2),
  key<&View::show_fields>("show_fields", true,
      "Draws the rings and lines of the fields that have any."),
  key<&View::fit>("fit", Fit::fixed,
      "How the page fits a 2D world to its window: fixed keeps its shape, area keeps its area, and pixels makes a unit a pixel. In 3D, area adapts the camera to an upright picture.").of(kFits),
  key<&View::playback_speed>("playback_speed", "", {0.001, 1e4}, 1,
      "The seconds of flight that the page shows in one second.").slide(0.1, 4),
  key<&View::camera>("camera", CameraMove::follow,
      "Whether the camera stands still, follows the flock of an open world, or in 3D also circles it.").of(kCameraMoves),
  key<&View::azimuth>("azimuth", "degrees", {-360, 360}, 0,
      "In 3D: how far the camera has gone around the world; at 0 it looks along y.").slide(-180, 180),
  key<&View::elevation>("elevation", "degrees", {0, 85}, 0,
      "In 3D: how high the camera is; at 0 it stands on the ground.").slide(0, 85),
  key<&View::zoom>("zoom", "", {0.25, 20}, 1,
      "The camera's magnification.").slide(0.25, 6),
  key<&View::camera_position>("camera_position", "length", kPlace, {},
      "Where the camera stands, in place of azimuth and elevation; in 2D, the middle of the picture.").scales(Scaling::place).since_format(2),
  key<&View::camera_target>("camera_target", "length", kPlace, {},
      "The point in the middle of the picture; without it, the camera aims itself.").scales(Scaling::place).since_format(2),
  key<&View::lens>("lens", "degrees", {1, 150}, {},
      "In 3D: the angle that the camera sees across the picture's shorter side, before zoom.").slide(10, 100).since_format(2),
};
// clang-format on

}  // namespace

std::span<const Key> shared_keys() { return kKeys; }

KeyRow key_row::shared(Table table, void* (*slot)(void*), Preset preset, std::string_view help) {
  KeyRow row{*std::ranges::find_if(
      kKeys, [&](const Key& key) { return key.table == table && key.slot == slot; })};
  row.preset = preset;
  if (!help.empty()) row.help = help;
  return row;
}

}  // namespace volery::core
