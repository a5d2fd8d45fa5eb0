#include "scene_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <system_error>
#include <utility>

#include "base/words.hpp"
#include "cook/file_keys.hpp"
#include "files/text_reader.hpp"
#include "scene/built_in.hpp"
#include "scene/text.hpp"
#include "terminal.hpp"

namespace volery::core {

namespace {

Result<std::string> scene_text(const Arguments& arguments) {
  if (const auto path = scene_file(arguments)) {
    const std::string ending = ending_of(*path);
    Result<std::string> text = read_scene_text(*path);
    if (ending != ".svg" && ending != ".png") return text;
    if (text.ok() && read_script(*text, *path).ok()) return text;  // a scene may have any name
    return bad_input(
        fmt::format("{0} is a picture, not a scene. For birds that form it, use the scene title "
                    "with --set fields.word.file={0}",
                    excerpt(*path, 200)));
  }
  const Result<BuiltInScene> scene = find_built_in_scene(scene_name(arguments));
  const std::string file = scene_name(arguments) + ".toml";
  if (std::error_code ignored; !scene.ok() && std::filesystem::exists(file, ignored)) {
    return bad_input(fmt::format("there is no built-in scene \"{}\". Did you mean the file {}?",
                                 excerpt(scene_name(arguments)), excerpt(file)));
  }
  VOLERY_TRY(scene);
  return std::string(scene->toml);
}

}  // namespace

std::vector<Option> with_scene_options(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"SCENE", "SCENE",
        fmt::format("A built-in scene or a TOML file (default: {})",
                    built_in_scenes().front().name)},
       {"--set", "KEY=VALUE", "Change a key of the scene; may be repeated",
        /*repeats=*/true},
       Option{"--seed", "N", "The seed of all random numbers (default: the scene's)"}.within(
           whole_from(0)),
       Option{"--threads", "N", "How many threads to use, up to 1024 (default: all cores)"}.within(
           whole_from(0, kMaxThreads))});
  return own;
}

std::string scene_name(const Arguments& arguments) {
  if (const std::optional<std::string> name = arguments.text("--scene")) return *name;
  return arguments.text("SCENE").value_or(std::string(built_in_scenes().front().name));
}

std::optional<std::string> scene_file(const Arguments& arguments) {
  std::string name = scene_name(arguments);
  if (find_built_in_scene(name).ok()) return std::nullopt;
  std::error_code ignored;
  const bool looks_like_path = name.find_first_of("./") != std::string::npos;
  if (looks_like_path || std::filesystem::exists(name, ignored)) return name;
  return std::nullopt;
}

Result<std::vector<Setting>> read_overrides(const Arguments& arguments) {
  std::vector<Setting> overrides;
  for (const std::string& assignment : arguments.all("--set")) {
    Result<Setting> setting = read_setting(assignment, "--set");
    VOLERY_TRY(setting);
    overrides.push_back(std::move(*setting));
  }
  if (const std::optional<double> seed = arguments.number("--seed")) {
    const Setting setting{"seed", {*seed}, "--seed"};
    overrides.push_back(setting);
  }
  return overrides;
}

Result<SceneSource> read_scene_source(const Arguments& arguments) {
  Result<std::vector<Setting>> overrides = read_overrides(arguments);
  VOLERY_TRY(overrides);
  Result<std::string> text = scene_text(arguments);
  VOLERY_TRY(text);
  return SceneSource{scene_name(arguments), std::move(*text), std::move(*overrides)};
}

Result<Script> load_script(const Arguments& arguments) {
  std::vector<std::filesystem::path> inputs;
  return load_script(arguments, inputs);
}

Result<Script> load_script(const Arguments& arguments, std::vector<std::filesystem::path>& inputs) {
  const Result<SceneSource> source = read_scene_source(arguments);
  VOLERY_TRY(source);
  Result<Script> script = source->load(tell);
  std::ranges::copy(source->files->paths_read(), std::back_inserter(inputs));
  return script;
}

DefaultRuntime make_runtime(const Arguments& arguments) {
  return DefaultRuntime(arguments.number<std::size_t>("--threads").value_or(0));
}

Option device_option() {
  return {"--device", "NAME", "Where steps run: cpu or gpu (default: cpu)"};
}

Result<StepDevice> read_device(const Arguments& arguments) {
  return find_device(arguments.text("--device").value_or("cpu"));
}

}  // namespace volery::core
