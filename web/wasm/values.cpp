// What the binding reads as JSON, which unlike a volery_value tells true from 1 and a list from
// text.
#include <string>
#include <utility>

#include "api/entry.hpp"
#include "api/settings.hpp"
#include "exports.hpp"
#include "scene/value_text.hpp"
#include "scene/values.hpp"

using namespace volery::core;

namespace {

// It lasts until the world's next scene text.
const char* hold_json(HostedWorld& hosted, Value::List list) {
  hosted.scene_text = write_value({std::move(list)});
  return hosted.scene_text.c_str();
}

}  // namespace

volery_status json_value(volery_world* world, const char* key, const char** json) {
  return enter(__func__, world, {}, [&](HostedWorld& hosted) -> Status {
    Result<std::optional<Value>> found = find_value(hosted.world().scene(), key);
    VOLERY_TRY(found);
    Value::List list;
    if (*found) list.push_back(std::move(**found));
    *json = hold_json(hosted, std::move(list));
    return {};
  });
}

volery_status json_measures(volery_world* world, const char** json) {
  return enter(__func__, world, {}, [&](HostedWorld& hosted) {
    Value::List names;
    for (const Measure& measure : hosted.measures()) names.push_back(text_value(measure.name));
    *json = hold_json(hosted, std::move(names));
    return Status{};
  });
}
