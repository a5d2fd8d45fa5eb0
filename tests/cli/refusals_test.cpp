#include "cli/program.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;

class Refusal : public Program {
 protected:
  // Runs with all three outputs over existing files, unless the arguments name some.
  static void expect(const std::string& arguments, const std::string& cause, int status = 2,
                     const std::string& before = "") {
    SCOPED_TRACE(arguments);
    std::string outputs;
    for (const std::string option : {"-o t.csv", "--metrics m.csv", "--save s"}) {
      const std::size_t gap = option.find(' ') + 1;
      put(option.substr(gap), "old");
      if (arguments.find(option.substr(0, gap)) == std::string::npos) outputs += option + ' ';
    }
    const auto names = files();
    const Outcome run = finish(start("run " + outputs + arguments, before));
    EXPECT_EQ(run.status, status);
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_EQ(run.out, "");
    EXPECT_EQ(files(), names);
    for (const char* name : {"t.csv", "m.csv", "s"}) EXPECT_EQ(contents(name), "old");
  }
};

TEST_F(Refusal, OfABadScene) {
  expect(put("typo.toml", "[flock]\ncohesoin = 1\n"), "typo.toml:2");
  expect("typo.toml", "flock.cohesion");
  expect(put("nan.toml", "[flock]\nalignment = nan\n"), "flock.alignment");
  expect("--set flock.view_radius=-5", "flock.view_radius");
  expect("--set flock.count=1000000000000", "flock.count");
  expect("clasic", "classic");
  expect("typo", "Did you mean the file typo.toml?");
  expect(VOLERY_PROJECT "/tests/fixtures/format1/vicsek.snapshot", "is a snapshot");
  expect("absent.toml", "absent.toml: No such file");
}

TEST_F(Refusal, OfSlipsInATitleShotSaysWhatToWrite) {
  for (const char* line : {"dt = 2s", "dt = 0,5", "model = \u201Cvicsek\u201D",
                           R"(fields.a.file = "C:\Users\a.svg")"}) {
    expect(put("slip.toml", line), R"(like 0.5, [3, 4] or "art/logo.svg", with straight quotes.)");
  }
  expect("title --set view.lens=35mm", "from 1 to 150 (degrees).");
  expect("title --set fields.title.text=Hi", "If fields.title is not meant to be new");
  expect(put("name.toml",
             "fields.word = { kind = 'shape', text = 'Hi' }\n"
             "[[events]]\ntime = 1\nset.fields.wrod.strength = 0"),
         "If fields.wrod is not meant to be new");
  expect("title --set fields.word.text=Hello World", "put all of that in quotes");
  expect(put("logo.SVG", "<svg/>"), "title with --set fields.word.file=logo.SVG");
  EXPECT_THAT(attempt("render --frames 192").err, HasSubstr("did you mean --seconds?"));
  EXPECT_THAT(attempt("render --alpha").err, HasSubstr("did you mean --transparent?"));
  EXPECT_THAT(attempt("render --motion-blur").err, HasSubstr("--set view.shutter=0.5?"));
}

TEST_F(Refusal, GivesNoAdviceThatDoesNotApply) {
  const std::pair<std::string, const char*> cases[] = {
      {put("twice.toml", "seed = 1\nseed = 2"), "Write values"},
      {"--set fields.a.kind=repel", "check its name"},
      {"--set fields.a.radus=1", "check its name"},
      {"--alpha", "--transparent"}};
  for (const auto& [arguments, advice] : cases) {
    const Outcome run = attempt("run " + arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, testing::Not(HasSubstr(advice)));
  }
}

TEST_F(Refusal, OfBadBirds) {
  expect("classic --from " + put("broken.csv", "x,y\n1,2\n3\n"), "broken.csv:3: y is missing");
  expect("classic --from " + put("nan.csv", "x,y\n1,NaN\n"), "nan.csv:2: y is \"NaN\"");
  expect("classic --from " + put("bell.csv", "x (\a\x1b),y\n1z,2\n"),
         "bell.csv:2: x (?"
         "?) is");
  expect("classic --from 'no\x1b[2J.csv'", "no?[2J.csv: No such file");
  expect("classic --from " + put("far.csv", "x,y\n5000,1\n"), "world.size");
  expect("classic --from " + put("low.csv", "id,x,y\n11,1,1\n\n1,-1,1\n"), "low.csv:4: ");
  expect("classic --from " + put("deep.csv", "x,y,z\n1,1,1\n"), "deep.csv");
}

TEST_F(Refusal, OfBadOptions) {
  for (const char* steps : {"-1", "1.5", "1e3", "0x10", "99999999999999999999"}) {
    expect(std::string("--steps ") + steps, "--steps is");
  }
  expect("--steps", "--steps needs a value");
  expect("--every 0", "--every is");
  expect("--threads 100000", "--threads is");
  expect("--simd mmx", "scalar");
  expect("--stpes 5", "did you mean --steps?");
  expect("--steps 1 --steps 2", "--steps is given twice");
  expect("--save --json", "--save needs a value");
  expect("classic classic", "does not take \"classic\"");
  expect("--frame 1", "--frame needs --from");
  expect("classic --resume s", "--resume takes no scene");
  EXPECT_THAT(attempt("rnu").err, HasSubstr("did you mean run?"));
}

TEST_F(Refusal, OfOutputsThatCannotBeWrittenOrWouldSpoilAFile) {
  std::filesystem::create_symlink("t.csv", "link.csv");
  expect("-o t.txt", "must end in .csv or .npy");
  expect("--save absent/s", "no folder absent");
  expect("--metrics link.csv", "same file");
  expect("-o new.csv --metrics ./new.csv", "same file");
  expect("--from t.csv", "same file");
  expect("s", "same file");
  expect("--resume m.csv", "same file");
  expect("-o - --metrics /dev/stdout", "same file");
  expect("-o - --json", "standard output");
}

TEST_F(Refusal, OfADamagedSnapshot) {
  volery("run classic --steps 1 --save good");
  std::string bytes = contents("good");
  expect("--resume " + put("cut", bytes.substr(0, bytes.size() - 1)), "cut: ");
  bytes[bytes.size() / 2] ^= 1;
  expect("--resume " + put("altered", bytes), "altered: ");
}

TEST_F(Refusal, OfAFullDisk) {
  expect("classic --steps 50 -o /dev/full", "No space left", 1);
  expect("classic --steps 1 --save /dev/full", "No space left", 1);
  expect("classic --steps 50", "t.csv: File too large", 1, "ulimit -f 20;");
  EXPECT_EQ(attempt("run classic --steps 0 --json >/dev/full").status, 1);
}

}  // namespace
}  // namespace volery::core
