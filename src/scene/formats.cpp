#include "scene/formats.hpp"

#include <algorithm>

#include "scene/sections.hpp"
#include "scene/slots.hpp"

namespace volery::core {
namespace {

std::int64_t format_of(const Key& key, const Value& value) {
  const auto* const word = std::get_if<std::string>(&value.held);
  if (word == nullptr || key.first_choices > key.choices.size()) return key.format;
  const auto first = key.choices.first(key.first_choices);
  return std::ranges::find(first, *word) == first.end() ? 2 : key.format;
}

}  // namespace

bool goes_unwritten(const Key& key, const std::optional<Value>& value, int dimensions) {
  return key.format > 1 && value == default_of(key, dimensions);
}

std::int64_t format_for(const Scene& scene) {
  std::int64_t format = 1;
  for (const Section& section : sections_of(scene)) {
    for_each_key(section, [&](const Key& key) {
      if (key.format == 1 && key.choices.empty()) return;
      const auto value = load(key, section.owner, scene.dimensions());
      if (value && !goes_unwritten(key, value, scene.dimensions()))
        format = std::max(format, format_of(key, *value));
    });
  }
  return format;
}

std::int64_t format_for(std::span<const Event> events) {
  std::int64_t format = 1;
  const auto add = [&](std::string_view name, const Value& value) {
    const Key* const key = find_dotted_key(name);
    if (key != nullptr) format = std::max(format, format_of(*key, value));
  };
  for (const Event& event : events) {
    if (!event.place_birds.ids.empty() || event.time || event.over > 0)
      format = std::max<std::int64_t>(format, 2);
    for (const std::string& name : event.remove) add(name, {});
    for (const Setting& setting : event.set) add(setting.key, setting.value);
  }
  return format;
}

}  // namespace volery::core
