// The key table agrees with itself.
#include "scene/scene_testing.hpp"
#include "scene/slots.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

TEST(Keys, DefaultsAndSlidersAreInRange) {
  for (const Table table : {Table::top, Table::world, Table::species, Table::obstacles,
                            Table::fields, Table::measure, Table::view}) {
    std::vector<Key> keys;
    for (const Variant variant : variants_of(table)) {
      for (const Key& key : keys_of(table, variant)) {
        EXPECT_EQ(find_key(table, key.name, variant), &key) << key.name << " is listed twice";
        EXPECT_TRUE(key.type != KeyType::choice || !key.choices.empty()) << key.name;
        keys.push_back(key);
      }
    }
    for (const Key& key : keys) {
      Scene scene;
      Species species;
      Obstacle obstacle;
      Field field;
      void* const owners[] = {&scene, &scene.world,   &species,   &obstacle,
                              &field, &scene.measure, &scene.view};
      void* const owner = owners[static_cast<std::size_t>(table)];
      if (const auto value = default_of(key, 0)) {
        EXPECT_TRUE(store(key, owner, *value, 0)) << key.name;
      }
      if (key.slider) {
        EXPECT_LT(key.slider->low, key.slider->high) << key.name;
        EXPECT_TRUE(as_float({key.slider->low}, key.range) &&
                    as_float({key.slider->high}, key.range))
            << key.name;
      }
    }
  }
}

}  // namespace
}  // namespace volery::core
