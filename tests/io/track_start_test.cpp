#include "tracks/track_start.hpp"

#include <gmock/gmock.h>

#include "io/scratch.hpp"

namespace volery::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Table : public InScratchFolder {
 protected:
  static Result<StartingBirds> start(std::string_view text, const TrackOptions& options,
                                     std::size_t frame) {
    const auto tracks = read_tracks(std::vector{put("t.csv", text)}, options);
    VOLERY_TRY(tracks);
    return starting_birds(tracks->front(), frame, 0.5);
  }

  static StartingBirds read(std::string_view text, const TrackOptions& options = {},
                            std::size_t frame = 0) {
    auto table = start(text, options, frame);
    if (table.ok()) return *table;
    ADD_FAILURE() << table.error().message;
    return {};
  }

  static std::string error(std::string_view text, const TrackOptions& options = {},
                           std::size_t frame = 0) {
    const auto table = start(text, options, frame);
    return !table.ok() && table.error().fault == Fault::bad_input ? table.error().message : "none";
  }
};

TEST_F(Table, ThatIsFreedAsItIsReadGivesTheSameBirdsAndSparesItsCopies) {
  std::string text = "frame,id,x,y\n0,0,1,1\n";
  for (int id = 0; id < 70'000; ++id)
    text += "1," + std::to_string(id) + ",2," + std::to_string(id) + "\n";
  auto tracks = read_tracks(std::vector{put("t.csv", text)});
  ASSERT_TRUE(tracks.ok());
  const auto of_copy = starting_birds(tracks->front(), 1, 0.5);
  const auto of_last = starting_birds(std::move(tracks->front()), 1, 0.5);
  ASSERT_TRUE(of_copy.ok() && of_last.ok());
  EXPECT_EQ(of_last->birds.size(), 70'000);
  EXPECT_EQ(of_last->birds.positions.back(), 69'999);
  EXPECT_EQ(of_last->lines.birds.back().line, 70'002);
  EXPECT_EQ(of_last->birds, of_copy->birds);
}

TEST_F(Table, GivesEveryColumnInAnyOrder) {
  const StartingBirds table =
      read("vz,Species,y,ID,x,z,vx,vy\n6,hawk,2,7,1,3,4,5\n0,,0,2,-1,0,0,0\n");
  EXPECT_EQ(
      table.birds,
      (BirdList{3, {-1, 0, 0, 1, 2, 3}, {0, 0, 0, 4, 5, 6}, {2, 7}, {1, 0}, {"hawk", "flock"}}));
  EXPECT_THAT(table.notes, IsEmpty());
}

TEST_F(Table, MessyFormsReadLikeTheCleanOne) {
  const BirdList clean{.positions = {1.5, -2, 1250.25, 4},
                       .velocities = {},
                       .ids = {0, 1},
                       .species = {0, 0},
                       .species_names = {"flock"}};
  for (const char* text : {
           "x,y\n1.5,-2\n1250.25,4",
           "\uFEFFX;Y\r\n1,5;-2\r\n1.250,25;4\r\n",
           "x\ty\r1,5\t\u22122\r1\u00A0250,25\t+4\r",
           "sep=;\nx;y\n1.5;-2\n1'250.25;4e0\n",
           "\"x\",\"y\"\n\"1,5\",\"-2\"\n\"1250,25\",\"4\"\n",
           "x (\xB5m);y (\xB5m)\n1.5;\2262\n1\222250.25;\2404\n",
           "x,y\n1.5,-2\n\"1,250.25\",4\n",
           " Pos X (cm) , y_cm \n 1.5 , -2 \n1250.25,\u00A04\n",
           "# x y\n1.5e+00   -2\n  1250.25 4\n",
           "x (m) y (m)\n1.5 -2\n1250.25 4\n",
           "x y of my birds\n2026, 12\n\nx,y\n\n# first\n1.5,-2\n,\n1250.25,4\n\n",
           "# columns: y, x\nx,y\n1.5,-2\nx,y\n1250.25,4\n",
           "x,y\n(m),(m)\n1.5,-2\n1250.25,4\n",
           ",note,y,x,\n0,\"a, \"\"b\"\"\nc\",-2,1.5,\n1,5\" wide,4,1250.25,,\n",
           "x,y\n-,-\n1.5,-2\n1250.25,4\n",
           "#,x,y\n1,1.5,-2\n2,1250.25,4\n",
           "x,y,note\n1.5,-2\n1250.25,4,late\n",
       }) {
    EXPECT_EQ(read(text).birds, clean) << text;
  }
}

TEST_F(Table, SaysWhatItLeftOut) {
  EXPECT_THAT(read("Birds\nx,y,size\n#1,2,3\n4,5\n").notes,
              ElementsAre(HasSubstr("t.csv:1: skipped a line above"),
                          HasSubstr("t.csv:3: skipped a comment"),
                          HasSubstr("t.csv:4: took the last cells"), HasSubstr("column \"size\"")));
  EXPECT_THAT(read("x,y\n").notes, ElementsAre(HasSubstr("no birds")));
  EXPECT_THAT(read("id,x,y\nAda,1,2\nBo,3,4\n").notes, ElementsAre(HasSubstr("numbered in order")));
}

TEST_F(Table, ErrorsNameTheLineAndTheCause) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"", "the file is empty"},
           {"1,2\n3,4\n", "t.csv:1: found no header"},
           {"a,b\n3,4\n", "t.csv:1: the header has no column x or y; it has \"a\", \"b\""},
           {"x,y\n1,2\n\nnan,2\n", "t.csv:4: x is \"nan\""},
           {"x,y\n1,-inf\n", "t.csv:2: y is \"-inf\""},
           {"x,y\n1,2e9\n", "t.csv:2: y is \"2e9\"; it must be a number from -1e+09 to 1e+09"},
           {"x,y\n1,1e999\n", "t.csv:2: y is \"1e999\""},
           {"x,y,vx,vy\n1,2,3,2e7\n", "t.csv:2: vy is \"2e7\""},
           {"x,y\n1,2\n3\n", "t.csv:3: y is missing"},
           {"x,y\n1,5,2,5\n", "t.csv:2: the row has 4 cells, but the header has 2"},
           {"x,y\n1,2x\n", "t.csv:2: y is \"2x\""},
           {"x,y\n1,2 5\n", "t.csv:2: y is \"2 5\""},
           {"x,y\n#N/A,2\n", "t.csv:2: x is \"#N/A\""},
           {"x,y,n\n1,2,\"a\nb\"\n3,,c\n", "t.csv:4: y is missing"},
           {"x,y,n\n1,2,\"a\n3,4,\"b\n", "t.csv:2: a cell opens with a quote"},
           {"x;y\n1,5;2.5\n", "t.csv:2: y is \"2.5\", but this table is read with a decimal comma"},
           {"id,x,y\n4,1,1\n2,1,1\n4,1,1\n", "t.csv:4: id 4 is already on line 2"},
           {"id,x,y\nAda,1,1\nAda,1,1\n", "t.csv:3: id \"Ada\" is already on line 2"},
           {"id,x,y\nAda,1,1\nTotal,1,1\n", "t.csv:3: id is \"Total\""},
           {"x,y,X\n", "t.csv:1: columns 1 and 3"},
           {"x,y,vx\n", "t.csv:1: the header has no column vy"},
           {"x,y,vx,vy,vz\n", "t.csv:1: the header has no column z"},
           {"x (cm),y (mm)\n", "x is in cm, but y is in mm"},
           {"lon,lat\n8,470\n", "t.csv:2: lat is \"470\"; it must be in degrees"},
           {"step,x,y\nsoon,1,2\n", "t.csv:2: step is \"soon\""},
       }) {
    EXPECT_THAT(error(text), HasSubstr(message)) << text;
  }
}

TEST_F(Table, ADoubtfulMarkIsSettledByOtherRowsOrByTheUser) {
  const std::string doubtful = "x\ty\n1,250\t2\n";
  EXPECT_THAT(error(doubtful), HasSubstr("--decimal"));
  EXPECT_THAT(error("x;y\n1.250;2\n"), HasSubstr("--decimal"));
  EXPECT_EQ(read(doubtful, {.decimal_mark = ','}).birds.positions.at(0), 1.25);
  EXPECT_EQ(read(doubtful, {.decimal_mark = '.'}).birds.positions.at(0), 1250);
  EXPECT_EQ(read(doubtful + "0,500\t2\n").birds.positions.at(0), 1.25);
  EXPECT_EQ(read(doubtful + "1.5\t2\n").birds.positions.at(0), 1250);
  EXPECT_EQ(read("x,y\n1.250,2\n").birds.positions.at(0), 1.25);
  EXPECT_EQ(read("x;y\n1,250;2\n").birds.positions.at(0), 1.25);
}

TEST_F(Table, FramesCountUpwardWhateverTheOrderOfRows) {
  const std::string tracks = "step,id,x,y\n20,0,nan,0\n5,0,1,2\n10,0,5,6\n5,1,3,4\n";
  EXPECT_THAT(read(tracks).birds.positions, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(read(tracks).notes,
              testing::Contains(HasSubstr("step 5, of 3 frames; --frame 0 to 2")));
  EXPECT_THAT(read(tracks, {}, 1).birds.positions, ElementsAre(5, 6));
  EXPECT_THAT(error(tracks, {}, 2), HasSubstr("frame 2 holds only gaps"));
  EXPECT_THAT(error(tracks, {}, 3), HasSubstr("the last frame of t.csv is 2"));
  EXPECT_THAT(error("x,y\n1,2\n", {}, 1), HasSubstr("the last frame of t.csv is 0"));
}

TEST_F(Table, VelocitiesComeFromTheNextFrameOrElseTheLast) {
  const std::string tracks = "x1,y1,x2,y2\n0,0,nan,nan\n1,0,5,5\n1,3,nan,nan\n";
  EXPECT_THAT(read(tracks).birds.velocities, ElementsAre(2, 0));
  EXPECT_THAT(read(tracks, {.fps = 10}, 1).birds.velocities, ElementsAre(0, 30, 0, 0));
  EXPECT_THAT(read(tracks, {}, 1).notes, testing::Contains(HasSubstr("1 with no known velocity")));
  EXPECT_THAT(read(tracks, {.fps = 10}, 2).birds.velocities, ElementsAre(0, 30));
}

TEST_F(Table, SpeciesAreThoseOfTheScene) {
  const TrackOptions options{.species = {"flock", "hawk"}};
  EXPECT_THAT(read("x,y,species\n1,2,Hawk\n1,2,hawk\n", options).birds.species_names,
              ElementsAre("hawk"));
  EXPECT_THAT(error("x,y,species\n1,2,owl\n", options),
              HasSubstr("t.csv:2: species is \"owl\"; the scene has only flock, hawk"));
  std::string many = "x,y,species\n";
  for (int row = 0; row < 65; ++row) many += "1,2,s" + std::to_string(row) + '\n';
  EXPECT_THAT(error(many), HasSubstr("t.csv:66:"));
}

TEST_F(Table, AnErrorIsLocatedByItsBirdAndNotByItsWords) {
  const SourceLines lines = read("id,x,y\n7,1,1\n\n3,2,2\n").lines;
  EXPECT_EQ(lines.locate({.message = "lost", .bird_id = 3}).message, "t.csv:4: lost");
  EXPECT_EQ(lines.locate(bad_input("the bird with id 3 ")).message, "t.csv: the bird with id 3 ");
}

TEST_F(Table, LinesAreCountedThroughManyBlocks) {
  std::string text = "x,y,note\r\n";
  for (int row = 0; row < 30'000; ++row) text += std::to_string(row) + ",0.5,\"a\r\nb\"\r\n";
  const BirdList birds = read(text).birds;
  ASSERT_EQ(birds.size(), 30'000);
  for (std::size_t row = 0; row < birds.size(); ++row) ASSERT_EQ(birds.positions[2 * row], row);
  EXPECT_THAT(error(text + "oops,1,\r\n"), HasSubstr("t.csv:60002:"));
}

}  // namespace
}  // namespace volery::core
