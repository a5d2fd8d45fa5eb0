#include "world/step.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "cpu/company_index.hpp"
#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"
#include "rules/model.hpp"
#include "space/heeded.hpp"
#include "world/catches.hpp"
#include "world/rules.hpp"

namespace volery::core {
namespace {

void prepare_inputs(WorldState& world) {
  const Scene& scene = world.scene;
  for (std::size_t species = 0; species < world.flocks.size(); ++species) {
    if ((world.fields.followed() >> species & 1) != 0)
      world.leaders[species] = world.backend->find_leader(world.flocks, species);
  }
  world.fields.prepare(scene, world.arena, world.step, world.leaders);
  std::uint64_t sought = 0;
  for (const Flock& flock : world.flocks) sought |= flock.chases | flock.flees;
  for (std::size_t species = 0; species < world.flocks.size(); ++species) {
    const Flock& flock = world.flocks[species];
    StepInputs& step = world.inputs[species];
    step.model = scene.model;
    step.number = world.step;
    step.dt = scene.dt;
    step.noise_key = random_key(scene.seed, Purpose::noise, world.step);
    step.pace_key = random_key(scene.seed, Purpose::pace);
    step.arena = world.arena;
    step.solids = world.solids.view().heeded_by(species);
    step.fields = world.fields.view();
    step.perches =
        world.perches.view(species, random_key(scene.seed, Purpose::perching, world.step));
    step.steered = world.steered;
    step.species_number = species;
    step.species = static_cast<const Behavior&>(scene.species[species]);
    step.traits = flock.traits;
    step.steepest = Pitch::steepest_of(step.species);
    step.rule = rule_inputs(world, scene.species[species]);
    step.chases = flock.chases;
    step.flees = flock.flees;
    step.is_sought = (sought >> species & 1) != 0;
    if (const auto prepare = model_of(scene).prepare) prepare(scene, step);
  }
}

void keep_outcomes(WorldState& world, std::size_t count) {
  std::ranges::copy(world.unseated, world.outcomes.data() + count);
  count += world.unseated.size();
  world.unseated.clear();
  world.outcome_count = count;
  const std::span outcomes(world.outcomes.data(), count);
  if (count == 0) return;
  const double time = world.clock.seconds_at(world.step, world.scene.dt);
  for (Outcome& outcome : outcomes) {
    outcome.step = world.step;
    outcome.time = time;
  }
  sort_by(outcomes, [](const Outcome& outcome) { return std::pair(outcome.id, outcome.kind); });
}

// Only a rule makes a step's input bad.
Error explained(WorldState& world, const Error& error, const StepProgress& from = {},
                const StepProgress& to = {.filled_slots = {}, .species = kMaxSpecies}) {
  return error.fault == Fault::bad_input ? explain_rule_fault(world, from, to) : error;
}

void end_step(WorldState& world, std::size_t outcome_count) {
  keep_outcomes(world, outcome_count);
  world.steered.clear();
  world.solids.advance(world.scene.obstacles);
  ++world.step;
  settle_catches(world);
}

}  // namespace

void index_birds(WorldState& world, bool all_trees) {
  world.progress.reset();
  world.backend->fetch(world.flocks);
  prepare_inputs(world);
  for (const StepInputs& step : world.inputs) {
    Flock& flock = world.flocks[step.species_number];
    IndexRequest request = step.index_request();
    request.needs_tree = request.needs_tree || all_trees;
    flock.index.build(flock.birds, request, world.runtime.simd, world.runtime.parallel);
  }
  for (const StepInputs& step : world.inputs)
    index_company(step, world.flocks, world.runtime.simd, world.runtime.parallel, all_trees);
}

Status prepare_first_step(WorldState& world) {
  prepare_inputs(world);
  return world.backend->prepare(world.inputs, world.flocks);
}

Status take_step(WorldState& world) {
  world.progress.reset();
  prepare_inputs(world);
  const Result<std::size_t> outcomes =
      world.backend->step(world.inputs, world.flocks, world.outcomes.data());
  if (!outcomes.ok()) return explained(world, outcomes.error());
  end_step(world, *outcomes);
  return {};
}

Result<bool> take_step_part(WorldState& world, std::size_t birds) {
  if (!world.progress) prepare_inputs(world);
  StepProgress progress = std::exchange(world.progress, std::nullopt).value_or(StepProgress{});
  const StepProgress before = progress;
  const Status status = world.backend->step_part(world.inputs, world.flocks, world.outcomes.data(),
                                                 std::max<std::size_t>(birds, 1), progress);
  if (!status.ok()) return explained(world, status.error(), before, progress);
  if (progress.is_finished) {
    end_step(world, progress.outcome_count);
  } else {
    world.progress = progress;
  }
  return progress.is_finished;
}

std::optional<Inspection> inspect_bird(WorldState& world, std::uint32_t id) {
  index_birds(world, true);
  for (std::size_t species = 0; species < world.flocks.size(); ++species) {
    Step step{world.inputs[species], world.flocks[species].index, world.flocks};
    const Birds& birds = step.index.birds();
    const std::span ids(birds.ids(), birds.size());
    Probe probe{static_cast<std::size_t>(std::ranges::find(ids, static_cast<std::int32_t>(id)) -
                                         ids.begin())};
    if (probe.slot == ids.size()) continue;

    step.probe = &probe;
    step.next = world.flocks[species].birds.view();  // only a rule writes there
    const auto block = static_cast<std::uint32_t>(probe.slot - probe.slot % kWidestVector);
    fly_slots(world.runtime.simd, step, {block, static_cast<std::uint32_t>(probe.slot + 1)});
    if (step.rule.exists()) world.flocks[species].birds.copy_from(birds);
    Inspection inspection{id,
                          species,
                          birds.point(Layout::position(), probe.slot),
                          birds.point(birds.layout().velocity(), probe.slot),
                          {},
                          probe.urges};
    const std::size_t slot = world.flocks[species].neighbor_slot(probe.slot);
    HeededLists lists;
    list_heeded(world.runtime.simd, step.company(), step.traits.sight, slot, lists);
    inspection.neighbors = std::move(lists[slot % kWidestVector]);
    return inspection;
  }
  return std::nullopt;
}

}  // namespace volery::core
