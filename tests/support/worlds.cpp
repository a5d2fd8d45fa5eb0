#include "support/worlds.hpp"

#include <algorithm>
#include <sstream>

#include "measure/measures.hpp"
#include "scene/built_in.hpp"
#include "scene/text.hpp"

namespace volery::test {
namespace {

std::ostringstream start_assignment(std::string_view name) {
  std::ostringstream text;
  text.precision(17);
  text << name << '=';
  return text;
}

}  // namespace

std::vector<Setting> settings_in(std::string_view keys) {
  std::vector<Setting> settings;
  std::istringstream text{std::string(keys)};
  for (std::string assignment; std::getline(text >> std::ws, assignment, ';');) {
    settings.push_back(must(read_setting(assignment, "test")));
  }
  return settings;
}

std::string key(std::string_view name, double value) {
  return (start_assignment(name) << value << ';').str();
}

std::string key(std::string_view name, const Xyz& value, int dimensions) {
  std::ostringstream text = start_assignment(name) << '[' << value.x << ',' << value.y;
  if (dimensions == 3) text << ',' << value.z;
  return text.str() + "];";
}

Script built_in_script(std::string_view name, std::string_view keys) {
  return must(read_script(must(find_built_in_scene(name)).toml, name, settings_in(keys)));
}

World built_in(std::string_view name, std::string_view keys, const Runtime& runtime) {
  return must(World::create(built_in_script(name, keys), runtime));
}

World built_in(std::string_view name, std::string_view keys, const Birds& birds,
               const Runtime& runtime) {
  Script script = built_in_script(name, keys);
  script.birds = list_of(birds, script.scene.dimensions());
  return must(World::create(std::move(script), runtime));
}

World classic(std::string_view keys, const Runtime& runtime) {
  return built_in("classic", keys, runtime);
}

World classic(std::string_view keys, const Birds& birds, const Runtime& runtime) {
  return built_in("classic", keys, birds, runtime);
}

void fly(World& world, int steps) {
  for (int step = 0; step < steps; ++step) must(world.step());
}

Status set(World& world, std::string_view keys) { return world.apply({.set = settings_in(keys)}); }

Birds birds_of(const World& world) {
  BirdList list;
  world.read_birds(list);
  return birds_in(list);
}

Birds birds_of(const World& world, std::string_view species) {
  Birds birds = birds_of(world);
  std::erase_if(birds, [&](const Bird& bird) { return bird.species != species; });
  return birds;
}

Birds birds_after(World world, int steps) {
  fly(world, steps);
  return birds_of(world);
}

std::uint64_t hash_after(World world, int steps) {
  fly(world, steps);
  return world.hash();
}

Script take_of(const World& world) { return must(read_script(must(world.take()), "take")); }

double measured(World& world, std::string_view name) {
  BirdList list;
  world.read_birds(list);
  for (const Measure& measure : measure_world(world, list)) {
    if (measure.name == name && measure.value) return *measure.value;
  }
  throw std::runtime_error("undefined: " + std::string(name));
}

Xyz period_of(const Scene& scene) {
  return scene.world.edges == Edges::wrap ? Xyz::of(scene.size()) : Xyz{};
}

}  // namespace volery::test
