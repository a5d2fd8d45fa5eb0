#include "study/sweep.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "study/run_sweep.hpp"
#include "study/sweep_plot.hpp"

namespace volery::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The values between bars, or the refusal.
std::string values(std::string_view assignment) {
  const Result<Variation> variation = read_variation(assignment);
  if (!variation.ok()) return variation.error().message;
  std::string text;
  for (const Value& value : variation->values) text += '|' + label_of(value);
  return text.substr(1);
}

Sweep sweep_of(std::initializer_list<std::string_view> assignments, std::string toml = "") {
  Sweep sweep{{"scene", std::move(toml)}};
  for (const std::string_view assignment : assignments) EXPECT_TRUE(sweep.vary(assignment).ok());
  return sweep;
}

TEST(Variation, RangesHaveBothEndsAndCleanDecimals) {
  EXPECT_EQ(values("dt=0:0.7:0.1"), "0|0.1|0.2|0.3|0.4|0.5|0.6|0.7");
  EXPECT_EQ(values("dt=.3:-.3:-.15"), "0.3|0.15|0|-0.15|-0.3");
  EXPECT_EQ(values("dt=1e-4:3e-4:1e-4"), "0.0001|0.0002|0.0003");
  EXPECT_EQ(values("dt=0:1:0.3"), "0|0.3|0.6|0.9");
  EXPECT_EQ(values("dt=10:20:10, 50 ,7:7:1"), "10|20|50|7");
  EXPECT_EQ(read_variation("dt=1:1000000:1")->values.size(), kMaxRuns);
}

TEST(Variation, TakesWordsAndArrays) {
  EXPECT_THAT(read_variation("fields.year.text=2027,1.50")->values,
              ElementsAre(Value{std::string("2027")}, Value{std::string("1.50")}));
  EXPECT_THAT(read_variation("fields.a.text=true")->values,
              ElementsAre(Value{std::string("true")}));
  EXPECT_EQ(values("view.color_by=[speed,heading]"), "speed|heading");
  EXPECT_EQ(values("world.edges=wrap,\"bounce\""), "wrap|bounce");
  EXPECT_EQ(values(R"(model="a,b",'c:d',"e\",")"), "a,b|c:d|e\",");
  EXPECT_EQ(values("world.size=[1,2],[3, 4]"), "[1, 2]|[3, 4]");
  EXPECT_EQ(values("world.size=[[1,2],[3,4]]"), "[1, 2]|[3, 4]");
  EXPECT_EQ(values("world.size=[1,2]"), "[1, 2]");
  EXPECT_EQ(values("flock.count=[1,2]"), "1|2");
  EXPECT_EQ(values("flock.flees=[],[hawk]"), "[]|[\"hawk\"]");
}

TEST(Variation, RefusesWhatItCannotRead) {
  for (const char* text : {"dt=0:1", "dt=0:1:x", "dt=0:inf:1", "dt=nan:1:1", "dt=1:2:3:4"}) {
    EXPECT_THAT(values(text), HasSubstr("three numbers")) << text;
  }
  for (const char* text : {"dt=0:1:0", "dt=1:0:1"}) EXPECT_THAT(values(text), HasSubstr("lead"));
  for (const char* text : {"dt=", "dt=1,,2", "dt=[1,2"}) {
    EXPECT_THAT(values(text), HasSubstr("cannot read the value")) << text;
  }
  for (const char* text : {"dt", "=1"}) EXPECT_THAT(values(text), HasSubstr("KEY=A,B,C"));
  EXPECT_THAT(values("flock=1"), HasSubstr("is a table"));
  EXPECT_THAT(values("dt=0:1e300:1e-300"), HasSubstr("a million runs"));
  EXPECT_THAT(values("dt=1e20:2e20:1e20"), HasSubstr("15 digits"));
}

TEST(Sweep, KeepsOneDensityWhileTheCountVaries) {
  const Sweep sweep = sweep_of({"flock.count=100,400"}, "[world]\nsize = [1, 1]\ndensity = 4");
  EXPECT_FLOAT_EQ(sweep.script_of(0)->scene.size()[0], 5);
  EXPECT_FLOAT_EQ(sweep.script_of(1)->scene.size()[0], 10);
}

TEST(Sweep, FliesFewerRunsAtOnceWhenMemoryIsShort) {
  const Sweep sweep = sweep_of({"flock.count=10,100000"});
  EXPECT_THAT(plan_sweep(sweep, {.memory_bytes = 1 << 20}).error().message,
              HasSubstr("with flock.count=100000"));
  const std::size_t few = plan_sweep(sweep, {.memory_bytes = 1 << 25})->max_concurrent;
  EXPECT_EQ(plan_sweep(sweep, {.memory_bytes = 1 << 27})->max_concurrent, 4 * few);
}

TEST(Sweep, RunsWithNoFilesAndCanBeStopped) {
  Sweep sweep = sweep_of({"flock.count=1,30"}, "steps = 3");
  sweep.seeds = 2;
  const SweepPlan plan = *plan_sweep(sweep, {});
  const Result<SweepResult> result = run_sweep(sweep, plan);
  ASSERT_TRUE(result.ok());
  ASSERT_EQ(result->records.size(), 4);
  EXPECT_EQ(result->records[3].birds, 30);
  EXPECT_NEAR(result->estimate(0, 0).value, 1, 1e-6);  // a lone bird is aligned with itself
  EXPECT_FALSE(run_sweep(sweep, plan, {.keep_going = [](double) { return false; }}).ok());
}

// Each run's polarization is its number.
Plot numbered_plot(const Sweep& sweep) {
  const SweepPlan plan{{"polarization"}, {}};
  std::vector<RunRecord> records;
  for (std::size_t run = 0; run < sweep.runs(); ++run) {
    records.push_back({.run = run, .measures = {static_cast<double>(run)}});
  }
  return *plot_of(*table_of({sweep, plan, records}, std::vector<std::string>{"polarization"}));
}

MATCHER_P2(is_at, x, y, "") { return arg.x == x && arg.y == y; }

TEST(SweepPlot, PutsEachCombinationInItsPlace) {
  const Plot plot =
      numbered_plot(sweep_of({"dt=2,1", "flock.count=30,10,20", "world.edges=wrap,open"}));
  ASSERT_EQ(plot.panels.size(), 2U);
  EXPECT_EQ(plot.panels[1].title, "Edges: open");
  EXPECT_EQ(plot.panels[1].curves[0].name, "10");
  EXPECT_THAT(plot.panels[1].curves[0].points, ElementsAre(is_at(1, 9), is_at(2, 3)));
  EXPECT_FALSE(plot.panels[1].is_map());
}

TEST(SweepPlot, GivesDeviationsOrStandardErrors) {
  const SweepTable table{"", {{"dt", {Value{1.0}}}}, {"milling"}, {{{0}, 16, {{0.9, 0.2}}}}};
  const auto spread = [&](ErrorBars bars) {
    return plot_of(table, bars)->panels[0].curves[0].points[0].spread;
  };
  EXPECT_EQ(spread(ErrorBars::deviation), 0.2);
  EXPECT_EQ(spread(ErrorBars::standard_error), 0.05);
  EXPECT_EQ(spread(ErrorBars::none), 0);
  EXPECT_THAT(plot_of(table)->subtitle, testing::HasSubstr("cut at the measure's bounds"));
}

TEST(SweepPlot, NamesWordsAndMapsManyCurves) {
  const Plot plot = numbered_plot(sweep_of({"world.edges=wrap,open", "flock.count=1:8:1"}));
  EXPECT_THAT(plot.panels[0].x.words, ElementsAre("wrap", "open"));
  EXPECT_THAT(plot.panels[0].grid.values,
              ElementsAre(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
  EXPECT_TRUE(plot.panels[0].is_map());
}

}  // namespace
}  // namespace volery::core
