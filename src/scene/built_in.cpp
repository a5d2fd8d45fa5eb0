#include "scene/built_in.hpp"

#include <vector>

#include "base/words.hpp"

namespace volery::core {
namespace {

constexpr BuiltInScene embed(std::string_view name, std::string_view toml) {
  constexpr std::size_t kMark = std::string_view("# ").size();
  return {name, toml.substr(kMark, toml.find_first_of("\r\n") - kMark), toml};
}

constexpr BuiltInScene kScenes[] = {
#include "built_in_scenes.inc"
};

}  // namespace

std::span<const BuiltInScene> built_in_scenes() { return kScenes; }

Result<BuiltInScene> find_built_in_scene(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BuiltInScene& scene : kScenes) {
    if (scene.name == name) return scene;
    names.push_back(scene.name);
  }
  return bad_input("there is no built-in scene \"" + excerpt(name) + "\"; choose " +
                   list_words(names, "or") + "." + did_you_mean(name, names));
}

}  // namespace volery::core
