#include "study/scene_source.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "language/rule.hpp"
#include "scene/address.hpp"
#include "scene/text.hpp"

namespace volery::core {

Result<Script> SceneSource::read(std::span<const Setting> more) const {
  std::vector<Setting> settings = overrides;
  settings.insert(settings.end(), more.begin(), more.end());
  return read_script(toml, name, settings, files.get());
}

Result<Script> SceneSource::load(const NoteSink& on_note) const {
  Result<Script> script = read();
  VOLERY_TRY(script);
  note_other_arithmetic(script->scene, name, on_note);
  for (const Setting& setting : overrides)
    note_if_unused_param(script->scene, setting.key, on_note);
  return script;
}

void note_if_unused_param(const Scene& scene, std::string_view key, const NoteSink& on_note) {
  constexpr std::string_view kFamily = "params.";
  const Result<Address> address = parse_address(key);
  if (!address.ok() || !address->key.starts_with(kFamily)) return;
  const std::string_view name = address->key.substr(kFamily.size());
  std::vector<std::string_view> used;
  for (const Species& species : scene.species) {
    if (species.name != address->name || !species.compiled_rule) continue;
    used.assign(species.compiled_rule->used_params.begin(),
                species.compiled_rule->used_params.end());
  }
  if (std::ranges::count(used, name) > 0) return;
  on_note(fmt::format("the rule does not use {}.{}", excerpt(key), did_you_mean(name, used)));
}

void note_other_arithmetic(const Scene& scene, std::string_view source, const NoteSink& on_note) {
  if (scene.arithmetic == kArithmetic) return;
  on_note(fmt::format(
      "{} was written with arithmetic {} and this release has {}, so the flight may differ", source,
      scene.arithmetic, kArithmetic));
}

}  // namespace volery::core
