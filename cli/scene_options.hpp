// SCENE, --set, --seed and --threads, which mean the same to every command that takes a scene.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/default_runtime.hpp"
#include "command.hpp"
#include "scene/script.hpp"
#include "study/scene_source.hpp"

namespace volery::core {

// A command's own options, and these.
std::vector<Option> with_scene_options(std::vector<Option> own);

// SCENE or --scene as it was given, or the default.
std::string scene_name(const Arguments& arguments);

// The path, unless the scene is built in.
std::optional<std::string> scene_file(const Arguments& arguments);

// From --set and --seed.
Result<std::vector<Setting>> read_overrides(const Arguments& arguments);

Result<SceneSource> read_scene_source(const Arguments& arguments);
// The scene with the overrides over it.
Result<Script> load_script(const Arguments& arguments);
// The same, and adds the meshes and images that it has read to `inputs`.
Result<Script> load_script(const Arguments& arguments, std::vector<std::filesystem::path>& inputs);

DefaultRuntime make_runtime(const Arguments& arguments);

// For the commands that take steps.
Option device_option();
Result<StepDevice> read_device(const Arguments& arguments);

}  // namespace volery::core
