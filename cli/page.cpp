#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <system_error>

#include "command.hpp"
#include "files/scene_page.hpp"
#include "interruption.hpp"
#include "outputs.hpp"
#include "page_template.hpp"
#include "scene_options.hpp"
#include "terminal.hpp"

namespace volery::core {
namespace {

// A file that the user has not named is never replaced.
Result<std::string> page_name(const Arguments& arguments) {
  if (auto name = arguments.text("--output")) return *name;
  std::string name = std::filesystem::path(scene_name(arguments)).stem().string() + ".html";
  std::error_code ignored;
  if (!std::filesystem::exists(name, ignored)) return name;
  return bad_input(fmt::format("{} exists; name it with -o to replace it", name));
}

Status page(Arguments arguments) {
  const DefaultRuntime host = make_runtime(arguments);
  const Result<Script> script = load_script(arguments);
  VOLERY_TRY(script);
  const Result<std::string> name = page_name(arguments);
  VOLERY_TRY(name);
  arguments.texts["--output"] = {*name};
  Result<Outputs> outputs = Outputs::plan(arguments, {{"--output", {".html"}}});
  VOLERY_TRY(outputs);
  const Result<std::string> html = page_with_scene(page_template(), *script, host.runtime());
  VOLERY_TRY(html);

  defer_interruption();
  VOLERY_TRY(outputs->open());
  VOLERY_TRY(outputs->file("--output")->write(*html));
  return outputs->commit(
      [&] { return outputs->first_file() ? print(fmt::format("wrote {}\n", *name)) : Status{}; });
}

}  // namespace

Command page_command() {
  return {"page", "Write a one-file web page that opens on a scene",
          with_scene_options(
              {{"-o,--output", "FILE",
                "Write this .html file, or - for standard output (default: the scene's name)"}}),
          "  volery page classic --set flock.count=2000\n"
          "  volery page my.toml -o flock.html",
          page};
}

}  // namespace volery::core
