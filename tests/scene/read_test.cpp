#include "base/limits.hpp"
#include "base/words.hpp"
#include "scene/built_in.hpp"
#include "scene/scene_testing.hpp"

namespace volery::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_refused(std::initializer_list<Refusal> refusals) {
  for (const auto& [text, message] : refusals) {
    const std::string said = complaint(read_script(text, "my.toml"));
    EXPECT_THAT(said, HasSubstr(message)) << excerpt(text);
    EXPECT_TRUE(is_printable(said) && said.size() < 1000) << excerpt(text);
  }
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

std::string numbered(const std::string& before, int count, const std::string& after) {
  std::string all;
  for (int i = 0; i < count; ++i) all.append(before).append(std::to_string(i)).append(after);
  return all;
}

TEST(Read, AnEmptyFileIsClassic) {
  const Scene scene = scene_of("");
  // The page reshapes the built-in scene to its window, and a user's own only if it says so.
  EXPECT_EQ(text_of(scene_of("view.fit = 'pixels'")),
            text_of(scene_of(accepted(find_built_in_scene("classic")).toml)));
  EXPECT_EQ(scene.dt, 0.016666667F);
  EXPECT_EQ(scene.world.size, (Point{1200, 800, 0}));
  ASSERT_EQ(scene.species.size(), 1U);
  EXPECT_EQ(scene.species[0].count, 150);
  EXPECT_EQ(scene.species[0].cohesion, 0.9F);
  EXPECT_FALSE(scene.species[0].start_position);
  EXPECT_FALSE(scene.measure.group_radius);
}

TEST(Read, EveryBuiltInSceneReads) {
  for (const BuiltInScene& scene : built_in_scenes()) {
    EXPECT_EQ(complaint(read_script(scene.toml, scene.name)), "(accepted)");
    EXPECT_TRUE(scene.toml.starts_with(std::string("# ").append(scene.summary).append("\n")));
  }
  EXPECT_THAT(complaint(find_built_in_scene("clasic")), HasSubstr("Did you mean classic?"));
}

TEST(Read, SpeciesFollowTheFlockByName) {
  const Scene scene = scene_of("flock.cohesion = 2\n[species.hawk]\n[species.crow]\ncount = 1e3");
  ASSERT_EQ(scene.species.size(), 3U);
  EXPECT_EQ(scene.species[0].name, "flock");
  EXPECT_EQ(scene.species[1].count, 1000);
  EXPECT_EQ(scene.species[2].name, "hawk");
  EXPECT_EQ(scene.species[2].count, 1);
  EXPECT_EQ(scene.species[2].cohesion, 0.9F);
}

TEST(Read, DefaultsFollowTheShapeAndKind) {
  const Scene scene = scene_of(kBusyScene);
  std::vector<float> radii;
  for (const Obstacle& obstacle : scene.obstacles) radii.push_back(obstacle.radius);
  for (const Field& field : scene.fields) radii.push_back(field.radius);
  EXPECT_THAT(radii, ElementsAre(50, 0, 10, 300, 260, 40, 110, 200, 0));
}

TEST(Read, OverridesWinAndAreBlamedByTheirOrigin) {
  Setting overrides[] = {{"flock.count", {7.0}, "--set"}};
  EXPECT_EQ(accepted(read_script("flock.count = -1", "", overrides)).scene.bird_count(), 7);
  overrides[0].value = {0.5};
  EXPECT_EQ(complaint(read_script("flock.count = 1", "", overrides)),
            "--set: flock.count is 0.5; it must be a whole number from 0 to 100000000.");
}

TEST(Read, TextAsEditorsSaveItReadsLikeCleanText) {
  const std::string clean = text_of(scene_of("seed = 4\nflock.start_position = [-1, 2]\n"));
  for (const char* text :
       {"\uFEFFseed = 4\r\nflock.start_position = [-1, 2]\r\n",
        "# it's [\rseed = 4.0\rflock.start_position = [-1, 2]",
        "seed\u00A0=\u00A04 # \xE9t\xE9\nflock.start_position = [\u22121, 2,]"}) {
    EXPECT_EQ(text_of(scene_of(text)), clean) << text;
  }
}

TEST(Read, StringsAreLeftAsTheyAre) {
  const std::string name = "#\u00A0\u2212" + repeated("[{", 20);
  EXPECT_EQ(scene_of("[species.'" + name + "']  # " + name).species.at(1).name, name);
}

TEST(Read, RefusesUnknownKeys) {
  expect_refused({
      {"[flock]\n\ncohesoin = 1",
       "my.toml:3: flock.cohesoin is not a key. Did you mean flock.cohesion?"},
      {"[flok]\ncount = 1", "Did you mean flock?"},
      {"[wrold]", "Did you mean world?"},
      {"count = 5", "Did you mean flock.count?"},
      {"[flock]\nseed = 5", "Did you mean seed, above the first table?"},
      {"[world]\nqqq = 5", "The keys here are size, edges"},
      {"flock = 5", "it must be a table, [flock]"},
      {"[obstacles]\nradius = 5", "it must be a table, [obstacles.NAME]"},
      {"[[obstacles]]\nradius = 5", "as in [obstacles.tower]"},
      {"[obstacles.a]\nshape = 'box'\nradius = 1",
       "my.toml:3: obstacles.a.radius is not read by the shape box, only by sphere and capsule."},
      {"[species.flock]", "is taken"},
      {"[species.'a.b']\ncount = 1", "without a dot"},
      {"[species.'']\ncount = 1", "1 to 64 bytes"},
      {"[species.\"a\\n\"]", "printable"},
      {numbered("[species.", 1, std::string(64, 'a') + "]"), "1 to 64 bytes"},
      {"format = 3\nnew = [{}]", "my.toml:1: format is 3, but this release reads only up to"},
      {"format = 3\n[new]\nkey = 1", "needs a newer"},
  });
}

TEST(Read, RefusesBadValues) {
  expect_refused({
      {"flock.view_radius = -3",
       "my.toml:1: flock.view_radius is -3; it must be a number from 0 to 1e9."},
      {"dt = nan", "dt is nan"},
      {"dt = 1e300", "dt is 1e+300"},
      {"steps = inf", "steps is inf"},
      {"seed = 9007199254740992", "from 0 to 9007199254740991"},
      {"seed = 2020-01-01", "seed is a date"},
      {"seed = '5'", "without quotes"},
      {"arithmetic = 0", "from 1 to"},
      {"world.edges = 'Bounse'", "wrap, bounce, steer or open. Did you mean bounce?"},
      {"world.size = [1, 2, 0]", "2 or 3 numbers from 0.001 to 1e9"},
      {"flock.start_position = [1, 2, 3]", "a list of 2 numbers"},
      {"flock.max_speed = 5", "max_speed is 5; it must be at least min_speed, 60."},
      {"flock.flees = 'hwak'\n[species.hawk]", "Did you mean hawk?"},
      {"flock.chases = 'flock'", "its own species"},
      {"\n[obstacles.a]", "my.toml:2: obstacles.a.position is required"},
      {"obstacles.a = {position = [1, 2], radius = 1e-60}", "above 0"},
      {"fields.a = {kind = 'wind', direction = [0, -0.0]}", "direction is zero"},
      {"fields.a = {kind = 'path', points = [[1, 2]]}", "2 to 1000 points"},
      {"fields.a = {kind = 'path', points = [[1, 2], [3]]}", "holds [3]"},
      {"fields.a = {position = [1, 2], species = 'owl'}", "not a species"},
  });
}

TEST(Read, ASyntaxErrorQuotesItsLineAndTheParser) {
  expect_refused({
      {"\ndt = 0,5", "my.toml:2: cannot read `dt = 0,5`"},
      {"dt = 0,5", "saw ','"},
      {"dt = .5", "my.toml:1: cannot read `dt = .5`"},
      {"\r\n# é\rmodel = \u201Creynolds\u201D",
       "my.toml:3: cannot read `model = \u201Creynolds\u201D`"},
      {"model = reynolds", "could not determine value type"},
      {"```toml\nseed = 5\n```", "my.toml:1: cannot read ````toml`"},
      {"seed: 5", "expected '=', saw ':'"},
      {"seed = 5 // five", "expected a comment or whitespace, saw '/'"},
      {"world.size = (1, 2)", "cannot read `world.size = (1, 2)`"},
      {"[species.é]", "my.toml:1: cannot read `[species.é]`"},
      {"seed = 1\u2028dt = 1", "my.toml:1: cannot read"},
      {"seed = 1\nseed = 2", "my.toml:2: "},
      {"[\n", "my.toml:1: "},
      {"model = \"\"\"\\\né\"\"\"", R"(model is "é")"},
      {"seed = 1'é'", "my.toml:1: cannot read"},
      {"[[=", "my.toml:1: "},
      {"model = '\xFF'", "utf-8"},
  });
}

TEST(Read, RefusesWhatPassesALimit) {
  EXPECT_EQ(scene_of(numbered("[species.s", 63, "]\n")).species.size(), 64U);
  const std::string fields = numbered("fields.f", 10'000, ".position = [1.5, 2.5]\n");
  EXPECT_EQ(scene_of(fields).fields.size(), 10'000U);
  expect_refused({
      {numbered("[species.s", 64, "]\n"), "limit of 64 species"},
      {fields + "obstacles.a.position = [1, 2]", "limit of 10000 obstacles and fields"},
      {"flock.count = 1e8\n[species.hawk]", "100000001 birds; the limit is 100000000"},
      {std::string(kMaxSceneBytes + 1, ' '), "the limit is 64 MB"},
      {repeated("a.", 400'000) + "a = 1", "limit of 16"},
      {repeated("[", 1) + repeated("'a'.", 400'000) + "a]", "limit of 16"},
      {repeated("a = {", 17), "limit of 16"},
      {repeated("a = ", 1) + repeated("[", 17), "limit of 16"},
      {"a = {b = \"\"\"x\"\"\"\", " + repeated("a.", 20) + "a = 1}", "limit of 16"},
      {repeated("a\u00A0.", 400'000) + "a = 1", "limit of 16"},
      {repeated("'='.\",\".", 400'000) + "a = 1", "limit of 16"},
      {repeated("]\n", 500'000) + repeated("a.", 400'000) + "a = 1", "my.toml:1: cannot read"},
      {numbered("[species.s", 400'000, "]\n"), "limit of 64 species"},
      {repeated("a", 100'000) + ".b = 1", "too long"},
  });
}

TEST(Read, Birds) {
  EXPECT_FALSE(script_of("").birds);
  EXPECT_EQ(script_of("birds = []").birds, BirdList{});
  EXPECT_EQ(script_of("[[birds]]\nx = 1\ny = 2\nvx = 3\nvy = 4\nid = 9").birds,
            (BirdList{2, {1, 2}, {3, 4}, {9}, {}, {}}));
  EXPECT_EQ(script_of("birds = [{x=1,y=2,species='a'}, {x=3,y=4}]").birds,
            (BirdList{2, {1, 2, 3, 4}, {}, {}, {0, 1}, {"a", "flock"}}));
  expect_refused({
      {"birds = 500", "flock.count"},
      {"birds = [[1, 2]]", "bird 1 of birds is [1, 2]"},
      {"birds = [{x=1,y=2,z=3}]", "has z; in 2D"},
      {"birds = [{x=1,y=2}]\nworld.size = [1,1,1]", "has no z; in 3D"},
      {"birds = [{x=1,y=2,vx=1}]", "has no vy"},
      {"birds = [{x=1,y=2,id=1},\n{x=1,y=2}]", "my.toml:2: bird 2 of birds has no id"},
      {"birds = [{x=1,y=2,id=-1}]", "id is -1"},
      {"birds = [{x=1,y=nan}]", "y of bird 1 of birds is nan"},
      {"birds = [{x=1,Y=2}]", "Did you mean y?"},
      {numbered("[[birds]]\nx=1\ny=1\nspecies='", 65, "'\n"), "limit of 64 species"},
  });
}

TEST(Read, EventsAreSortedAndChecked) {
  std::vector<std::string> order;
  for (const Event& event : script_of(R"(events = [
      {step = 9, remove = "fields.a"},
      {step = 2, set = {fields.a.position = [1, 2]}},
      {step = 2},
      {step = 2, at_once = true}])")
                                .events) {
    order.push_back(event.origin);
  }
  EXPECT_THAT(order, ElementsAre("my.toml:5", "my.toml:3", "my.toml:4", "my.toml:2"));
  expect_refused({
      {"[[events]]\nset = {dt = 1}", "my.toml:1: the event has no step"},
      {"[events]\nstep = 1", "[[events]]"},
      {"[[events]]\nstep = -1", "step is -1"},
      {"[[events]]\nstep = 1\nremvoe = []", "Did you mean remove?"},
      {"[[events]]\nstep = 1\nremove = ['fields.a']", "there is no fields.a"},
      {"[[events]]\nstep = 1\nset = {dt = 0}", "my.toml:3: dt is 0"},
      {"[[events]]\nstep = 1\nremove_birds = [0.5]", "an id of remove_birds is 0.5"},
      {"[[events]]\nstep = 1\nadd_birds = [{x=1,y=1,z=1}]", "has z"},
  });
}

TEST(Read, SettingsAsAShellLeavesThem) {
  const auto list = [](auto... items) { return Value{Value::List{Value{items}...}}; };
  const std::pair<const char*, Setting> cases[] = {
      {"flock.count=1e5", {"flock.count", {1e5}}},
      {" dt = -.5 ", {"dt", {-0.5}}},
      {"world.edges=bounce", {"world.edges", {"bounce"}}},
      {"a=#ff0000", {"a", {"#ff0000"}}},
      {"a=true", {"a", {true}}},
      {"a='true'", {"a", {"true"}}},
      {"a=[1, .5]", {"a", list(1.0, 0.5)}},
      {"a=[hawk, big owl]", {"a", list("hawk", "big owl")}},
      {"fields.\"a=b\".radius=3", {"fields.a=b.radius", {3.0}}},
      {"fields.\"a b\".kind=gust", {"fields.a b.kind", {"gust"}}},
      {"fields.é a.radius=3", {"fields.é a.radius", {3.0}}},
      {"a=1\nseed=2", {"a", {"1\nseed=2"}}},
      {"fields.a.text=007", {"fields.a.text", Value{std::string("007")}}},
      {"fields.\"a b\".text=007", {"fields.a b.text", Value{std::string("007")}}},
      {"fields.a.text=2027 #1", {"fields.a.text", Value{std::string("2027 #1")}}},
      {"fields.a.text='Tis [true]", {"fields.a.text", Value{std::string("'Tis [true]")}}},
      {"fields.a.text=\"a\\nb\"", {"fields.a.text", Value{std::string("a\nb")}}},
  };
  for (const auto& [text, expected] : cases) {
    const Setting setting = accepted(read_setting(text, "--set"));
    EXPECT_EQ(setting.key, expected.key) << text;
    EXPECT_TRUE(setting.value == expected.value) << text;
    EXPECT_EQ(setting.origin, "--set");
  }
  for (const char* text : {"", "seed", "=1", "seed=", "a=[1, 2", "a=\"b", "a={b=1,c=2}"}) {
    EXPECT_THAT(complaint(read_setting(text, "--set")), HasSubstr("--set: cannot read")) << text;
  }
}

}  // namespace
}  // namespace volery::core
