#include "scene/schedule.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "base/sort.hpp"
#include "scene/keys.hpp"
#include "scene/slots.hpp"
#include "scene/typed_values.hpp"

namespace volery::core {
namespace {

float dt_after(const Event& event, Variant model, float dt) {
  const Key& key = *find_key(Table::top, "dt", model);
  if (std::ranges::count(event.remove, "dt") > 0) dt = static_cast<float>(key.preset.numbers[0]);
  for (const Setting& setting : event.set) {
    if (setting.key == "dt") dt = as_float(setting.value, key.range).value_or(dt);
  }
  return dt;
}

}  // namespace

bool has_times(std::span<const Event> events) {
  return std::ranges::any_of(events, [](const Event& event) { return event.time.has_value(); });
}

void schedule(std::span<Event> events, const Scene& scene, Clock clock) {
  const auto when = [](const Event& event) { return std::pair(event.step, !event.at_once); };
  if (!has_times(events) && std::ranges::is_sorted(events, {}, when)) return;
  const auto rank = [&](std::size_t index) { return std::pair(when(events[index]), index); };
  // Those with a step in their order, then those with a time in theirs. The two are then merged.
  std::vector<std::size_t> order(events.size());
  for (std::size_t index = 0; index < order.size(); ++index) order[index] = index;
  sort_by(order, [&](std::size_t index) {
    const Event& event = events[index];
    return std::tuple(event.time.value_or(-1), event.time ? 0 : event.step, !event.at_once, index);
  });
  const auto first_timed = std::ranges::find_if(
      order, [&](std::size_t index) { return events[index].time.has_value(); });
  std::vector<std::size_t> places(events.size());
  float dt = scene.dt;
  auto stepped = order.begin();
  auto timed = first_timed;
  for (std::size_t place = 0; place < places.size(); ++place) {
    const bool any_timed = timed != order.end();
    if (any_timed) events[*timed].step = clock.step_at(*events[*timed].time, dt);
    const bool takes_timed = stepped == first_timed || (any_timed && rank(*timed) < rank(*stepped));
    const std::size_t index = takes_timed ? *timed++ : *stepped++;
    places[index] = place;
    const float old_dt = std::exchange(dt, dt_after(events[index], scene.model, dt));
    if (dt != old_dt) clock.restart(events[index].step, old_dt);
  }
  // In place, since a timeline can fill gigabytes.
  for (std::size_t index = 0; index < places.size(); ++index) {
    while (places[index] != index) {
      std::swap(events[index], events[places[index]]);
      std::swap(places[index], places[places[index]]);
    }
  }
}

}  // namespace volery::core
