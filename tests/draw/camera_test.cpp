// A camera that is placed by hand or glides, and the trails that it sees.
#include <gmock/gmock.h>

#include <algorithm>

#include "draw/painter.hpp"
#include "draw/picking.hpp"
#include "frame/frame_builder.hpp"
#include "scene/text.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

const std::string kOpenSky = "world.size=[800,800,400]; world.edges=open;";

struct Shooting {
  explicit Shooting(World flight, Screen size = {600, 400})
      : world(std::move(flight)), screen(size) {
    must(painter.resize(screen));
  }

  void step(int steps) {
    for (int taken = 0; taken < steps; ++taken) {
      fly(world, 1);
      if (const Frame* last = frames.follow(WorldSource(world))) painter.extend_trails(*last);
    }
  }
  void apply(std::string_view event) { must(world.apply(must(read_event(event, "event")))); }
  const Frame& frame(float behind = 0) { return frames.build(WorldSource(world), behind); }
  Pixel pixel_of(const Point& point, float behind = 0) {
    return Projection(frame(behind), screen).project(point).at;
  }
  std::vector<int> ink() {
    std::vector<int> opacities;
    for (const Rgba pixel : painter.paint(frame()).specks.pixels)
      opacities.push_back(static_cast<int>(pixel >> 24));
    return opacities;
  }

  World world;
  Screen screen;
  FrameBuilder frames;
  Painter painter;
};

TEST(Camera, OneThatStandsTakesInTheRoostOnAnUprightPictureOnly) {
  const auto right_edge = [](const std::string& fit, Screen screen) {
    Shooting shot(classic(kOpenSky +
                          "view.camera=stand; view.camera_position=[0,-500,0];"
                          "view.camera_target=[0,0,0]; view.lens=41; fields.home.kind=roost;"
                          "fields.home.position=[0,0,0]; fields.home.radius=250; view.fit=" +
                          fit + ";"),
                  screen);
    return shot.pixel_of({250, 0, 0}).x;
  };
  EXPECT_NEAR(right_edge("area", {90, 160}), 90, 0.01);
  EXPECT_GT(right_edge("fixed", {90, 160}), 100);
  EXPECT_EQ(right_edge("area", {160, 90}), right_edge("fixed", {160, 90}));
}

TEST(Camera, ItsTargetIsInTheMiddleFromAnyDirectionAndThePointerFindsTheBirdThere) {
  const Xyz target{400, 400, 200};
  for (const Xyz& eye :
       {Xyz{390, 380, 0}, Xyz{400, 400, 900}, Xyz{400, 400, 0}, Xyz{430, 400, 200}}) {
    Shooting shot(classic(
        kOpenSky + key("view.camera_position", eye, 3) + key("view.camera_target", target, 3),
        {{eye * 2 - target, {60, 0, 0}}, {target, {60, 0, 0}}}));
    EXPECT_LT(length(shot.pixel_of({400, 400, 200}) - Pixel{300, 200}), 0.01) << eye;
    EXPECT_EQ(bird_at(shot.frame(), shot.screen, {300, 200}, 1000), 1) << "bird 0 is behind it";
    const Point spot = spot_at(shot.frame(), shot.screen, {300, 200}).position;
    EXPECT_LT(length(spot - Point{400, 400, 200}), 0.01) << eye;
  }
}

TEST(Camera, TheLensSpansTheShorterSide) {
  const std::string keys =
      kOpenSky + "view.camera_position=[0,0,50]; view.camera_target=[0,50,50]; view.lens=90;";
  EXPECT_NEAR(Shooting(classic(keys), {600, 400}).pixel_of({0, 50, 100}).y, 0, 0.01);
  EXPECT_NEAR(Shooting(classic(keys), {400, 600}).pixel_of({50, 50, 50}).x, 400, 0.01);
}

TEST(Camera, TheTitlesWordHasAMarginOnEveryScreen) {
  World world = built_in("title", "flock.count=200;");
  fly(world, 560);
  Shooting shot(std::move(world));
  for (const Screen screen : {Screen{1600, 900}, Screen{800, 800}, Screen{390, 844}}) {
    shot.screen = screen;
    std::vector<float> across;
    const Projection projection(shot.frame(), screen);
    for (const FrameBird& bird : shot.frames.last_frame().flocks[0].birds)
      across.push_back(projection.project(bird.position).at.x / screen.right());
    const auto [left, right] = std::ranges::minmax(across);
    EXPECT_GT(std::min(left, 1 - right), 0.03) << screen.width;
    EXPECT_GT(right - left, 0.65) << screen.width;
  }
}

TEST(Camera, AFlatWorldIsPannedAndZoomed) {
  for (const std::string name : {"view.camera_target", "view.camera_position"}) {
    Shooting shot(classic(name + "=[200,100]; view.zoom=4;"));
    EXPECT_LT(length(shot.pixel_of({210, 100, 0}) - Pixel{320, 200}), 0.01);
  }
}

TEST(Camera, AWireThatPassesItIsCutAndNotLost) {
  Shooting shot(classic(kOpenSky + R"(flock.count=0; view.camera_position=[0,0,50];
      view.camera_target=[0,50,50]; fields.wire.kind=perch;
      fields.wire.points=[[9,-300,50],[9,300,50]];)"));
  const std::vector<Pixel>& points = shot.painter.paint(shot.frame()).birds.points;
  ASSERT_FALSE(points.empty());
  EXPECT_GT(std::ranges::min(points, {}, &Pixel::x).x, 300);
  EXPECT_GT(std::ranges::max(points, {}, &Pixel::x).x, 600);
}

TEST(Camera, NoKeyOfItIsIgnoredInSilence) {
  const auto first_note = [](const std::string& keys) { return classic(keys).notes().at(0).topic; };
  EXPECT_EQ(first_note("view.lens=50;"), "view.lens");
  EXPECT_EQ(first_note("view.camera_position=[1,1]; view.camera_target=[2,2];"),
            "view.camera_position");
  EXPECT_EQ(first_note(kOpenSky + "view.camera_position=[1,1,1]; view.azimuth=9;"), "view.azimuth");
}

TEST(Camera, ItGlidesBetweenSteps) {
  Shooting shot(classic("dt=0.25; view.camera_target=[0,0];"));
  shot.apply("over = 1\nset.view.camera_target = [80, 0]");
  shot.step(4);
  EXPECT_FLOAT_EQ(shot.frame(0.25F).camera.target[0], 75);
  EXPECT_FLOAT_EQ(shot.frame().camera.target[0], 80);
}

TEST(Camera, ItGlidesFromWhereItStandsByItselfWithoutAJump) {
  Shooting shot(classic(kOpenSky + "flock.count=0; dt=0.01;"), {400, 600});
  const Point mark{450, 420, 230};
  const Pixel first = shot.pixel_of(mark);
  Pixel last = first;
  for (int step = 0; step < 200; ++step) {
    if (step == 0)
      shot.apply("over = 1\nset.view = { camera_position = [100, -300, 90], lens = 60 }");
    if (step == 20) shot.apply("over = 1\nset.view.camera_target = [500, 400, 100]");
    if (step == 50) shot.apply("over = 1\nset.view.camera_position = [300, -400, 300]");
    shot.step(1);
    for (const float behind : {0.5F, 0.0F}) {
      const Pixel now = shot.pixel_of(mark, behind);
      EXPECT_LT(length(now - std::exchange(last, now)), 2) << "step " << step;
    }
  }
  EXPECT_GT(length(last - first), 50);
  EXPECT_EQ(shot.frame().camera.eye, (Point{300, -400, 300}));
}

TEST(Camera, ASpeciesGlidesFromTheLookThatTheViewGivesIt) {
  Shooting shot(classic("dt=0.25;"));
  const Color usual = shot.frame().flocks[0].color;
  shot.apply("over = 1\nset.flock = { color = '#000', size = 20 }");
  shot.step(2);
  EXPECT_FLOAT_EQ(shot.frame().flocks[0].size, 16);
  EXPECT_LT(length(shot.frame().flocks[0].color - usual * 0.5F), 1);
}

// The difference of two pictures' ink, as a share of the first's.
double ink_difference(const std::vector<int>& one, const std::vector<int>& other) {
  double all = 0;
  double different = 0;
  for (std::size_t pixel = 0; pixel < one.size(); ++pixel) {
    all += one[pixel];
    different += std::abs(one[pixel] - other.at(pixel));
  }
  return different / all;
}

TEST(Trails, AfterAMoveTheyAreAsIfTheCameraHadAlwaysStoodThere) {
  const std::string space = kOpenSky + "view.camera=stand;";
  const std::pair<std::string, std::string> moves[] = {
      {"", "view.zoom = 1.5"},
      {"view.zoom=2;", "view.camera_target = [500, 300]"},
      {space, "view.azimuth = 70"},
      {space, "view.camera_position = [400, 100, 600]"}};
  for (const auto& [keys, move] : moves) {
    const std::string scene = keys + "flock.count=60; view.trail_fade=0.03; view.bird_size=60;";
    Shooting still(classic(scene + move + ";"));
    Shooting moving(classic(scene));
    moving.step(20);
    moving.apply("over = 1\nset." + move);
    moving.step(30);
    moving.ink();
    moving.step(32);
    still.step(82);
    EXPECT_LT(ink_difference(still.ink(), moving.ink()), 0.05) << move;
  }
}

TEST(Trails, ThoseOfACrowdAreKeptInLongerPiecesThatStillJoinUp) {
  // One bird flies among many that are not seen.
  const auto ink_among = [](int unseen) {
    Shooting shot(
        classic(kNoRules + "view.trail_fade=0.01; view.bird_size=60;", {{{1000, 400}, {240, 0}}}));
    must(set(shot.world, key("species.ghost.count", unseen) +
                             "species.ghost.color=transparent; species.ghost.view_radius=0;"));
    shot.step(93);
    shot.apply("set.view.zoom = 0.9");
    return shot.ink();
  };
  EXPECT_LT(ink_difference(ink_among(0), ink_among(900)), 0.05);
}

}  // namespace
}  // namespace volery::test
