// Tables as trackers and loggers write them. The files in tracks/ are made up.
#include <gmock/gmock.h>

#include <cmath>

#include "io/track_files.hpp"
#include "tracks/track_measures.hpp"

namespace volery::core {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Not;

class Trackers : public TrackFiles {
 protected:
  static std::string sample(const std::string& name) {
    return contents(VOLERY_PROJECT "/tests/io/tracks/" + name);
  }

  static double mean(const Tracks& tracks, std::string_view measure) {
    const Measures means = measure_tracks(tracks, {*script_for_tracks({})})->means;
    return std::ranges::find(means, measure, &Measure::name)->value.value_or(NAN);
  }

  static void expect_pair(const Tracks& tracks, std::size_t frames, double spacing, double speed) {
    SCOPED_TRACE(tracks.summary());
    EXPECT_EQ(tracks.animal_count(), 2);
    EXPECT_EQ(tracks.frame_count(), frames);
    EXPECT_EQ(tracks.dimensions(), 2);
    EXPECT_NEAR(mean(tracks, "polarization"), 1, 1e-6);
    EXPECT_NEAR(mean(tracks, "spacing"), spacing, 1e-5 * spacing);
    EXPECT_NEAR(mean(tracks, "mean_speed"), speed, 1e-5 * speed);
  }
};

TEST_F(Trackers, DeepLabCutGivesTheMeanOfThePartsOrOneOfThem) {
  const Texts pose{sample("pose_two_animals.csv")};
  const Tracks tracks = read(pose);
  expect_pair(tracks, 5, 30, 1);
  EXPECT_THAT(frame(tracks, 0).birds.positions, ElementsAre(7.5, 20, 7.5, 50));
  EXPECT_THAT(tracks.notes(), ElementsAre(HasSubstr("mean of its parts head and tail; --part")));
  EXPECT_EQ(tracks.animal_name(1), "b");
  EXPECT_THAT(frame(read(pose, {.part = "Tail"}), 0).birds.positions, ElementsAre(5, 20, 5, 50));
  EXPECT_THAT(error(pose, {.part = "fin"}), HasSubstr("has only head and tail"));
  const Tracks one = read(pose, {.columns = {{"x", "2"}, {"y", "3"}}});
  EXPECT_EQ(one.animal_count(), 1);
  EXPECT_EQ(one.frame_count(), 5);
}

TEST_F(Trackers, DeepLabCutsLandmarksAreNoAnimalAndItsDoubtIsTold) {
  EXPECT_THAT(frame(read({"scorer,n,n,n,n,n,n\nindividuals,1,1,2,2,single,single\n"
                          "bodyparts,p,p,p,p,corner,corner\ncoords,x,y,x,y,x,y\n0,1,2,3,4,0,0\n"}),
                    0)
                  .birds.positions,
              ElementsAre(1, 2, 3, 4));
  const Texts single{
      "scorer,n,n,n\nbodyparts,p1,p1,p1\ncoords,x,y,likelihood\n"
      "0,0,0,0.9\n1,1,0,0.9\n2,500,0,0.01\n3,3,0,0.9\n"};
  EXPECT_THAT(read(single).notes(), Contains(HasSubstr("1 of 4 points have a likelihood under")));
  EXPECT_THAT(speeds_along_x(read(single, {.likelihood = 0.6})), ElementsAre(1, -1, -1));
  EXPECT_THAT(error(single, {.likelihood = 1}), HasSubstr("4 of 4 points"));
  EXPECT_THAT(error({"t,x,y\n0,1,1\n"}, {.likelihood = 1}), HasSubstr("the table has none"));
}

TEST_F(Trackers, SleapsPartsAreAllAlikeAndALostOneMovesNobody) {
  const Texts pose{
      "track,frame_idx,instance.score,head.x,head.y,head.score,spine1.x,spine1.y,spine1.score\n"
      "a,0,1,10,0,1,0,0,1\na,1,1,11,0,1,1,0,1\n,1,1,70,70,1,70,70,1\n"
      "a,2,1,,,,2,0,1\na,3,1,,,,3,0,1\n"};
  const Tracks tracks = read(pose);
  EXPECT_THAT(frame(tracks, 1).birds.positions, ElementsAre(6, 0));
  EXPECT_THAT(speeds_along_x(tracks), ElementsAre(1, -1, 1, -1));
  EXPECT_THAT(tracks.notes(), Contains(HasSubstr("t0.csv:4: left out 1 row of no animal")));
  EXPECT_THAT(speeds_along_x(read(pose, {.part = "spine1"})), ElementsAre(1, 1, 1, -1));
  EXPECT_THAT(speeds_along_x(read({sample("pose_long_untracked.csv")})),
              ElementsAre(1, 1, 1, 1, -1));
}

TEST_F(Trackers, PartsOfOtherTablesAreChosenAndNeverTakenUnasked) {
  const Texts parts{"frame,id,head_x,head_y,spine1_x,spine1_y\n0,a,1,2,3,4\n"};
  EXPECT_THAT(error(parts), HasSubstr("--part NAME"));
  EXPECT_THAT(frame(read(parts, {.part = "spine1"}), 0).birds.positions, ElementsAre(3, 4));
  const Texts fish{"f1_head_x,f1_head_y,f1_tail_x,f1_tail_y,f2_tail_x,f2_tail_y\n1,2,3,4,5,6\n"};
  EXPECT_THAT(frame(read(fish, {.part = "tail"}), 0).birds.positions, ElementsAre(3, 4, 5, 6));
  const Texts rows{"frame,keypoint,x,y\n0,head,1,2\n0,tail,3,4\n"};
  EXPECT_THAT(error(rows), HasSubstr("choose one with --part"));
  EXPECT_THAT(frame(read(rows, {.part = "tail"}), 0).birds.positions, ElementsAre(3, 4));
  EXPECT_THAT(error({"t,x,y\n0,1,1\n"}, {.part = "head"}), HasSubstr("has no body parts"));
  EXPECT_EQ(read({"t,ada_x,ada_y,ada_vx,ada_vy\n0,1,2,3,4\n"}).animal_count(), 1);
}

TEST_F(Trackers, AVelocityGoesWithItsOwnPosition) {
  const Texts fish{sample("body_fish0.csv"), sample("body_fish1.csv")};
  expect_pair(read(fish, {.columns = {{"x", "X#wcentroid"}, {"y", "Y#wcentroid"}}}), 5, 4, 1);
  expect_pair(read(fish, {.part = "wcentroid"}), 5, 4, 1);
  EXPECT_NEAR(mean(read(fish), "polarization"), 1 / std::sqrt(10), 1e-6);
  EXPECT_THAT(read(fish).notes(), Contains(HasSubstr("took the head as the animal; --part")));
  EXPECT_THAT(error({"frame,X,Y,X#wcentroid,Y#wcentroid\n0,inf,inf,1,1\n"}),
              testing::ContainsRegex("no animal has a finite position.*--part .*wcentroid"));

  const auto velocities = [](const std::string& text, const TrackOptions& options) {
    return frame(read({text}, options), 0).birds.velocities;
  };
  const TrackOptions chosen{.columns = {{"x", "a"}, {"y", "b"}}};
  EXPECT_THAT(velocities("t,a,b,vx,vy\n0,0,0,7,8\n1,1,2,7,8\n", chosen), ElementsAre(7, 8));
  EXPECT_THAT(velocities("t,x,y,a,b,vx,vy\n0,0,0,0,0,7,8\n1,7,8,1,2,7,8\n", chosen),
              ElementsAre(1, 2));
  EXPECT_THAT(velocities("x,y,z,vx,vy,vz\n0,0,0,1,2,3\n", {.columns = {{"y", "z"}, {"z", "y"}}}),
              ElementsAre(1, 3, 2));
  EXPECT_THAT(velocities("t,x,y,vx (px/frame),vy (px/frame)\n0,0,0,1,0\n0.5,1,0,1,0\n", {}),
              ElementsAre(2, 0));
}

TEST_F(Trackers, TheIdIsTheColumnThatFollowsAnimals) {
  const std::string trackr = sample("two_id_columns.csv");
  expect_pair(read({trackr}), 5, 50, 1);
  const Tracks cleaned = read({trackr + "3,500,500,9,5,3,TRUE,2\n"});
  expect_pair(cleaned, 5, 50, 1);
  EXPECT_THAT(cleaned.notes(),
              ElementsAre(HasSubstr(":12: left out 1 row that the tracker marks")));
  EXPECT_THAT(error({trackr + "Total,130,450,9000,30,15,,15\n"}), HasSubstr("sums up the others"));
  const std::string rows = "0,1,1,0,0\n0,2,2,0,9\n1,2,1,1,0\n1,1,2,1,9\n";
  for (const std::string header : {"frame,id,track,x,y\n", "frame,track,id,x,y\n"}) {
    expect_pair(read({header + rows}), 2, 9, 1);
    EXPECT_THAT(read({header + rows}).notes(), Contains(HasSubstr("as the id, since")));
  }
  EXPECT_EQ(read({"frame,track,x,y,width,height,angle,n,x_cm,y_cm\n0,1,50,50,1,1,0,9,5,5\n"})
                .length_unit(),
            "cm");
}

TEST_F(Trackers, TrackMateReadsInAnyUnit) {
  const auto with = [](const std::string& from, const std::string& to) {
    std::string text = sample("spots_four_headers.csv");
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
      text.replace(at, from.size(), to);
    }
    return text;
  };
  for (const std::string length : {"micron", "pixel", "µm", "furlong", ""}) {
    expect_pair(read({with("micron", length)}), 4, 30, 0.5);
  }
  expect_pair(read({with("(sec)", "(min)")}), 4, 30, 0.5 / 60);
  EXPECT_FALSE(read({with("(sec)", "(frame)")}).is_timed());
  EXPECT_EQ(read({with("50.0,0.0", "50.0,2.0")}).dimensions(), 3);
  expect_pair(read({sample("spots_four_headers.csv") + "ID20,20,,1,0,0,0,0,0,2.5,1\n"},
                   {.columns = {{"x", "POSITION_X"}}}),
              4, 30, 0.5);
  EXPECT_THAT(error({with("ID11,11,1", "ID11,11,0")}), HasSubstr("split or merge"));
}

TEST_F(Trackers, DatesCountFromTheFirst) {
  expect_pair(read({sample("clock_times.csv")}), 3, 30, 10.0 / 3600);
  for (const auto& [first, second, seconds] : {
           std::tuple{"2020-02-28T23:59:59.5Z", "2020-02-29T01:00:00+01:00", 0.5},
           std::tuple{"2020-02-28", "2020-03-01", 172'800.0},
           std::tuple{"2020/05/01 9:59", "2020/05/01 10:00:01 UTC", 61.0},
           std::tuple{"9:59:59.25", "10:00:00", 0.75},
           std::tuple{"01.05.2020 00:00", "02.05.2020 00:00", 86'400.0},
           std::tuple{"5/12/2020 11:00:00 PM", "5/13/2020 12:00:00 AM", 3600.0},
           std::tuple{"30-Apr-2020 23:00:00", "01-May-2020 00:00:00", 3600.0},
       }) {
    const Tracks tracks =
        read({std::string("timestamp,x,y\n") + first + ",0,0\n" + second + ",1,0\n"});
    EXPECT_EQ(tracks.time_of(0), 0) << first;
    EXPECT_EQ(tracks.time_of(1), seconds) << first;
  }
  EXPECT_EQ(read({"date,time,x,y\n2020-01-01,23:59:59,0,0\n2020-01-02,0:00:01,1,0\n"}).time_of(1),
            2);
  const Texts doubtful{"time,x,y\n01/02/2021,0,0\n02/02/2021,1,0\n"};
  EXPECT_THAT(error(doubtful), HasSubstr("--dates dmy"));
  EXPECT_EQ(read(doubtful, {.day_first = true}).time_of(1), 86'400);
  EXPECT_EQ(read(doubtful, {.day_first = false}).time_of(1), 31 * 86'400);
  EXPECT_THAT(error({"time,x,y\n2021-02-30,0,0\n"}), HasSubstr("t0.csv:2: time is \"2021-02-30\""));
  EXPECT_THAT(error({"time,x,y\n12:30,0,0\n"}), HasSubstr("it must be a date or time"));
  EXPECT_THAT(error({"datetime,x,y\n43952.5,0,0\n"}), HasSubstr("could count days"));
  EXPECT_EQ(read({"datetime (days),x,y\n0.5,0,0\n"}).time_of(0), 43'200);
  EXPECT_EQ(read({"timestamp,x,y\n1600000000,0,0\n"}).time_of(0), 1.6e9);
  EXPECT_EQ(read({"id,x,y,date\n1,0,0,2020-01-01\n2,0,0,2020-01-02\n"}).frame_count(), 1);
}

// On WGS 84, a degree at 45 degrees north is 111,132 m along a meridian and 78,847 m across it.
TEST_F(Trackers, DegreesBecomeMetersAroundTheCenter) {
  const Tracks tracks =
      read({"event-id,visible,timestamp,location-long,location-lat,tag-local-identifier,"
            "individual-local-identifier\n"
            "1,true,2020-01-01 00:00:00.000,179.999995,44.999995,t1,Ada\n"
            "2,true,2020-01-01 00:00:00.000,179.999995,45.000005,t2,Bo\n"
            "3,true,2020-01-01 00:00:00.500,,,t2,Bo\n"
            "4,false,2020-01-01 00:00:00.700,10,10,t2,Bo\n"
            "5,true,2020-01-01 00:00:01.000,-179.999995,44.999995,t3,Ada\n"
            "6,true,2020-01-01 00:00:01.000,-179.999995,45.000005,t2,Bo\n"
            "7,true,2020-01-01 00:00:01.000,-179.999995,45.000005,t2,Bo\n"
            "8,true,2020-01-01 00:00:01.000,20,20,t9,\n"});
  expect_pair(tracks, 2, 1.11132, 0.78847);
  EXPECT_THAT(frame(tracks, 0).birds.positions,
              testing::Pointwise(FloatNear(1e-4), {-0.39423, 0.55566, -0.39423, -0.55566}));
  EXPECT_EQ(tracks.length_unit(), "m");
  EXPECT_TRUE(tracks.is_y_up());
  // Ten degrees of the equator are 1,113,195 m.
  EXPECT_NEAR(mean(read({"t,lon,lat\n0,100,0\n", "t,lat,lon\n0,0,110\n"}), "spacing"), 1'113'195,
              5);
}

TEST_F(Trackers, AnimalsWithTheirOwnClocksMeetOnOneGrid) {
  const Tracks tracks = read({sample("offset_clocks.csv")});
  EXPECT_NEAR(mean(tracks, "spacing"), 1, 0.001);
  EXPECT_NEAR(mean(tracks, "polarization"), 0, 1e-6);
  EXPECT_NEAR(mean(tracks, "mean_speed"), 0.5, 1e-5);
  EXPECT_THAT(tracks.notes(), ElementsAre(HasSubstr("common times, 0.02 s apart")));

  // Both fly along x at a speed of 1, 3 apart, and are logged in two bursts.
  const auto log = [](double start, double step, int y) {
    std::string text = "t,x,y\n";
    for (const double burst : {0.0, 100.4}) {
      for (int row = 0; row * step <= 8; ++row) {
        const std::string time = std::to_string(burst + start + row * step);
        text += time + ',' + time + ',' + std::to_string(y) + '\n';
      }
    }
    return text;
  };
  expect_pair(read({log(0, 1, 0), log(0.5, 1, 3)}), 16, 3, 1);
  expect_pair(read({log(0, 1, 0), log(0, 2, 3)}), 18, 3, 1);
  EXPECT_THAT(read({log(0, 1, 0), log(0, 1, 3)}).notes(), Not(Contains(HasSubstr("common times"))));
  EXPECT_THAT(error({"frame,t,x,y\n0,0,0,0\n1,1,1,0\n", "frame,t,x,y\n0,5,0,0\n1,6,1,0\n"}),
              HasSubstr("times in frame 0 differ by 5 s"));
}

TEST_F(Trackers, HarmlessOdditiesRead) {
  EXPECT_THAT(speeds_along_x(read({sample("frame_twice.csv")})), ElementsAre(10, 10, 10, -1));
  EXPECT_THAT(read({sample("frame_twice.csv")}).notes(), testing::IsEmpty());
  EXPECT_THAT(error({"frame,x,y,frame\n0,1,1,7\n"}), HasSubstr("could both be frame"));
  for (const char* text :
       {"t x y\n0\t0\t5\n1\t2\t5\n", "t\tx\ty\n0 0 5\n1  2  5\n", "t\t\tx\t\ty\n0\t0\t5\n1\t2\t5\n",
        "# t, x, y\n0 0 5\n1 2 5\n", "t\tx y\n0,0,5\n1,2,5\n", "t,x,y,\n0,0,5,9\n1,2,5,9\n",
        "t,x,y,\n0,0,5\n1,2,5\n", "t n x y\n0\t\t0\t5\n1\t\t2\t5\n"}) {
    const Tracks tracks = read({text});
    EXPECT_THAT(frame(tracks, 1).birds.positions, ElementsAre(2, 5)) << text;
    EXPECT_THAT(tracks.notes(), Not(Contains(HasSubstr("short row")))) << text;
  }
}

TEST_F(Trackers, ARefusalNamesTheTrueCauseAndAdvisesNothingThatMisleads) {
  const Texts other{sample("other_axis_names.txt")};
  EXPECT_THAT(error(other),
              HasSubstr("t0.csv:1: the header has no column x or y; it has \"xBody\""));
  EXPECT_THAT(error(other), HasSubstr("frame=NAME"));
  expect_pair(read(other, {.columns = {{"x", "xBody"}, {"y", "yBody"}, {"frame", "imageNumber"}}}),
              3, 30, 1);
  EXPECT_THAT(error({"t,name,x,north\n0,ada,1,2\n"}), HasSubstr("has no column y;"));
  EXPECT_THAT(error({"time,x,y\nsoon,1,1\n"}), Not(HasSubstr("none")));
  using namespace std::string_literals;
  EXPECT_THAT(error({"MATLAB 5.0 MAT-file\0\0\0\0"s}), HasSubstr("a MATLAB file; export"));
  EXPECT_THAT(error({"SQLite format 3\0\0\0\0"s}), HasSubstr("an SQLite database; export"));
  EXPECT_THAT(error({"<?xml version=\"1.0\"?>\n<TrackMate>\n"}), HasSubstr("is XML, not a table"));
}

TEST_F(Trackers, OneLineSaysWhatWasRead) {
  EXPECT_EQ(read({sample("clock_times.csv")}).summary(),
            "t0.csv: read 2 animals, 3 frames and 2 dimensions from the columns id=\"ID\", "
            "time=\"datetime\", x=\"X\", y=\"Y\"; time in seconds, 7200 s in all");
  const Tracks array = read({sample("axes_swapped.npy")});
  EXPECT_THAT(array.summary(),
              HasSubstr("2 animals, 6 frames and 3 dimensions from the shape (6, 2, "
                        "3) as (frames, animals, dimensions); time in frames"));
  EXPECT_THAT(array.notes(), Contains(HasSubstr("swapaxes")));
}

TEST_F(Trackers, ASlowLoggerHasSpeedsEvenIfItRanAlone) {
  // Both fly along x at a speed of 1.
  std::string text = "id,t,x,y\n";
  const auto log = [&](const std::string& id, int time) {
    text += id + ',' + std::to_string(time) + ',' + std::to_string(time) + ",0\n";
  };
  for (int time = 0; time < 10; ++time) log("1", time);
  for (int time = 100; time <= 112; time += 4) log("2", time);
  const Tracks tracks = read({text});
  EXPECT_EQ(tracks.gap_count(), 0);
  EXPECT_EQ(tracks.frame_count(), 10 + 13);
  EXPECT_THAT(frame(tracks, 11).birds.positions, ElementsAre(101, 0));
  EXPECT_THAT(frame(tracks, 11).birds.velocities, ElementsAre(1, 0));
}

TEST_F(Trackers, SleapsTableOfPointsHasARowForEachNode) {
  const Texts points{
      "video_path,frame_idx,track,instance_idx,instance_score,node,x,y,score\n"
      "v.mp4,0,ada,0,0.9,snout,1,2,0.9\nv.mp4,0,ada,0,0.9,fin,7,2,0.9\n"
      "v.mp4,1,ada,0,0.9,snout,2,2,0.9\nv.mp4,1,ada,0,0.9,fin,10,2,0.9\n"};
  EXPECT_THAT(speeds_along_x(read(points, {.part = "fin"})), ElementsAre(3, -1));
  EXPECT_THAT(error(points), HasSubstr("choose one with --part"));
}

TEST_F(Trackers, SmoothingAndInterpolationStayInAWrappedWorldWithAnOrigin) {
  TrackOptions options{.smooth = 3, .wrap_size = Point{100, 100, 0}, .wrap_origin = {-50, -50, 0}};
  const Tracks smoothed = read({"frame,x,y\n0,46,-9\n1,49,-9\n2,-39,-9\n"}, options);
  EXPECT_THAT(frame(smoothed, 1).birds.positions, ElementsAre(-48, -9));
  options.smooth = 1;
  const Tracks aligned = read({"t,x,y\n0,0,0\n1,0,0\n2,0,0\n3,0,0\n4,0,0\n5,0,0\n6,0,0\n",
                               "t,x,y\n0,48,-9\n2,-44,-9\n4,-36,-9\n6,-28,-9\n"},
                              options);
  EXPECT_THAT(frame(aligned, 1).birds.positions, ElementsAre(0, 0, -48, -9));
}

}  // namespace
}  // namespace volery::core
