// Random valid scenes under random events: every bird stays finite, within its speeds, inside the
// world and outside obstacles.
#include <gtest/gtest.h>

#include <cstdlib>

#include "scene/change.hpp"
#include "scene/keys.hpp"
#include "scene/text.hpp"
#include "support/clearance.hpp"
#include "support/worlds.hpp"

namespace volery::test {
namespace {

// Draws keys and events from one seed.
class Chance {
 public:
  explicit Chance(std::uint64_t seed)
      : dice_(seed),
        model_(below(std::size(kModels))),
        dimensions_(2 + below(2)),
        scale_(std::pow(10, dice_.between(0, 4))) {}

  int below(std::size_t count) {
    return static_cast<int>(dice_.between(0, static_cast<double>(count)));
  }

  Scene scene() {
    // One draw to a statement: compilers order the operands of a sum differently.
    std::string keys = "model=" + std::string(kModels[model_]) + ";";
    keys += world_keys();
    keys += species_keys("flock");
    keys += species_keys("species.hawk");
    if (below(2) == 0) keys += "species.hawk.chases=flock; flock.flees=hawk;";
    for (int left = below(5); left > 0; --left) keys += obstacle_keys();
    for (int left = below(4); left > 0; --left) keys += field_keys();
    if (below(4) == 0) keys += tank_keys();
    return must(make_scene(settings_in(keys)));
  }

  Event event(const World& world) {
    const Scene& now = world.scene();
    const Birds birds = birds_of(world);
    const auto setting = [](const std::string& keys) { return Event{.set = settings_in(keys)}; };
    switch (below(9)) {
      case 0: return setting(world_keys());
      case 1: return setting(species_keys(below(2) == 0 ? "flock" : "species.hawk"));
      case 2: return setting(obstacle_keys());
      case 3: return setting(field_keys());
      case 4: return setting(tank_keys());
      case 5: return {.add_birds = newcomers(now)};
      case 6:
        if (now.obstacles.empty()) return {.birds = newcomers(now)};
        return {.remove = {"obstacles." + now.obstacles[below(now.obstacles.size())].name}};
      default:
        if (birds.empty()) return {.birds = newcomers(now)};
        const std::uint32_t id = birds[below(birds.size())].id;
        if (below(2) == 0) return {.remove_birds = {id}};
        return {.steer = {dimensions_, {id}, std::vector(dimensions_, -1e9F)}};
    }
  }

 private:
  Xyz spot(double low, double high) {
    const Xyz share = dice_.within({1, 1, 1}) * (high - low) + Xyz{low, low, low};
    return Xyz{share.x, share.y, dimensions_ == 3 ? share.z : 0} * scale_;
  }
  std::string point(const std::string& name, double low, double high) {
    return key(name, spot(low, high), dimensions_);
  }
  std::string length(const std::string& name, double low, double high) {
    return key(name, dice_.between(low, high) * scale_);
  }
  std::string choice(const std::string& name, const Key& row) {
    return name + "=" + std::string(row.choices[below(row.choices.size())]) + ";";
  }

  // Each key that has a slider, anywhere along it; lengths and speeds suit the world.
  std::string slider_keys(const std::string& table, Table rows, int variant) {
    std::string keys;
    for (const Key& row : keys_of(rows)) {
      if (!row.read_by(static_cast<Variant>(variant)) || row.is_selector) continue;
      const std::string name = table + "." + std::string(row.name);
      if (row.type == KeyType::choice) keys += choice(name, row);
      if (!row.slider || row.name == "count" || row.name == "min_speed") continue;
      double value =
          below(8) == 0 ? row.slider->low : dice_.between(row.slider->low, row.slider->high);
      if (row.unit.starts_with("length") && row.name != "noise" && row.name != "turbulence")
        value *= scale_ / row.slider->high * (row.unit == "length" ? 0.5 : 4);
      keys += key(name, row.type == KeyType::whole ? std::floor(value) : value);
      if (row.name == "max_speed") keys += key(table + ".min_speed", value * below(3) / 2);
    }
    return keys;
  }

  std::string world_keys() {
    std::string keys = point("world.size", 1, 2);
    keys += choice("world.edges", *find_key(Table::world, "edges", model_));
    keys += key("seed", below(1000));
    return keys + key("dt", std::pow(10, dice_.between(-3, 0)));
  }

  std::string species_keys(const std::string& table) {
    std::string keys = slider_keys(table, Table::species, model_);
    keys += length(table + ".start_radius", 0, below(2));
    return keys + key(table + ".count", below(table == "flock" ? 60 : 4));
  }

  // They may overlap each other and the edges, but five at most always leave room.
  std::string obstacle_keys() {
    const int number = below(5);
    const std::string table = "obstacles.o" + std::to_string(number);
    const Xyz center = spot(-0.1, 1.5);
    std::string keys = key(table + ".position", center, dimensions_);
    if (number % 3 == 0) return keys + table + ".shape=box;" + point(table + ".size", 0.001, 0.4);
    if (number % 3 == 1) return keys + length(table + ".radius", 0.001, 0.2);
    keys += table + ".shape=capsule;" + key(table + ".end", center + spot(-0.4, 0.4), dimensions_);
    return keys + length(table + ".radius", 0.0001, 0.1);
  }

  std::string tank_keys() {
    const std::string keys =
        "obstacles.tank.inside=true;" + point("obstacles.tank.position", 0.4, 0.6);
    if (below(2) == 0)
      return keys + "obstacles.tank.shape=sphere;" + length("obstacles.tank.radius", 0.5, 1);
    return keys + "obstacles.tank.shape=box;" + point("obstacles.tank.size", 0.9, 2);
  }

  std::string field_keys() {
    const auto kinds = selector_of(Table::fields).choices;
    const int kind = below(kinds.size());
    const std::string name(kinds[kind]);
    const std::string table = "fields." + name;
    std::string keys = table + ".kind=" + name + ";" + slider_keys(table, Table::fields, kind);
    if (name == "wind") keys += point(table + ".direction", 0.1, 1);
    if (name != "path") return keys + point(table + ".position", -0.5, 2);
    keys += table + ".points=[";
    for (int left = 2 + below(3); left > 0; --left) {
      const std::string corner = point("", -0.5, 2);
      keys += corner.substr(1, corner.find(';') - 1) + ",";
    }
    return keys + "];";
  }

  // Some are at rest, and some far too fast.
  BirdList newcomers(const Scene& scene) {
    const double speed = std::min(below(3) * 100 * scale_, 1e6);
    const auto layout = static_cast<Layout>(below(3));
    return list_of(scatter(dice_, layout, 1 + below(20), Xyz::of(scene.size()), speed),
                   dimensions_);
  }

  Dice dice_;
  int model_, dimensions_;
  double scale_;
};

// As docs/scene.md gives them.
std::pair<double, double> speeds_of(Model model, const Species& species) {
  if (model == Model::reynolds) return {species.min_speed, species.max_speed};
  if (model == Model::starling) return {0.5 * species.speed, 1.6 * species.speed};
  return {species.speed, species.speed};
}

testing::AssertionResult keeps_its_speeds(const World& world) {
  const Scene& scene = world.scene();
  for (const Species& species : scene.species) {
    const auto [slowest, fastest] = speeds_of(scene.model, species);
    for (const Bird& bird : birds_of(world, species.name)) {
      const double speed = bird.velocity.length();
      if (std::isfinite(bird.position.length()) && speed >= slowest * (1 - 1e-5) &&
          speed <= fastest * (1 + 1e-5))
        continue;
      return testing::AssertionFailure()
             << bird << " flies at " << speed << ", not from " << slowest << " to " << fastest;
    }
  }
  return testing::AssertionSuccess();
}

// VOLERY_FLIGHTS asks for more seeds than the everyday run takes.
TEST(RandomFlights, KeepEveryBirdFiniteWithinItsSpeedsAndClear) {
  const char* const asked = std::getenv("VOLERY_FLIGHTS");
  const std::uint64_t flights = asked != nullptr ? std::stoull(asked) : 1000;
  for (std::uint64_t seed = 1; seed <= flights; ++seed) {
    Chance chance(seed);
    World world = must(World::create({chance.scene()}, {.max_take_bytes = 1 << 20}));
    const auto story = [&] { return "seed " + std::to_string(seed) + "\n" + must(world.take()); };
    for (int step = 0; step < 40; ++step) {
      while (chance.below(4) == 0) must(world.apply(chance.event(world)));
      ASSERT_TRUE(flies_clear(world, 1)) << story();
      ASSERT_TRUE(keeps_its_speeds(world)) << story();
    }
    const Script take = take_of(world);
    ASSERT_EQ(hash_after(must(World::create(take)), 40), world.hash()) << story();
  }
}

}  // namespace
}  // namespace volery::test
