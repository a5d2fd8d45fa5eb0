// A scene as a user gives it to a command, and the mistakes that it is likely to hold.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/disk_files.hpp"
#include "files/note_sink.hpp"
#include "scene/script.hpp"

namespace volery::core {

struct SceneSource {
  std::string name;  // the files that the scene names lie beside it
  std::string toml;
  std::vector<Setting> overrides{};
  std::shared_ptr<DiskFiles> files = std::make_shared<DiskFiles>(name);  // each is read once

  // With these settings over its own overrides. Threads may call it at once.
  Result<Script> read(std::span<const Setting> more = {}) const;
  // The same, with notes on likely mistakes.
  Result<Script> load(const NoteSink& on_note) const;
};

// A param that no rule reads is allowed, but one that an option sets is likely misspelled.
void note_if_unused_param(const Scene& scene, std::string_view key, const NoteSink& on_note);
void note_other_arithmetic(const Scene& scene, std::string_view source, const NoteSink& on_note);

}  // namespace volery::core
