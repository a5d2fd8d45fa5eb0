// The key `file`: each format gives the numbers that it holds, and a broken one a clear refusal.
#include <gmock/gmock.h>
#include <png.h>

#include <numeric>

#include "assets/disk_files.hpp"
#include "io/scratch.hpp"
#include "scene/text.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

const std::string kSpace = "world.size = [90, 90, 90]\n";
const std::vector<float> kCorners{0, 0, 0, 2, 0, 0, 2, 1.5, 0, 0, 1.5, 0.25};
const std::string kQuadObj =
    "mtllib none.mtl\nv 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 .25\nf 1/1/1 2/2/1 3/3/1 # one\n  f -4 "
    "\\\n-2 -1";

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

std::string binary_stl() {
  const auto facet = [](const std::vector<float>& corners) {
    return std::string(12, '\0') + bytes_of(corners) + std::string(2, '\0');
  };
  return "solid, though binary" + std::string(60, ' ') + bytes_of<std::uint32_t>({2}) +
         facet({0, 0, 0, 2, 0, 0, 2, 1.5, 0}) + facet({-0.0F, 0, 0, 2, 1.5, 0, 0, 1.5, 0.25});
}

std::string ply_header(const std::string& format, const std::string& faces = "2") {
  return "ply\nformat " + format + " 1.0\nelement vertex 4\nproperty float x\nproperty float y\n" +
         "property float z\nelement face " + faces +
         "\nproperty list uchar int vertex_indices\nend_header\n";
}

const std::string kTextPly =
    ply_header("ascii") + "0 0 0\n2 0 0\n2 1.5 0\n0 1.5 0.25\n3 0 1 2\n3 0 2 3\n";
const std::string kTextStl =
    "solid quad\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 2 1.5 "
    "0\nendloop\n"
    "endfacet\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 1.5 0\nvertex 0 1.5 0.25\n"
    "endloop\nendfacet\nendsolid quad\n";

std::string binary_ply() {
  return ply_header("binary_little_endian") + bytes_of(kCorners) + '\3' + bytes_of<int>({0, 1, 2}) +
         '\3' + bytes_of<int>({0, 2, 3});
}

// One triangle, twice as large as its buffer says, and lifted by 10.
std::string gltf_with(const std::string& uri) {
  return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"translation": [0, 10, 0], "children": [1]}, {"mesh": 0, "scale": [2, 2, 2]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{)" +
         (uri.empty() ? "" : R"("uri": ")" + uri + "\", ") + R"("byteLength": 36}]})";
}

const std::string kTriangle = bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1});

std::string glb() {
  std::string json = gltf_with("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  return "glTF" + bytes_of<std::uint32_t>({2, size + 64, size}) + "JSON" + json +
         bytes_of<std::uint32_t>({36}) + std::string("BIN\0", 4) + kTriangle;
}

template <class Sample>
void put_png(const char* name, png_uint_32 width, png_uint_32 format,
             const std::vector<Sample>& samples) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = samples.size() / width / PNG_IMAGE_SAMPLE_CHANNELS(format);
  image.format = format;
  ASSERT_NE(png_image_write_to_file(&image, name, 0, samples.data(), 0, nullptr), 0);
}

std::vector<float> numbers_of(const Array& array) {
  return {array.numbers().begin(), array.numbers().end()};
}

class Files : public InScratchFolder {
 protected:
  static Result<Script> load(const std::string& toml, const std::string& keys = "",
                             const std::string& source = "scene.toml") {
    DiskFiles files(source);
    return read_script(kSpace + toml, source, settings_in(keys), &files);
  }

  static Obstacle obstacle(const std::string& name, const std::string& more = "") {
    return must(load("[obstacles.a]\nfile = '" + name + "'\n" + more)).scene.obstacles[0];
  }

  static Array figure(const std::string& name) {
    return must(load("fields.a.file = '" + name + "'")).scene.fields[0].cloud;
  }

  static std::string refusal(const std::string& toml) {
    const Result<Script> script = load(toml);
    if (script.ok()) return "(accepted)";
    EXPECT_EQ(script.error().fault, Fault::bad_input);
    return script.error().message;
  }

  static std::string refusal_of(const std::string& name, const std::string& bytes) {
    put(name, bytes);
    return refusal((name.ends_with("svg") ? "fields" : "obstacles") + (".a.file = '" + name + "'"));
  }
};

TEST_F(Files, ObjStlAndPlyGiveTheSameNumbersAsWritten) {
  const std::pair<std::string, std::string> files[] = {
      {"a.obj", kQuadObj}, {"Ä b.OBJ", "\xEF\xBB\xBF" + kQuadObj},
      {"a.stl", kTextStl}, {"b.STL", binary_stl()},
      {"a.ply", kTextPly}, {"b.ply", binary_ply()}};
  for (const auto& [name, bytes] : files) {
    put(name, bytes);
    const Obstacle read = obstacle(name, "shape = 'mesh'");
    EXPECT_EQ(numbers_of(read.vertices), kCorners) << name;
    EXPECT_THAT(numbers_of(read.triangles), ElementsAre(0, 1, 2, 0, 2, 3)) << name;
  }
}

TEST_F(Files, AConcaveFaceKeepsItsNotch) {
  put("v.obj", "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 2 1 0\nv 0 4 0\nf 3 4 5 1 2\n");
  const Obstacle read = obstacle("v.obj");
  double area = 0;
  for (std::size_t row = 0; row < read.triangles.rows(); ++row) {
    const auto at = [&](int corner, int axis) {
      const auto vertex = [&](int one) {
        return static_cast<std::size_t>(read.triangles.row(row)[one]);
      };
      return read.vertices.row(vertex(corner))[axis] - read.vertices.row(vertex(0))[axis];
    };
    area += std::abs(at(1, 0) * at(2, 1) - at(1, 1) * at(2, 0)) / 2;
  }
  EXPECT_EQ(area, 10);
}

TEST_F(Files, GltfIsPlacedByItsNodesAndTurnedToZUp) {
  put("my data.bin", kTriangle);
  put("a.gltf", gltf_with("my%20data.bin"));
  put("b.gltf", gltf_with("data:application/octet-stream;base64,"
                          "AACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/"));
  put("c.glb", glb());
  for (const char* name : {"a.gltf", "b.gltf", "c.glb"})
    EXPECT_THAT(numbers_of(obstacle(name).vertices), ElementsAre(2, 0, 10, 0, 0, 12, 0, -2, 10));
}

TEST_F(Files, AGltfReadsNoBufferOutsideItsFolder) {
  std::filesystem::create_directory("models");
  put("data.bin", kTriangle);
  for (const std::string& uri : {std::string("../data.bin"), std::string("%2e%2e/data.bin"),
                                 std::filesystem::absolute("data.bin").string()})
    EXPECT_THAT(refusal_of("models/a.gltf", gltf_with(uri)), HasSubstr("data.bin, which is not"))
        << uri;
}

TEST_F(Files, AHeightMapKeepsItsBitsAndHasItsTopAtTheHighestY) {
  put_png<std::uint8_t>("8.png", 3, PNG_FORMAT_GRAY, {0, 51, 255, 102, 0, 0});
  put_png<std::uint8_t>("rgb.png", 2, PNG_FORMAT_RGB,
                        {51, 51, 51, 0, 0, 0, 0, 0, 0, 255, 255, 255});
  put_png<std::uint16_t>("16.png", 2, PNG_FORMAT_LINEAR_Y, {1, 65535, 0, 258});
  const auto heights = [](const char* name) { return obstacle(name, "size = [9, 9, 9]").heights; };
  EXPECT_THAT(numbers_of(heights("8.png")), ElementsAre(0.4F, 0, 0, 0, 0.2F, 1));
  EXPECT_EQ(heights("8.png").columns(), 3);
  EXPECT_THAT(numbers_of(heights("rgb.png")), ElementsAre(0, 1, 0.2F, 0));
  EXPECT_THAT(numbers_of(heights("16.png")), ElementsAre(0, 258 / 65535.0F, 1 / 65535.0F, 1));
}

TEST_F(Files, AHeightMapPastTheLimitIsResampledFromEdgeToEdge) {
  std::vector<std::uint16_t> ramp(2 * 4097);
  std::iota(ramp.begin(), ramp.end(), 0);
  put_png("wide.png", 4097, PNG_FORMAT_LINEAR_Y, ramp);
  const Array heights = obstacle("wide.png", "size = [9, 9, 9]").heights;
  ASSERT_EQ(heights.columns(), 2049);
  for (const int column : {0, 1, 2048}) EXPECT_EQ(heights.row(1)[column], 2.0F * column / 65535);
}

// Of an L that fills three quarters of a square.
void expect_letter_l(const Array& points, const std::string& name) {
  ASSERT_EQ(points.columns(), 2) << name;
  std::array<int, 4> quarters{};
  const float half = points.highest() / 2;
  for (std::size_t row = 0; row < points.rows(); ++row)
    ++quarters.at((points.row(row)[0] > half ? 1 : 0) + (points.row(row)[1] > half ? 2 : 0));
  for (const int quarter : {0, 2, 3}) EXPECT_NEAR(quarters.at(quarter), 4000, 250) << name;
  EXPECT_LT(quarters[1], 200) << name;
}

TEST_F(Files, AFigureIsWhatStandsOutFromItsBackground) {
  const auto rect = [](const std::string& fill) {
    return "<rect width='8' height='5' fill='" + fill + "'/>";
  };
  const std::pair<std::string, std::string> looks[] = {
      {"", "black"},
      {"", "white"},
      {rect("white"), "gold"},
      {rect("navy"), "white"},
      {"<circle cx='3' cy='2.5' r='2.4' fill='white'/>", "red"}};
  for (const auto& [behind, fill] : looks) {
    put("l.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 5'>" + behind +
                     "<path d='M2 1h1v1h1v1h-2z' fill='" + fill + "'/></svg>");
    expect_letter_l(figure("l.svg"), behind + fill);
  }
  put_png<std::uint8_t>("l.png", 4, PNG_FORMAT_GRAY,
                        {9, 9, 9, 9, 9, 200, 9, 9, 9, 200, 200, 9, 9, 9, 9, 9});
  expect_letter_l(figure("l.png"), "l.png");
}

TEST_F(Files, AHairlineIsAFigureToo) {
  put("a.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9000 9000'>"
      "<path d='M0 500H9000' stroke='black'/></svg>");
  EXPECT_EQ(figure("a.svg").rows(), 400);
}

TEST_F(Files, AnSvgDrawsNoOtherFile) {
  put_png<std::uint8_t>("black.png", 1, PNG_FORMAT_GRAY, {0});
  EXPECT_THAT(refusal_of("a.svg",
                         "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'>"
                         "<image href='black.png' width='1' height='1'/></svg>"),
              HasSubstr("shows nothing"));
}

TEST_F(Files, AMeshAsAFigureIsCoveredByAreaAndNotByVertices) {
  put("two.obj", "v 0 0 0\nv 3 0 0\nv 0 0 3\nv 5 0 0\nv 6 0 0\nv 5 0 1\nf 1 2 3\nf 4 5 6\n");
  const Array points = figure("two.obj");
  double on_small = 0;
  for (std::size_t row = 0; row < points.rows(); ++row)
    on_small += points.row(row)[0] > points.highest() * 2 / 3 ? 1 : 0;
  EXPECT_NEAR(on_small / static_cast<double>(points.rows()), 0.1, 0.01);
  put("dots.obj", "v 0 0 0\nv 1 0 0\nv 0 0 0.5\n");
  EXPECT_THAT(numbers_of(figure("dots.obj")), ElementsAreArray({0, 0, 0, 400, 0, 0, 0, 0, 200}));
}

TEST_F(Files, AreFoundBesideTheSceneAlsoForEventsAndAreNotNeededAgain) {
  std::filesystem::create_directory("level");
  put("level/a.obj", kQuadObj);
  put("here.stl", kTextStl);
  const std::string toml =
      "fields.f = { kind = 'shape', text = 'Hi' }\nobstacles.a.file = 'gone.obj'\n"
      "[[events]]\nstep = 3\nset = { fields.f.file = 'a.obj' }\n";
  const Script script =
      must(load(toml, "obstacles.a.file=a.obj; obstacles.b.file=here.stl;", "level/s.toml"));
  EXPECT_EQ(script.scene.obstacles[0].vertices, script.scene.obstacles[1].vertices);
  const Script written = must(read_script(write_script(script), "written"));
  EXPECT_EQ(hash_after(must(World::create(written)), 6),
            hash_after(must(World::create(script)), 6));
  EXPECT_FALSE(load("obstacles.a.file = 'here.stl'", "", "level/s.toml").ok());
}

TEST_F(Files, MistakesInTheKeyAreNamed) {
  put("a.obj", kQuadObj);
  const std::pair<const char*, const char*> cases[] = {
      {"obstacles.a.file = 'b.obj'", "scene.toml:2: obstacles.a.file: b.obj is not there"},
      {"obstacles.a.file = 3", "must be a file's name"},
      {"obstacles.a.file = 'a.fbx'", "must end in .obj, .stl, .ply, .gltf or .glb"},
      {"obstacles.a = { shape = 'terrain', file = 'a.obj' }", "must end in .png"},
      {"obstacles.a = { shape = 'box', file = 'a.obj' }", "only by mesh and terrain"},
      {"obstacles.a = { file = 'a.obj', triangles = [0, 1, 2] }", "along with triangles"},
      {"fields.a = { file = 'a.obj', text = 'Hi' }",
       "a file or points, and a figure takes only one of them"}};
  for (const auto& [toml, message] : cases) EXPECT_THAT(refusal(toml), HasSubstr(message));
}

TEST_F(Files, WithoutAHostThatReadsThemTheKeyForTheNumbersIsNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"obstacles.a = { shape = 'mesh', file = 'a.obj' }", "as vertices and triangles"},
      {"obstacles.a = { shape = 'terrain', file = 'a.png' }", "as heights"},
      {"fields.a = { kind = 'shape', file = 'a.svg' }", "as points"}};
  for (const auto& [toml, message] : cases)
    EXPECT_THAT(read_script(kSpace + toml, "scene").error().message, HasSubstr(message));
}

TEST_F(Files, ThatAreCutAnywhereAreRefused) {
  put_png<std::uint8_t>("whole.png", 2, PNG_FORMAT_GRAY, {1, 2, 3, 4});
  const std::string png = contents("whole.png");
  // What ends the last two holds no numbers.
  const std::pair<std::string, std::string> files[] = {
      {"a.stl", binary_stl()},
      {"a.ply", binary_ply()},
      {"a.glb", glb()},
      {"b.stl", kTextStl.substr(0, kTextStl.size() - 6)},
      {"a.png", png.substr(0, png.size() - 12)}};
  for (const auto& [name, bytes] : files) {
    for (std::size_t size = 0; size < bytes.size(); size += 3)
      ASSERT_THAT(refusal_of(name, bytes.substr(0, size)), HasSubstr("file: " + name)) << size;
  }
  EXPECT_THAT(refusal_of("b.ply", kTextPly.substr(0, kTextPly.size() - 8)), HasSubstr("cut short"));
}

TEST_F(Files, ThatAreBrokenOrHugeAreRefusedWithTheCause) {
  const std::array<std::string, 3> cases[] = {
      {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"},
      {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n", "lacks a number in line 3: v 0 nan 0"},
      {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "needs faces"},
      {"a.ply", ply_header("ascii", "1") + "0 0 0\n1 0 0\n0 1 0\n1 1 0\n4 0 1 2 99\n",
       "names a vertex"},
      {"a.ply", ply_header("ascii", "4000000000"), "limit of 2000000 triangles"},
      {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
      {"a.gltf", gltf_with("gone.bin"), "needs gone.bin, which is not there"},
      {"a.png", "\xFF\xD8\xFF\xE0 a JPEG", "cannot be read as PNG"},
      {"a.svg", "<svg><path", "cannot be read as SVG"}};
  for (const auto& [name, bytes, message] : cases)
    EXPECT_THAT(refusal_of(name, bytes), HasSubstr(message));
  std::filesystem::resize_file("a.obj", std::uintmax_t{3} << 30);
  EXPECT_THAT(refusal("obstacles.a.file = 'a.obj'"), HasSubstr("limit of 512 MB"));
  std::filesystem::create_directory("folder.obj");
  EXPECT_THAT(refusal("obstacles.a.file = 'folder.obj'"), HasSubstr("as a file"));
}

}  // namespace
}  // namespace volery::test
