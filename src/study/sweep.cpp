#include "study/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "api/default_runtime.hpp"
#include "base/words.hpp"
#include "measure/measures.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"
#include "study/journal.hpp"

namespace volery::core {
namespace {

Status refuse_repeats(const Variation& variation) {
  std::set<std::string> seen;
  for (const Value& value : variation.values) {
    if (seen.insert(write_value(value)).second) continue;
    return bad_input(fmt::format("--vary gives {} the value {} twice", variation.key,
                                 excerpt(write_value(value))));
  }
  return {};
}

Status check_script(const Sweep& sweep, const Script& script) {
  const Scene& scene = script.scene;
  if (sweep.sampling.discard >= std::max<std::int64_t>(scene.steps, 1)) {
    return bad_input(fmt::format("--discard is {}, which leaves none of the {} steps to measure",
                                 sweep.sampling.discard, scene.steps));
  }
  if (scene.seed + static_cast<std::int64_t>(sweep.seeds) - 1 > kMaxWholeNumber) {
    return bad_input(fmt::format("{} seeds from {} pass the largest seed, {}", sweep.seeds,
                                 scene.seed, kMaxWholeNumber));
  }
  for (const Variation& variation : sweep.variations) {
    if (!script.birds || !variation.key.ends_with(".count")) continue;
    return bad_input(fmt::format("--vary cannot change {}, since {} lists its birds", variation.key,
                                 sweep.scene.name));
  }
  return {};
}

// Lowers `at_once` until the world fits its share of the memory.
Result<World> create_within_share(const Script& script, Runtime runtime, std::size_t& at_once) {
  const std::uint64_t memory = runtime.memory_bytes;
  for (;; at_once /= 2) {
    // On a GPU a world takes at most twice what it reserves on the host.
    runtime.memory_bytes =
        at_once == 1 ? memory : std::min(memory, runtime.device.memory_bytes / 2) / at_once;
    Result<World> world = World::create(script, runtime);
    if (world.ok() || at_once == 1) return world;
  }
}

}  // namespace

Status Sweep::vary(std::string_view assignment) {
  Result<Variation> variation = read_variation(assignment);
  VOLERY_TRY(variation);
  return vary(std::move(*variation));
}

Status Sweep::vary(Variation variation) {
  const std::string& key = variation.key;
  if (key == "seed") return bad_input("--vary cannot change seed; use --seed FIRST and --seeds N");
  if (key == "measure.extra") {
    return bad_input("--vary cannot change measure.extra, which decides the columns; use --set");
  }
  if (key == "world.density" && std::ranges::count(variation.values, Value{0.0}) > 0) {
    return bad_input(
        "--vary gives world.density the value 0, which is no density: it keeps the world's size. "
        "Start above 0");
  }
  if (std::ranges::count(variations, key, &Variation::key) > 0) {
    return bad_input(fmt::format("--vary names {} twice; give all its values in one list", key));
  }
  if (variation.values.size() > kMaxRuns / runs()) return too_many_runs();
  variations.push_back(std::move(variation));
  return {};
}

std::size_t Sweep::combinations() const {
  std::size_t count = 1;
  for (const Variation& variation : variations) count *= variation.values.size();
  return count;
}

std::vector<Setting> Sweep::settings_of(std::size_t combination) const {
  std::vector<Setting> settings;
  std::size_t stride = combinations();
  for (const auto& [key, values] : variations) {
    stride /= values.size();
    settings.push_back({key, values[combination / stride % values.size()], "--vary"});
  }
  return settings;
}

Result<Script> Sweep::script_of(std::size_t combination) const {
  return scene.read(settings_of(combination));
}

Error Sweep::about(std::size_t combination, const Error& error) const {
  std::string values;
  for (const Setting& setting : settings_of(combination)) {
    values += fmt::format("{}{}={}", values.empty() ? "with " : ", ", excerpt(setting.key),
                          excerpt(label_of(setting.value)));
  }
  return {error.fault, error_at(values, error.message).message};
}

Result<SweepPlan> plan_sweep(const Sweep& sweep, Runtime runtime) {
  for (const Variation& variation : sweep.variations) VOLERY_TRY(refuse_repeats(variation));
  SweepPlan plan;
  NoteFilter notes;
  plan.max_concurrent = kMaxThreads;
  plan.fingerprint =
      checksum(0, fmt::format("{} {} {} {} {}", VOLERY_RELEASE, kArithmetic, sweep.seeds,
                              sweep.sampling.discard, sweep.sampling.every));
  for (std::size_t combination = 0; combination < sweep.combinations(); ++combination) {
    const Result<Script> script = sweep.script_of(combination);
    if (!script.ok()) return sweep.about(combination, script.error());
    VOLERY_TRY(check_script(sweep, *script));
    Result<World> world = create_within_share(*script, runtime, plan.max_concurrent);
    if (!world.ok()) return sweep.about(combination, world.error());
    const Status rehearsed = world->rehearse(script->scene.steps);
    if (!rehearsed.ok()) return sweep.about(combination, rehearsed.error());
    for (const std::string& note : notes.new_texts(world->notes()))
      plan.notes.push_back(sweep.about(combination, bad_input(note)).message);
    plan.work.push_back(static_cast<double>(world->bird_count() + 1) *
                        static_cast<double>(script->scene.steps));
    plan.fingerprint = checksum(plan.fingerprint, write_script(*script));
    if (combination > 0) continue;
    plan.first_seed = script->scene.seed;
    for (const Measure& measure : measure_world(*world, {})) plan.measures.push_back(measure.name);
  }
  return plan;
}

}  // namespace volery::core
