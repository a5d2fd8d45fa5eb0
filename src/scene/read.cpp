#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "scene/bird_text.hpp"
#include "scene/change.hpp"
#include "scene/file_key.hpp"
#include "scene/glide_text.hpp"
#include "scene/glides.hpp"
#include "scene/read_event.hpp"
#include "scene/schedule.hpp"
#include "scene/script_parts.hpp"
#include "scene/script_size.hpp"
#include "scene/text.hpp"
#include "scene/toml_tree.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

Status add_event(const TomlNode& table, std::string_view source, Script& script) {
  auto event = read_event_table(table, source, script.scene.dimensions());
  VOLERY_TRY(event);
  script.events.push_back(std::move(*event));
  return {};
}

Status add_batch(const EventBatch& batch, std::string_view source, Script& script) {
  const auto tree = parse_strict_toml(batch.text, source, batch.lines_before);
  VOLERY_TRY(tree);
  for (const TomlNode& table : tree->root.children().front().children())
    VOLERY_TRY(add_event(table, source, script));
  return {};
}

// `list` holds the events that are in no batch. Each batch comes before one of them.
Status read_timeline(const TomlNode& list, const ScriptParts& parts, std::string_view source,
                     Script& script) {
  constexpr std::string_view kAllowed = "a list of tables, each under the heading [[events]]";
  if (!list.is_list()) return wrong_value(list, source, "events", kAllowed);
  const std::vector<TomlNode> tables = list.children();
  script.events.reserve(tables.size() + parts.batched_events);
  auto batch = parts.batches.begin();
  for (const TomlNode& table : tables) {
    if (!table.is_table()) return wrong_value(list, source, "events", kAllowed);
    for (; batch != parts.batches.end() && batch->lines_before < table.line(); ++batch)
      VOLERY_TRY(add_batch(*batch, source, script));
    VOLERY_TRY(add_event(table, source, script));
  }
  return {};
}

// Puts the events in order, and tries them on the scene with each glide taken to its end.
Status check_timeline(const MidFlight& flight, FileCook* files, Script& script) {
  if (script.events.empty()) return {};
  schedule(script.events, script.scene, flight.clock);
  Scene scratch = script.scene;
  VOLERY_TRY(change_scene(scratch, Glides(flight.glides).arrival()));
  for (Event& event : script.events) {
    if (files != nullptr) VOLERY_TRY(files->cook(event.set, event.set.size(), &scratch));
    if (event.over > 0) VOLERY_TRY(Glides().plan(scratch, event, 0));
    VOLERY_TRY(change_scene(scratch, event));
  }
  return {};
}

Result<Scene> read_scene(std::span<const TomlNode> entries, std::string_view source,
                         std::span<const Setting> overrides, FileCook* files) {
  std::vector<Setting> settings;
  Status flattened;
  for (const TomlNode& entry : entries) {
    if (entry.key == "birds" || entry.key == "events") continue;
    const Status status = flatten(entry, std::string(entry.key), source, settings);
    if (flattened.ok()) flattened = status;
  }
  if (!flattened.ok()) {
    // A newer format is the likelier cause, and the better message.
    std::erase_if(settings, [](const Setting& setting) { return setting.key != "format"; });
    VOLERY_TRY(make_scene(settings));
    return flattened.error();
  }
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  if (files != nullptr)
    VOLERY_TRY(files->cook(settings, settings.size() - overrides.size(), nullptr));
  return make_scene(settings);
}

Result<Script> read_parts(const ScriptParts& parts, std::string_view source,
                          std::span<const Setting> overrides, FileCook* files,
                          MidFlight* flight = nullptr) {
  const auto tree = parse_strict_toml(parts.rest, source);
  VOLERY_TRY(tree);
  std::vector<TomlNode> entries = tree->root.children();
  std::optional<TomlNode> glides;
  if (const auto found = std::ranges::find(entries, "glides", &TomlNode::key);
      flight != nullptr && found != entries.end()) {
    glides = *found;
    entries.erase(found);
  }
  auto scene = read_scene(entries, source, overrides, files);
  VOLERY_TRY(scene);
  Script script{std::move(*scene)};
  if (glides) {
    auto read = read_glides(*glides, script.scene);
    VOLERY_TRY(read);
    flight->glides = std::move(*read);
  }
  for (const TomlNode& entry : entries) {
    if (entry.key == "events") VOLERY_TRY(read_timeline(entry, parts, source, script));
    if (entry.key != "birds") continue;
    auto birds = read_birds(entry, source, script.scene.dimensions());
    VOLERY_TRY(birds);
    script.birds = std::move(*birds);
  }
  VOLERY_TRY(check_timeline(flight != nullptr ? *flight : MidFlight{}, files, script));
  return script;
}

}  // namespace

Result<Script> read_script(std::string_view toml, std::string_view source,
                           std::span<const Setting> overrides, FileCook* files) {
  VOLERY_TRY(ScriptSizeCheck().check(toml, source));
  const auto strict = guard_toml(toml, source);
  VOLERY_TRY(strict);
  const ScriptParts parts = split_script(*strict);
  VOLERY_TRY(check_parsed_size(parts.largest_bytes, source));
  return read_parts(parts, source, overrides, files);
}

Result<Script> read_script_of_any_size(std::string_view toml, std::string_view source,
                                       MidFlight* flight) {
  const auto strict = guard_toml(toml, source);
  VOLERY_TRY(strict);
  return read_parts(split_script(*strict), source, {}, nullptr, flight);
}

Status check_script_size(std::string_view toml, std::string_view source) {
  if (toml.size() <= kMaxSceneBytes) return {};
  VOLERY_TRY(ScriptSizeCheck().check(toml, source));
  const auto strict = guard_toml(toml, source);
  VOLERY_TRY(strict);
  return check_parsed_size(split_script(*strict).largest_bytes, source);
}

}  // namespace volery::core
