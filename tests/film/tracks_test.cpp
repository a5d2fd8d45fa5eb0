#include "film/films.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;

TEST_F(Render, TracksKeepTheirCoordinatesAndGoStraightBetweenFrames) {
  put("t.csv", "time,id,x,y\n7,a,-10,5\n7,b,0,0\n8,a,-20,5\n8,b,0,0\n9,a,-20,25\n9,b,0,-4\n");
  EXPECT_EQ(render("--tracks t.csv --fps 4 --json -o f##.ply")["frames"], "12");
  const PlyBird early = birds_in("f01.ply").at(0);
  EXPECT_EQ(std::pair(early.x, early.y), std::pair(-12.5F, 5.0F));
  const PlyBird late = birds_in("f06.ply").at(0);
  EXPECT_EQ(std::pair(late.x, late.y), std::pair(-20.0F, 15.0F));
  const PlyBird resting = birds_in("f00.ply").at(1);
  EXPECT_LT(resting.vy, 0) << "it faces the way that it will go";
  EXPECT_NEAR(resting.vy, 0, 1e-9);

  const Outcome past = attempt("render --tracks t.csv --skip 2 --seconds 5 -o a.pc2");
  EXPECT_EQ(past.status, 2);
  EXPECT_THAT(past.err, HasSubstr("last 3 s"));
}

TEST_F(Render, TracksWithoutTimesShowOneFrameInEachAndGapsStayGaps) {
  put("t.csv", "frame,x1,y1,x2,y2\n0,0,0,5,5\n1,1,0,nan,nan\n2,2,0,5,7\n");
  EXPECT_EQ(render("--tracks t.csv --fps 50 --json -o f##.ply")["frames"], "3");
  EXPECT_EQ(birds_in("f00.ply").at(0).vx, 50);
  EXPECT_EQ(birds_in("f01.ply").size(), 1U);
  EXPECT_EQ(birds_in("f02.ply").at(1).y, 7);
  EXPECT_THAT(attempt("render --tracks t.csv -o a.pc2").err, HasSubstr("from 2 to 1"));
}

TEST_F(Render, TheTracksOfARunLookLikeTheRunInItsScene) {
  const std::string scene = "obstacles --set view.trail_fade=0.1 --set view.bird_size=30 ";
  volery("run " + scene + "--steps 31 -o t.csv");
  render(scene + "--size 300x200 --transparent --skip 0.5 -o flown.png");
  render(scene + "--size 300x200 --transparent --skip 0.5 -o tracked.png --tracks t.csv");
  render(scene + "--size 300x200 --transparent --skip 0.45 -o earlier.png");
  const auto ink = [](const char* file) { return decoded(file, "alphaextract"); };
  EXPECT_LT(mean_difference(ink("flown.png"), ink("tracked.png")),
            0.05 * mean_difference(ink("flown.png"), ink("earlier.png")));
}

TEST_F(Render, ATrackedBirdCrossesASeamAndNotTheWorld) {
  put("t.csv", "time,id,x,y,vx,vy\n0,1,1196,9,10,0\n1,1,6,9,10,0\n");
  render("classic --tracks t.csv --skip 0.5 -o wrapped.ply");
  EXPECT_EQ(birds_in("wrapped.ply").at(0).x, 1);
  render("--tracks t.csv --skip 0.4 -o unknown.ply");
  EXPECT_EQ(birds_in("unknown.ply").at(0).x, 1196);
}

TEST_F(Render, ATrackedBirdInsideAnObstacleStaysWhereItWasRecorded) {
  put("t.csv", "time,id,x,y\n0,1,300,200\n1,1,310,200\n");
  render(
      "classic --set obstacles.rock.position=[305,200] --set obstacles.rock.radius=50 "
      "--tracks t.csv --skip 0.5 -o inside.ply");
  EXPECT_EQ(birds_in("inside.ply").at(0).x, 305);
}

TEST_F(Render, TracksOfAnyPlaceAndSpeciesAreAllInThePicture) {
  put("flat.csv", "frame,id,species,x,y\n0,1,Great tit,-5e5,3\n0,2,[x],-5.001e5,40\n");
  put("deep.csv", "frame,id,x,y,z\n0,1,1,2,900\n0,2,3,1,903\n");
  for (const std::string file : {"flat.csv", "deep.csv"}) {
    render("--tracks " + file + " --transparent --size 400x400 -o still.png");
    const std::string pixels = decoded("still.png");
    int solid = 0;
    for (std::size_t at = 3; at < pixels.size(); at += 4) solid += level(pixels[at]) > 128 ? 1 : 0;
    EXPECT_GT(solid, 2) << file;
  }
  EXPECT_THAT(attempt("render classic --tracks deep.csv -o still.png").err, HasSubstr("deep.csv"));
}

TEST_F(Render, NorthIsAtTheTopOfAPicture) {
  // The one in the northwest heads north, and the one in the southeast heads east.
  put("degrees.csv", "frame,id,lon,lat\n0,1,0,0.001\n0,2,0.001,0\n1,1,0,0.0011\n1,2,0.0011,0\n");
  put("pixels.csv", "frame,id,x,y\n0,1,0,-110.57\n0,2,111.32,0\n1,1,0,-121.63\n1,2,122.45,0\n");
  put("mirrored.csv", "frame,id,x,y\n0,1,0,110.57\n0,2,111.32,0\n1,1,0,121.63\n1,2,122.45,0\n");
  const auto ink = [](const std::string& name) {
    render("--tracks " + name + ".csv --transparent --size 400x400 -o still.png");
    return decoded("still.png", "alphaextract");
  };
  const std::string map = ink("degrees");
  EXPECT_LT(mean_difference(map, ink("pixels")), 0.05 * mean_difference(map, ink("mirrored")));
}

}  // namespace
}  // namespace volery::core
