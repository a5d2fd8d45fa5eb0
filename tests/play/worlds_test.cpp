// Origins, catches, terrain and figures under the page's controls.
#include <gmock/gmock.h>

#include <string>

#include "play/controls.hpp"
#include "play/tables.hpp"
#include "play/visit.hpp"
#include "scene/sections.hpp"
#include "scene/values.hpp"

namespace volery::test {
namespace {

void choose_kind(Visit& visit, const Address& table, std::string_view kind) {
  visit.change(must(new_kind_event(visit.scene(), table, kind, visit.session.middle())));
}

// Each slider of the table goes to its ends and back, with a step at each.
void slide_all(Visit& visit, const std::string& table) {
  for (const KeyDescription& key : describe_keys(visit.scene())) {
    const std::optional<Range> ends = slider_ends(visit.scene(), key);
    if (!key.key.starts_with(table) || !ends || !key.value ||
        !std::holds_alternative<double>(key.value->held))
      continue;
    for (const Value& value : {Value{ends->low}, Value{ends->high}, *key.value}) {
      const Status status = visit.session.setup().change(visit.world, {.set = {{key.key, value}}});
      EXPECT_TRUE(status.ok()) << status.error().message;
      visit.step(1);
    }
  }
}

TEST(NewKinds, FlyFromTheirFirstValuesWithNoNoteAndOverAllOfTheirSliders) {
  for (const std::string& keys :
       {std::string("world.origin=[-600,-400];"), kInSpace + "world.origin=[-450,-350,-250];"}) {
    for (const Table table : {Table::obstacles, Table::fields}) {
      for (const Variant kind : variants_of(table)) {
        Visit visit(built_in_script("classic", keys + "flock.count=20;"), {640, 400});
        if (!suits_dimensions(table, kind, visit.scene().dimensions())) continue;
        SCOPED_TRACE(keys + std::string(name_of(table, kind)));
        visit.change(new_table_event(visit.scene(), {table, "mine"}, visit.session.middle()));
        choose_kind(visit, {table, "mine"}, name_of(table, kind));
        visit.step(2);
        for (const Note& note : visit.world.notes()) ADD_FAILURE() << note.text;
        slide_all(visit, dotted({table, "mine"}));
      }
    }
  }
}

TEST(NewKinds, ATerrainCoversTheFloorAndLeavesItsSizeToNoOtherShape) {
  Visit visit(built_in_script("classic", kInSpace + "world.origin=[-450,-350,0];"), {640, 400});
  const Address table{Table::obstacles, "ground"};
  const auto written = [&](std::string_view key) {
    return write_value(value_of(visit.scene(), {table.table, table.name, key}).value());
  };
  visit.change(new_table_event(visit.scene(), table, visit.session.middle()));
  choose_kind(visit, table, "terrain");
  EXPECT_EQ(written("position") + written("size"), "[-450, -350, 0][900, 700, 150]");
  choose_kind(visit, table, "box");
  EXPECT_EQ(written("position") + written("size"), "[0, 0, 250][84, 84, 84]");
}

TEST(NewKinds, APerchCallsBirdsFromAnywhereAndTheNextKindGetsARadiusAgain) {
  Visit visit(built_in_script("classic", "view.fit=fixed;"), {640, 400});
  const Address table{Table::fields, "mine"};
  visit.change(new_table_event(visit.scene(), table, visit.session.middle()));
  choose_kind(visit, table, "perch");
  EXPECT_EQ(visit.scene().fields.at(0).radius, 0);
  EXPECT_EQ(visit.scene().fields.at(0).strength, 1);
  choose_kind(visit, table, "repel");
  EXPECT_EQ(visit.scene().fields.at(0).radius, 96);
}

TEST(Sliders, OfLengthsShrinkWithASmallWorld) {
  const auto high_end = [](std::string_view name) {
    const Scene scene = built_in_script(name).scene;
    const std::vector<KeyDescription> keys = describe_keys(scene);
    const auto key = std::ranges::find(keys, "flock.flee_radius", &KeyDescription::key);
    return slider_ends(scene, *key).value().high;
  };
  EXPECT_EQ(high_end("classic"), 400);
  EXPECT_EQ(high_end("dorsogna"), 5);
}

TEST(Fitting, KeepsAWorldAroundItsOriginAndAllThingsInTheirPlaces) {
  Visit visit(
      built_in_script("classic",
                      "world.origin=[-600,-400]; obstacles.a.shape=polygon;"
                      "obstacles.a.position=[300,0]; obstacles.a.points=[[0,0],[60,0],[0,40]];"
                      "fields.word.kind=shape; fields.word.text=Hi; fields.word.size=[600,400];"
                      "fields.word.position=[-300,200];"),
      {400, 1000});
  const auto written = [&](std::string_view key) {
    return write_value(value_of(visit.scene(), must(parse_address(key))).value());
  };
  EXPECT_EQ(written("world.origin"), "[-200, -500]");
  EXPECT_EQ(written("obstacles.a.points"), "[[0, 0], [20, 0], [0, 50]]");
  EXPECT_EQ(written("fields.word.position") + written("fields.word.size"), "[-100, 250][200, 500]");
  visit.set_count(4 * kRoomyCount);
  EXPECT_EQ(written("world.origin") + written("obstacles.a.position"), "[-400, -1000][200, 0]");
}

TEST(Catches, CountBringsNewPreyToAHunterThatHasEatenAll) {
  Visit visit(built_in_script("school",
                              "flock.count=3; species.shark.chases=flock;"
                              "species.shark.catch_radius=1000; species.shark.rest_time=0;"),
              {640, 400});
  visit.step(2000);
  ASSERT_EQ(visit.scene().species[0].count, 0);
  const core::Setup earlier = visit.session.setup();
  visit.set_count(50);
  const auto shark = birds_of(visit.world, "shark").at(0).position;
  const auto fish = birds_of(visit.world, "flock").at(0).position;
  EXPECT_LT(std::hypot(fish.x - shark.x, fish.y - shark.y, fish.z - shark.z),
            visit.scene().size()[0]);
  visit.step(5);
  must(visit.session.setup().return_to(visit.world, earlier));
  EXPECT_EQ(visit.scene().species[0].count, 3);
  EXPECT_EQ(hash_after(must(World::create(take_of(visit.world))), 2005), visit.world.hash());
}

}  // namespace
}  // namespace volery::test
