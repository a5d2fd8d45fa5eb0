#include "cli/sweeping.hpp"

namespace volery::core {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Sweeping, WritesTheSameBytesOnAnyNumberOfThreads) {
  const auto expected = on_one_thread();
  for (const char* threads : {"2", "30"}) {
    volery(command() + " --threads " + threads);
    EXPECT_EQ(take_outputs(), expected) << threads;
  }
  EXPECT_THAT(files(), testing::ElementsAre("s.toml"));
}

TEST_F(Sweeping, PandasReadsWhatSingleRunsGive) {
  // NOLINTNEXTLINE(cert-env33-c): a fixed command.
  EXPECT_EQ(std::system("/usr/bin/python3 \"" VOLERY_PROJECT "/tests/cli/sweep_in_pandas.py\""), 0);
}

TEST_F(Sweeping, MeasuresTheStartOfARunOfNoSteps) {
  const std::string order = volery("run classic --steps 0 --json")["polarization"];
  EXPECT_THAT(volery("sweep classic --steps 0 -o -").out, HasSubstr("\n1," + order + ','));
}

TEST_F(Sweeping, LeavesWhatIsUndefinedEmpty) {
  EXPECT_THAT(volery("sweep classic --vary flock.count=0 --steps 2 --summary - --plot p.svg").out,
              HasSubstr("\n0,1,,,,,"));
}

TEST_F(Sweeping, KeepsTextAsTextInASpreadsheet) {
  put("s.toml", "[species.-a]\ncount = 1\n");
  const Outcome sweep = volery(
      "sweep s.toml --vary flock.flees=[-a] --vary 'flock.start_heading=[-1,0]' --steps 1 -o -");
  EXPECT_THAT(sweep.out, HasSubstr("\n\"[\"\"-a\"\"]\",\"[-1, 0]\",1,"));
}

TEST_F(Sweeping, DrawsWhatShowNames) {
  std::set<std::string> plots;
  for (const char* name : {"polarization", "groups", "binder", "susceptibility", "shape_share",
                           "groups --show binder"}) {
    volery(std::string("sweep classic --set measure.extra=[shape] --vary flock.count=5,9 --seeds 2 "
                       "--steps 5 --plot p.png --show ") +
           name);
    EXPECT_THAT(contents("p.png"), StartsWith("\x89PNG"));
    plots.insert(contents("p.png"));
  }
  EXPECT_EQ(plots.size(), 6U);
}

TEST_F(Sweeping, DrawsTheSameFigureAgainFromEitherTable) {
  const std::string style =
      " --show spacing --show milling --errors se --log x --unit m --width 120";
  volery(
      "sweep vicsek --vary flock.noise=2,0.5,1 --vary world.edges=wrap,bounce --vary "
      "flock.count=5,9 "
      "--seeds 3 --steps 9 --discard 0 -o runs.csv --summary all.csv --plot flown.svg" +
      style);
  EXPECT_THAT(contents("flown.svg"), HasSubstr("Noise (rad)"));
  for (const std::string table : {"all.csv", "runs.csv"}) {
    volery("sweep vicsek --plot again.svg --from " + (table + style));
    EXPECT_TRUE(contents("again.svg") == contents("flown.svg")) << table;
  }
}

TEST_F(Sweeping, DrawsATableAsASpreadsheetSavesIt) {
  put("t.csv", "dt,seeds,polarization,polarization_spread\n0.5,4,0.25,0.1\n1,4,0.75,0.2\n");
  volery("sweep --from t.csv --plot plain.svg");
  put("t.csv",
      ";Polarization spread;POLARIZATION;Seeds;DT\r\n0;0,2;0,75;4;1\r\n1;0,1;0,25;4;0,5\r\n");
  volery("sweep --from t.csv --plot saved.svg");
  EXPECT_TRUE(contents("saved.svg") == contents("plain.svg"));
}

TEST_F(Sweeping, RefusesATableThatItCannotDraw) {
  for (const auto& [table, options, cause] : std::initializer_list<std::array<std::string, 3>>{
           {"x,y\n1,2\n", "", "seeds"},
           {"seeds,polarization\n1,1\n", "", "no key"},
           {"dt,seeds,polarization\n", "", "no rows"},
           {"dt,seeds,polarization\n1,1,1\n1.0,1,1\n", "", "t.csv:3: these values"},
           {"dt,seeds,polarization\n1,1,high\n", "", "t.csv:2: polarization"},
           {"dt,seeds,polarization\n1,1,1\nn/a,1,1\n", "", "t.csv:3: dt mixes"},
           {"dt,seed,polarization\n1,1,1\n", "--show binder", "must be polarization"},
           {"dt,seed,polarization\n1,1,1\n", "--seeds 2", "takes no --seeds"},
       }) {
    const Outcome sweep =
        attempt("sweep --plot p.png --from " + put("t.csv", table) + ' ' + options);
    EXPECT_EQ(sweep.status, 2) << table;
    EXPECT_THAT(sweep.err, HasSubstr(cause));
  }
}

TEST_F(Sweeping, NeedsGnuplotBeforeTheFirstRun) {
  const Outcome sweep =
      finish(start("sweep --steps 1000000000000 --vary dt=1 --plot p.png", "PATH=/absent;"));
  EXPECT_EQ(sweep.status, 1);
  EXPECT_THAT(sweep.err, HasSubstr("install gnuplot-nox"));
}

TEST_F(Sweeping, WarnsOfMistakesThatGiveAPlausibleTable) {
  const std::string sweep = "sweep vicsek --steps 2 --summary - --vary flock.noise=";
  EXPECT_THAT(volery(sweep + "0:0.5:5 --discard 1").err, HasSubstr("only one value"));
  EXPECT_THAT(volery(sweep + "0:5:2.5").err, HasSubstr("--discard"));
  EXPECT_EQ(volery(sweep + "0:5:2.5 --discard 0").err, "");
}

// A run of so many steps would never end, so each refusal must come before the first.
TEST_F(Sweeping, RefusesBeforeTheFirstRun) {
  put("birds.toml", "birds = [{ x = 500, y = 500 }]\n");
  put("runs.csv", "old");
  const auto names = files();
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"--vary flock.cohesoin=1,2", "flock.cohesion"},
           {"--vary flock.count=5,6,-7", "with flock.count=-7"},
           {"classic --vary flock.min_speed=1,99 --vary flock.max_speed=100,50",
            "with flock.min_speed=99, flock.max_speed=50"},
           {"birds.toml --vary 'world.size=[900,900],[90,90]'", "with world.size=[90, 90]"},
           {"birds.toml --vary flock.count=5,6", "lists its birds"},
           {"--vary flock.count=1:1000:1 --vary dt=1:1000:1 --seeds 2", "a million runs"},
           {"--seeds 0", "--seeds is"},
           {"--seed 9007199254740991 --seeds 2", "largest seed"},
           {"--vary seed=1,2", "--seeds"},
           {"--vary measure.extra=[],[shape]", "columns"},
           {"--vary dt=1 --vary dt=2", "dt twice"},
           {"--vary dt=1,1.0", "value 1 twice"},
           {"--discard 1000000000000", "--discard is"},
           {"--summary runs.csv", "same file"},
           {"--summary all.xlsx", ".csv"},
           {"--summary absent/all.csv", "no folder"},
           {"--plot p.png", "needs a --vary"},
           {"--vary dt=1 --plot p.jpg", ".png, .svg or .pdf"},
           {"--vary dt=1 --plot p.png --show bindr", "Did you mean binder?"},
           {"--vary dt=1 --plot p.png --label td=Step", "--label names"},
           {"--vary world.edges=wrap --plot p.png --log x", "axis of numbers"},
           {"--vary dt=1 --plot p.png --errors ci", "sd, se or none"},
           {"--show binder", "needs --plot"},
           {"--vary world.density=0:4:1", "no density"},
           {"--vary dt=1 --vary world.edges=wrap --vary flock.count=1:13:1 --plot p.png", "panels"},
       }) {
    const Outcome sweep = attempt("sweep --steps 1000000000000 -o runs.csv " + arguments);
    EXPECT_EQ(sweep.status, 2) << arguments;
    EXPECT_THAT(sweep.err, HasSubstr(cause));
    EXPECT_EQ(files(), names);
    EXPECT_EQ(contents("runs.csv"), "old");
  }
  EXPECT_THAT(attempt("sweep").err, HasSubstr("needs an output"));
}

}  // namespace
}  // namespace volery::core
