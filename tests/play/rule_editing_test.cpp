#include "play/rule_editing.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "frame/theme.hpp"
#include "play/controls.hpp"
#include "play/experiments.hpp"
#include "play/step_cost.hpp"
#include "play/tables.hpp"
#include "play/visit.hpp"
#include "scene/values.hpp"

namespace volery::test {
namespace {

Event rule_event(std::string_view rule, const std::string& table = "flock") {
  return {.set = {{table + ".rule", text_value(rule)}}};
}

Script custom_script(std::string_view rule, std::string_view keys = "") {
  std::vector<Setting> settings = settings_in(keys);
  settings.push_back(rule_event(rule).set[0]);
  return must(read_script("model = 'custom'", "test", settings));
}

Visit custom_visit(std::string_view rule, std::string_view keys = "") {
  return {custom_script(rule, keys), {640, 400}};
}

// As the page does. Gives the rules that failed on the way.
std::vector<FailedRule> fly_live(Visit& visit, int steps) {
  std::vector<FailedRule> failures;
  while (steps > 0 && (failures.empty() || failures.back().is_taken_back)) {
    const Result<bool> taken = visit.session.step_part(visit.world);
    if (taken.ok()) {
      steps -= *taken ? 1 : 0;
      continue;
    }
    const std::optional<FailedRule> failed = visit.session.recover(visit.world, taken.error());
    if (!failed) throw std::runtime_error(taken.error().message);
    failures.push_back(*failed);
  }
  return failures;
}

// About 800 powers for each neighbor.
std::string costly_rule() {
  constexpr int kDepth = 28;
  std::string rule = "force = heading * sum(0";
  for (int term = 0; term < kDepth; ++term) {
    rule += "+" + std::string(kDepth, '(') + "other.id+" + std::to_string(term);
    for (int power = 0; power < kDepth; ++power) rule += ")^dt";
  }
  return rule + ") * 0";
}

TEST(RuleEditing, AParamIsOfferedOnlyWhereOneMendsTheMistake) {
  const Visit visit = custom_visit("");
  const auto offer = [&](std::string_view rule) {
    const auto advice = advise_on_rule(visit.scene(), visit.scene().species[0], rule);
    return advice ? advice->missing_param : "no mistake";
  };
  EXPECT_EQ(offer("force = heading"), "no mistake");
  EXPECT_EQ(offer("# é\r\n\tforce = heading * pull * more"), "pull");
  for (const char* const rule : {"force = pull(3)", "force = sum(other.pull)", "force = 3",
                                 "a = other.offset", "a = 1 +", "speed = 1", "a = é"})
    EXPECT_EQ(offer(rule), "") << rule;
}

TEST(RuleEditing, ASliderHasRoundEndsAroundItsValue) {
  const auto ends = [](const Value& value) {
    const Range range = slider_around(value);
    return std::pair(range.low, range.high);
  };
  EXPECT_EQ(ends({1.0}), std::pair(0.0, 2.0));
  EXPECT_EQ(ends({260.0}), std::pair(0.0, 1000.0));
  EXPECT_EQ(ends({-0.02}), std::pair(-0.05, 0.05));
  EXPECT_EQ(ends({0.0}), std::pair(0.0, 1.0));
  EXPECT_EQ(ends({Value::List{{3.0}, {0.0}}}), std::pair(-10.0, 10.0));
}

TEST(RuleEditing, TheLastGoodRuleFliesOnAfterAFaultAndTheTakeReplays) {
  const std::string good = "force = heading / span";
  Visit visit = custom_visit(good, "flock.params.span=2; species.guests.count=3;");
  for (int typed = 0; typed < 50; ++typed)
    visit.change(rule_event("a = " + std::to_string(typed) + "\nforce = heading / (id - 7)"));
  const std::vector<FailedRule> failures = fly_live(visit, 5);
  EXPECT_THAT(failures.front().text, testing::StartsWith("a = 49"));
  EXPECT_EQ(failures.front().line, 2);
  EXPECT_EQ(visit.session.setup().scene().species[0].rule, good);

  visit.change({.set = {{"flock.params.span", {0.0}}}});
  visit.change(rule_event("force = heading / 0", "species.guests"));
  EXPECT_EQ(fly_live(visit, 5).size(), 2U);
  EXPECT_EQ(visit.scene().species[0].params.at("params.span")[0], 2);
  EXPECT_EQ(visit.scene().species[1].rule, "");
  EXPECT_EQ(hash_after(must(World::create(take_of(visit.world))), 10), visit.world.hash());
}

TEST(RuleEditing, AScenesOwnFaultHasNothingToGoBackTo) {
  Visit visit = custom_visit("force = heading / 0");
  EXPECT_FALSE(fly_live(visit, 1).at(0).is_taken_back);
  EXPECT_EQ(visit.world.steps_taken(), 0);
}

TEST(RuleEditing, TheToolsWorkInTheModelCustom) {
  Visit visit = custom_visit("force = heading * pull", "flock.params.pull=2;");
  visit.change(new_table_event(visit.scene(), {Table::species, "others"}, visit.session.middle()));
  EXPECT_EQ(visit.scene().species.at(1).rule, "force = heading * pull");
  visit.tap(Tap::predator, {100, 100});
  EXPECT_EQ(visit.scene().species.at(2).count, 1);
}

TEST(RuleEditing, APredatorReachesTheFlockOfEachSceneThatFliesByARule) {
  for (const std::string_view scene : {"leaders", "cucker_smale", "dorsogna", "inertial_spin"}) {
    Visit visit(built_in_script(scene, "flock.count=60;"), {640, 400});
    visit.tap(Tap::predator, {60, 60});
    double nearest = 1e9;
    for (int step = 0; step < 1500; ++step) {
      visit.step(1);
      const auto hunter = birds_of(visit.world, "predator").at(0).position;
      for (const auto& prey : birds_of(visit.world, "flock"))
        nearest =
            std::min(nearest, std::hypot(prey.position.x - hunter.x, prey.position.y - hunter.y));
    }
    EXPECT_LT(nearest, 2 * visit.scene().view.bird_size) << scene;
  }
}

TEST(StepCost, APartHasFewBirdsIfTheyAreManyOrTheirRuleIsLong) {
  EXPECT_GE(birds_in_part(classic("")), 150U);
  EXPECT_LT(birds_in_part(built_in("mill", "flock.count=100000;")), 200U);
  EXPECT_LT(birds_in_part(custom_visit(costly_rule()).world), 20U);
}

TEST(StepCost, ALongRuleIsRefusedOnlyAmongTooManyNeighbors) {
  const auto check = [](std::string_view keys) {
    return check_rule_costs(must(World::create(custom_script(costly_rule(), keys))));
  };
  EXPECT_TRUE(check("flock.count=5000; flock.view_radius=10;").ok());
  EXPECT_TRUE(check("flock.count=5000; flock.view_radius=5000; flock.neighbors=7;").ok());
  EXPECT_THAT(check("flock.count=5000; flock.view_radius=5000;").error().message,
              testing::HasSubstr("flock.rule does so much for each neighbor"));
  EXPECT_FALSE(check("flock.count=5000; flock.view_radius=10; flock.start_radius=9;").ok());
  EXPECT_FALSE(check("flock.count=1; flock.view_radius=5000; flock.flocks_with=many;"
                     "species.many.count=5000;")
                   .ok());
}

TEST(StepCost, ATimelineCannotSlipALongRuleIn) {
  Script script = custom_script("", "flock.count=2000; flock.view_radius=5000;");
  script.events = {rule_event(costly_rule())};
  Visit visit(script, {640, 400});
  EXPECT_THAT([&] { fly_live(visit, 1); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("does so much")));
}

TEST(StepCost, FirstMemoriesHaveALimit) {
  World world =
      must(World::create(custom_script("memory m = random()"), {.max_birth_operations = 2000}));
  EXPECT_THAT(set(world, "flock.count=2000;").error().message, testing::HasSubstr("limit of 2000"));
}

TEST(MemoryColors, RunAlongTheRampBetweenRoundEndsThatNeverNarrow) {
  World world = must(World::create(custom_script("memory fear = id * 0.0065\nfear = fear / 2",
                                                 "view.color_by=fear; species.crow.count=1;")));
  FrameBuilder frames;
  const auto color_of_bird = [&](std::uint32_t id) {
    const std::vector<FrameBird>& birds = frames.build(WorldSource(world)).flocks[0].birds;
    return rgba(std::ranges::find(birds, id, &FrameBird::id)->color);
  };
  const auto ends = [&] {
    const std::vector<LegendEntry> legend = frames.legend(world.scene());
    return legend.front().label + " to " + legend.back().label;
  };
  const std::span<const Color> ramp = theme_of(Sky::night).speeds;
  EXPECT_EQ(color_of_bird(0), rgba(ramp.front()));
  EXPECT_EQ(color_of_bird(100), rgba(along_ramp(ramp, 0.65F)));
  EXPECT_EQ(frames.last_frame().flocks[1].birds[0].color, frames.last_frame().flocks[1].color);
  fly(world, 1);
  EXPECT_EQ(color_of_bird(100), rgba(along_ramp(ramp, 0.325F)));
  EXPECT_EQ(ends(), "0 to 1");

  must(set(world, "flock.ranges.fear=[-1,0.25];"));
  EXPECT_EQ(color_of_bird(100), rgba(ramp.back()));
  EXPECT_EQ(ends(), "-1 to 0.25");
  must(world.apply({.set = {rule_event("memory way = vec(3, 4)").set[0],
                            {"view.color_by", text_value("way")}}}));
  color_of_bird(0);
  EXPECT_EQ(ends(), "0 to 5");
}

TEST(RuleLesson, EachLineDoesWhatItsTextSays) {
  for (const Window window : {Window{1920, 1080}, Window{390, 844}}) {
    Visit visit(must(read_script(rule_lesson_scene(), "lesson")), window);
    const double scattered = measured(visit.world, "spacing");
    std::string rule;
    const auto add_line = [&](std::size_t number) {
      const RuleLine& line = rule_lesson_lines()[number];
      Event event = rule_event(rule += std::string(line.text) + "\n");
      event.set.push_back({"flock.params." + std::string(line.param), number_value(line.weight)});
      visit.change(event);
      fly(visit.world, 900);
    };
    add_line(0);
    const double knotted = measured(visit.world, "spacing");
    EXPECT_LT(knotted, scattered / 3);
    add_line(1);
    EXPECT_GT(measured(visit.world, "spacing"), 1.5 * knotted);
    EXPECT_LT(measured(visit.world, "polarization"), 0.3);
    add_line(2);
    EXPECT_GT(measured(visit.world, "mean_speed"), 120);
    EXPECT_GT(measured(visit.world, "spacing"), 15);
  }
}

}  // namespace
}  // namespace volery::test
