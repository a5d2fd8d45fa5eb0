#include "checks.hpp"
#include "scene/change.hpp"
#include "scene/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace volery::core;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const Result<Setting> setting = read_setting(text.substr(0, text.find('\n')), "--set");
  if (is_accepted(setting)) is_accepted(make_scene({&*setting, 1}));
  is_accepted(read_event(text, "event"));

  const Result<Script> script = read_script(text, "scene");
  if (!is_accepted(script)) return 0;
  const std::string written = write_script(*script);
  const Result<Script> again = read_script(written, "written");
  require(again.ok() && write_script(*again) == written, "a scene reads back as it was written");

  Result<World> world = World::create(*script, kSmallWorld);
  if (!is_accepted(world)) return 0;
  check_flight(*world);

  const std::string take_text = *world->take();
  if (take_text.starts_with('#')) return 0;  // it is full
  const Result<Script> take = read_script(take_text, "take");
  require(take.ok(), take.ok() ? "" : take.error().message);
  Result<World> replay = World::create(*take, kSmallWorld);
  require(replay.ok(), replay.ok() ? "" : replay.error().message);
  // An event that fails is dropped, and the next call goes on.
  while (replay->steps_taken() < world->steps_taken()) is_accepted(replay->step());
  require(replay->hash() == world->hash(), "a take replays to the same hash");
  return 0;
}
