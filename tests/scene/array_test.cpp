// Keys that hold many numbers.
#include <bit>
#include <cmath>
#include <random>

#include "scene/array_text.hpp"
#include "scene/change.hpp"
#include "scene/scene_testing.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kPyramid = R"(
world.size = [9, 9, 9]
[obstacles.rock]
shape = "mesh"
vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 0.1]]
triangles = [0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3]
)";

Array random_array(std::size_t rows, bool is_whole) {
  std::mt19937 random(1);
  std::vector<float> numbers(3 * rows);
  for (float& number : numbers) {
    number = is_whole ? static_cast<float>(random() % rows)
                      : std::bit_cast<float>(static_cast<std::uint32_t>(random() & 0xBFFFFFFF));
  }
  return {numbers, 3};
}

TEST(Arrays, ArePackedInTheStatedForms) {
  EXPECT_EQ(pack_array({{1, -0.0F}, 1}), "float32 2x1 AACAPwAAAIA");
  EXPECT_EQ(pack_array({{1, 0, 64}, 3}), "delta 1x3 AgGAAQ");
  EXPECT_EQ(unpack_array("delta 1x3 AgGAAQ=="), Array({1, 0, 64}, 3));
  for (const char* text : {"", "delta ", "delta 1x3 AgGA", "delta 1x3 AgGAAQAA", "delta 1x3 Ag!AAQ",
                           "delta 0x3 ", "float32 4000000000x4000000000 AAAA", "float32 1x1"})
    EXPECT_FALSE(unpack_array(text)) << text;
}

TEST(Arrays, AreSharedAndReadBackToTheSameBits) {
  for (const std::size_t rows : {5, 2000, 2001, 2002}) {
    Script script = script_of(kPyramid);
    const Array vertices = random_array(rows, false);
    const Array triangles = random_array(rows, true);
    const Event event{.set = {{"obstacles.rock.vertices", {vertices}},
                              {"obstacles.rock.triangles", {triangles}}}};
    script.events.push_back(accepted(change_scene(script.scene, event)));
    const Scene copy = accepted(make_scene(settings_of(script.scene)));
    EXPECT_EQ(copy.obstacles.at(0).vertices.numbers().data(), vertices.numbers().data());

    Script read = script_of(write_script(script));
    EXPECT_EQ(read.scene.format, 2);
    EXPECT_EQ(read.scene.obstacles, script.scene.obstacles);
    Scene changed = scene_of(kPyramid);
    accepted(change_scene(changed, read.events.at(0)));
    EXPECT_EQ(changed.obstacles, script.scene.obstacles);
  }
}

TEST(Arrays, ARefusalNamesTheCause) {
  const std::pair<Setting, const char*> cases[] = {
      {{"triangles", {Array({0, 1, 4}, 3)}}, "holds 4, but there are only 4 vertices"},
      {{"triangles", {Array({0, 1, 2, 0, 1.5, 2}, 3)}}, "holds 1.5 in row 1"},
      {{"triangles", {Array({0, -1, 2}, 3)}}, "holds -1 in row 0"},
      {{"triangles", {Array({0, 1, 2, 3}, 4)}}, "has 1 by 4 numbers"},
      {{"triangles", {Value::List{}}}, "has 0 by 0 numbers"},
      {{"triangles",
        {Value::List{{Value::List{{0.0}, {1.0}, {2.0}}}, {Value::List{{0.0}, {1.0}}}}}},
       "in row 1, but row 0 has a length of 3"},
      {{"vertices", {Array({0, 1, 2, 0, NAN, 2}, 3)}}, "holds nan in row 1"},
      {{"vertices", {std::string("delta 1x3 A")}}, "it must be a list of 1 to 3000000 rows"},
      {{"shape", {std::string("polygon")}}, "needs a 2D world"},
      {{"rotation", {90.0}}, "it must be a list of 3 numbers"}};
  for (const auto& [setting, message] : cases) {
    Scene scene = scene_of(kPyramid);
    const Event event{.set = {{"obstacles.rock." + setting.key, setting.value}}};
    EXPECT_THAT(complaint(change_scene(scene, event)), testing::HasSubstr(message));
  }
}

TEST(Arrays, TooManyPointsOfAPathAreCounted) {
  const Setting path[] = {{"fields.a.kind", {std::string("path")}},
                          {"fields.a.points", {Array(std::vector<float>(2002), 2)}}};
  EXPECT_THAT(complaint(make_scene(path)), testing::HasSubstr("fields.a.points has 1001 points"));
}

}  // namespace
}  // namespace volery::core
