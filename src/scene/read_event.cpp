#include "scene/read_event.hpp"
#include <algorithm>
#include <utility>
#include "base/limits.hpp"
#include "base/words.hpp"
#include "scene/bird_text.hpp"
#include "scene/glide_text.hpp"
#include "scene/text.hpp"
#include "scene/typed_values.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

constexpr std::string_view kEventKeys[] = {"step",         "time",      "at_once", "over",
                                           "ease",         "remove",    "set",     "birds",
                                           "remove_birds", "add_birds", "steer",   "place_birds"};
// Each key under a table repeats the table's name, so a huge name would fill the memory.
constexpr std::size_t kLongestKey = 256;

Status read_removals(const TomlNode& node, std::string_view source, Event& event) {
  for (const TomlNode& item : node.is_list() ? node.children() : std::vector{node}) {
    auto value = item.value();
    auto* name = value ? std::get_if<std::string>(&value->held) : nullptr;
    if (name == nullptr) {
      return wrong_value(node, source, "remove", "a list such as [\"fields.pointer\"]");
    }
    event.remove.push_back(std::move(*name));
  }
  return {};
}

// `time`, `over` or `ease`.
Status read_gliding(const TomlNode& entry, std::string_view source, Event& event) {
  const Value value = entry.value().value_or(Value{Value::List{}});
  const auto refuse = [&](const Error& error) {
    return error_at(origin_of(source, entry.line()), error.message);
  };
  if (entry.key == "ease") {
    const Result<Ease> ease = read_ease(value);
    if (!ease.ok()) return refuse(ease.error());
    event.ease = *ease;
    return {};
  }
  const Result<double> seconds = read_seconds(entry.key, value);
  if (!seconds.ok()) return refuse(seconds.error());
  (entry.key == "time" ? event.time.emplace() : event.over) = *seconds;
  return {};
}

Status read_timing(const TomlNode& entry, std::string_view source, Event& event) {
  if (entry.key == "time") return read_gliding(entry, source, event);
  const auto value = entry.value();
  if (entry.key == "step") {
    const auto step = value ? as_whole(*value, {0, kMaxWholeNumber}) : std::nullopt;
    if (!step) {
      return wrong_value(entry, source, "step",
                         "a whole number from 0 to " + std::to_string(kMaxWholeNumber));
    }
    event.step = *step;
    return {};
  }
  const bool* flag = value ? std::get_if<bool>(&value->held) : nullptr;
  if (flag == nullptr) return wrong_value(entry, source, "at_once", "true or false");
  event.at_once = *flag;
  return {};
}

Status read_event_birds(const TomlNode& entry, std::string_view source, int dimensions,
                        Event& event) {
  auto birds = read_birds(entry, source, dimensions);
  VOLERY_TRY(birds);
  if (entry.key != "place_birds") {
    (entry.key == "birds" ? event.birds : event.add_birds) = std::move(*birds);
    return {};
  }
  if (birds->ids.size() != birds->size() || !birds->species.empty()) {
    return error_at(
        origin_of(source, entry.line()),
        "place_birds takes an id for each bird and no species, as in [{id = 7, x = 100, y = 0}].");
  }
  event.place_birds = std::move(*birds);
  return {};
}

Status read_event_entry(const TomlNode& entry, std::string_view source, int dimensions,
                        Event& event) {
  if (entry.key == "step" || entry.key == "time" || entry.key == "at_once") {
    if (dimensions != 0) return read_timing(entry, source, event);
    return error_at(
        origin_of(source, entry.line()),
        std::string(entry.key) + " belongs in a scene's timeline; this event applies now.");
  }
  if (entry.key == "over" || entry.key == "ease") return read_gliding(entry, source, event);
  if (entry.key == "remove") return read_removals(entry, source, event);
  if (entry.key == "set") {
    if (!entry.is_table()) {
      return wrong_value(entry, source, "set", "a table such as { \"flock.cohesion\" = 3 }");
    }
    for (const TomlNode& child : entry.children()) {
      VOLERY_TRY(flatten(child, std::string(child.key), source, event.set));
    }
  } else if (entry.key == "birds" || entry.key == "add_birds" || entry.key == "place_birds") {
    return read_event_birds(entry, source, dimensions, event);
  } else if (entry.key == "remove_birds") {
    auto ids = read_bird_ids(entry, source);
    VOLERY_TRY(ids);
    event.remove_birds = std::move(*ids);
  } else if (entry.key == "steer") {
    auto forces = read_forces(entry, source, dimensions);
    VOLERY_TRY(forces);
    event.steer = std::move(*forces);
  } else {
    return error_at(origin_of(source, entry.line()),
                    excerpt(entry.key) + " is not a key of an event; those are " +
                        list_words(kEventKeys, "and") + "." + did_you_mean(entry.key, kEventKeys));
  }
  return {};
}

}  // namespace

Status flatten(const TomlNode& node, const std::string& key, std::string_view source,
               std::vector<Setting>& settings) {
  std::string origin = origin_of(source, node.line());
  if (key.size() > kLongestKey) {
    return error_at(origin, excerpt(key) + " is too long for a key; a name has at most 64 bytes.");
  }
  if (node.is_table()) {
    const std::vector<TomlNode> entries = node.children();
    if (entries.empty()) settings.push_back({key, {Value::List{}}, std::move(origin)});
    for (const TomlNode& entry : entries) {
      VOLERY_TRY(flatten(entry, key + "." + std::string(entry.key), source, settings));
    }
    return {};
  }
  auto value = node.value();
  if (!value) {
    return wrong_value(
        node, source, key,
        "a number, a word, true, false or a list of them. Only the top-level birds "
        "and events are lists of tables; others have names, as in [obstacles.tower]");
  }
  settings.push_back({key, std::move(*value), std::move(origin)});
  return {};
}

Result<Event> read_event_table(const TomlNode& table, std::string_view source, int dimensions) {
  Event event{.origin = dimensions == 0 ? std::string(source) : origin_of(source, table.line())};
  const std::vector<TomlNode> entries = table.children();
  for (const TomlNode& entry : entries)
    VOLERY_TRY(read_event_entry(entry, source, dimensions, event));
  const auto has = [&](std::string_view key) {
    return std::ranges::count(entries, key, &TomlNode::key) > 0;
  };
  if (dimensions != 0 && has("step") == has("time")) {
    return error_at(event.origin,
                    event.time ? "the event has both a step and a time; give one of them."
                               : "the event has no step; say when it is due, as in step = 120, "
                                 "or in seconds, as in time = 2.");
  }
  if (has("ease") && !has("over"))
    return error_at(event.origin, "ease needs the seconds that the glide takes, as in over = 2.");
  return event;
}

Result<Event> read_event(std::string_view toml, std::string_view source) {
  const auto tree = parse_toml(toml, source);
  VOLERY_TRY(tree);
  return read_event_table(tree->root, source, 0);
}

}  // namespace volery::core
