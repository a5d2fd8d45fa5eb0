#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "scene/change.hpp"
#include "scene/text.hpp"

namespace volery::core {

template <class T>
T accepted(const Result<T>& result) {
  if (result.ok()) return *result;
  ADD_FAILURE() << result.error().message;
  return {};
}

template <class T>
std::string complaint(const Result<T>& result) {
  if (result.ok()) return "(accepted)";
  EXPECT_EQ(result.error().fault, Fault::bad_input);
  return result.error().message;
}

inline Script script_of(std::string_view toml) { return accepted(read_script(toml, "my.toml")); }
inline Scene scene_of(std::string_view toml) { return script_of(toml).scene; }
inline std::string text_of(const Scene& scene) { return write_script({scene}); }

// A text, and a part of the message that refuses it.
struct Refusal {
  std::string text;
  std::string message;
};

// Every shape, kind and part of an event.
inline constexpr std::string_view kBusyScene = R"(
seed = 9007199254740991
birds = [{x = 1, y = 2, z = 3, id = 7}, {x = 0.1, y = -0.0, z = 1e-45, id = 2, species = "hawk"}]
world = { size = [100, 80, 60], edges = "steer" }
flock = { flees = "hawk", start_position = [1, 2, 3] }
species.hawk.chases = ["flock"]
measure.group_radius = 4.5
[obstacles]
ball.position = [1, 2, 3]
"the \"é\" \\ #1" = { shape = "box", position = [4, 5, 6], size = [1, 2, 3], inside = true }
wall = { shape = "capsule", position = [0, 0, 0], end = [9, 9, 9] }
[fields]
a = { kind = "attract", position = [1, 2, 3], species = ["hawk"] }
g = { kind = "gust", position = [1, 2, 3], start_step = 40 }
p = { kind = "path", points = [[0, 0, 0], [1, 2, 3]], loop = true }
push.position = [1, 2, 3]
r = { kind = "roost", position = [1, 2, 3], drift = 5 }
w = { kind = "wind", direction = [1, 0, 0] }
[[events]]
step = 3
remove = ["fields.a"]
set = { "flock.cohesion" = 0.1, fields.g.kind = "gust", species.crow = {} }
[[events]]
step = 8
at_once = true
birds = []
remove_birds = [4, 2147483646]
add_birds = [{x = 1, y = 2, z = 3, vx = 4, vy = 5, vz = 6}]
)";

}  // namespace volery::core
