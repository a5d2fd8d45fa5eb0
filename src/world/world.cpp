#include "world/world.hpp"

#include <bit>
#include <string>
#include <utility>

#include "base/float_mode.hpp"
#include "base/freed_memory.hpp"
#include "cpu/cpu_backend.hpp"
#include "math/random.hpp"
#include "scene/formats.hpp"
#include "scene/text.hpp"
#include "space/heeded.hpp"
#include "world/capacity.hpp"
#include "world/change.hpp"
#include "world/events.hpp"
#include "world/id_order.hpp"
#include "world/notes.hpp"
#include "world/rehearsal.hpp"
#include "world/snapshot.hpp"
#include "world/state.hpp"
#include "world/step.hpp"

namespace volery::core {
namespace {

Result<std::unique_ptr<WorldState>> empty_state(Runtime runtime) {
  if (runtime.simd.lanes == 0) runtime.simd = simd_targets().front();
  runtime.parallel.threads = std::max<std::size_t>(runtime.parallel.threads, 1);
  auto state = std::make_unique<WorldState>();
  state->runtime = runtime;
  auto backend = runtime.device.make_backend != nullptr
                     ? runtime.device.make_backend(runtime.stop)
                     : make_cpu_backend(runtime.simd, runtime.parallel, runtime.stop);
  VOLERY_TRY(backend);
  state->backend = std::move(*backend);
  return state;
}

}  // namespace

World::World(std::unique_ptr<WorldState> state) : state_(std::move(state)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<World> World::create(Script script, Runtime runtime) {
  const StandardFloatMode mode;
  Result<std::unique_ptr<WorldState>> made = empty_state(runtime);
  VOLERY_TRY(made);
  std::unique_ptr<WorldState>& state = *made;
  VOLERY_TRY(check_counts_to_come(script, runtime));
  Event start{.birds = std::move(script.birds)};
  VOLERY_TRY(apply_change(*state, std::move(script.scene), start, NoRoom::refuse));
  if (runtime.max_take_bytes > 0) {
    Script begun{state->scene, std::move(start.birds)};
    begun.scene.arithmetic = kArithmetic;
    state->recording.emplace(std::move(begun), runtime.max_take_bytes);
  }
  state->timeline = Timeline(std::move(script.events));
  state->timeline.reschedule(state->scene, state->clock);
  VOLERY_TRY(apply_due_events(*state, true));
  VOLERY_TRY(prepare_first_step(*state));
  return World(std::move(state));
}

Result<World> World::restore(std::span<const std::byte> snapshot, Runtime runtime) {
  const StandardFloatMode mode;
  Result<std::unique_ptr<WorldState>> made = empty_state(runtime);
  VOLERY_TRY(made);
  std::unique_ptr<WorldState>& state = *made;
  VOLERY_TRY(read_snapshot(snapshot, *state));
  VOLERY_TRY(prepare_first_step(*state));
  return World(std::move(state));
}

Status World::roll_back(std::span<const std::byte> snapshot) {
  Result<World> restored = restore(snapshot, runtime());
  VOLERY_TRY(restored);
  std::optional<Recording>& recording = state_->recording;
  if (recording) recording->roll_back(checksum_in(snapshot), steps_taken());
  restored->state_->recording = std::move(recording);
  *this = std::move(*restored);
  return {};
}

Status World::step() {
  const StandardFloatMode mode;
  state_->outcome_count = 0;
  VOLERY_TRY(apply_due_events(*state_, false));
  VOLERY_TRY(take_step(*state_));
  VOLERY_TRY(advance_glides(*state_));
  return apply_due_events(*state_, true);
}

Result<bool> World::step_part(std::size_t birds) {
  const StandardFloatMode mode;
  state_->outcome_count = 0;
  VOLERY_TRY(apply_due_events(*state_, false));
  Result<bool> taken = take_step_part(*state_, birds);
  if (!taken.ok() || !*taken) return taken;
  VOLERY_TRY(advance_glides(*state_));
  VOLERY_TRY(apply_due_events(*state_, true));
  return taken;
}

bool World::is_mid_step() const { return state_->progress.has_value(); }

Status World::check_steps(std::int64_t steps) const {
  if (steps <= kMaxWholeNumber - steps_taken()) return {};
  return bad_input("so many steps would take the flight past the limit of " +
                   std::to_string(kMaxWholeNumber) + " steps");
}

std::span<const Event> World::events_to_come() const { return state_->timeline.to_come(); }

const std::vector<Glide>& World::glides() const { return state_->glides.all(); }

Status World::rehearse(std::int64_t steps) const {
  const StandardFloatMode mode;
  VOLERY_TRY(check_steps(steps));
  return rehearse_timeline(*state_, steps);
}

Status World::apply(Event event) {
  const StandardFloatMode mode;
  event.at_once = false;
  const float old_dt = scene().dt;
  VOLERY_TRY(apply_event(*state_, std::move(event), NoRoom::refuse));
  if (scene().dt != old_dt) state_->timeline.reschedule(scene(), state_->clock);
  return {};
}

Status World::health() const { return state_->backend->health(); }

Status World::fetch_birds() const {
  state_->backend->fetch(state_->flocks);
  return health();
}

std::vector<Note> World::notes() const {
  const StandardFloatMode mode;
  return find_notes(*state_);
}

const Scene& World::scene() const { return state_->scene; }
const Runtime& World::runtime() const { return state_->runtime; }
std::int64_t World::steps_taken() const { return state_->step; }
double World::seconds() const { return state_->seconds(); }
std::size_t World::bird_count() const { return state_->bird_count(); }
std::int64_t World::caught() const { return state_->caught; }
std::uint32_t World::next_id() const { return static_cast<std::uint32_t>(state_->next_id); }

void World::read_birds(BirdList& birds) const {
  const int dimensions = birds.dimensions = state_->arena.dimensions;
  const std::size_t count = bird_count();
  birds.positions.resize(count * dimensions);
  birds.velocities.resize(count * dimensions);
  birds.ids.resize(count);
  birds.species.resize(count);
  birds.species_names.clear();
  for (const Species& species : scene().species) birds.species_names.push_back(species.name);
  std::size_t row = 0;
  for_each_by_id(flocks(), [&](std::size_t species, std::size_t slot) {
    const Birds& from = state_->flocks[species].birds;
    birds.ids[row] = static_cast<std::uint32_t>(from.ids()[slot]);
    birds.species[row] = static_cast<std::uint8_t>(species);
    for (int axis = 0; axis < dimensions; ++axis) {
      birds.positions[row * dimensions + axis] = from.column(axis)[slot];
      birds.velocities[row * dimensions + axis] = from.column(dimensions + axis)[slot];
    }
    ++row;
  });
}

BirdList World::release_birds() && {
  for (Flock& flock : state_->flocks) flock.index = {};
  give_back_freed_memory(bird_count());
  BirdList birds;
  read_birds(birds);
  state_.reset();
  give_back_freed_memory(birds.size());
  return birds;
}

std::uint64_t World::hash() const {
  std::uint64_t hash = combine(0, bird_count());
  for_each_by_id(flocks(), [&](std::size_t species, std::size_t slot) {
    const Birds& birds = state_->flocks[species].birds;
    hash = combine(hash, static_cast<std::uint64_t>(birds.ids()[slot]));
    for (int column = 0; column < birds.layout().memory(); ++column) {
      hash = combine(hash, std::bit_cast<std::uint32_t>(birds.column(column)[slot]));
    }
  });
  return hash;
}

std::uint64_t World::count_heeded(StopFlag stop) {
  const StandardFloatMode mode;
  index_birds(*state_);
  std::uint64_t total = 0;
  for (const Flock& flock : state_->flocks) {
    const std::span slots(flock.company.slots.data(),
                          flock.company.exists() ? flock.birds.size() : 0);
    total += core::count_heeded(state_->runtime.simd, flock.neighbor_index(), flock.traits.sight,
                                slots, stop);
  }
  return total;
}

Status World::list_neighbors(NeighborLists& lists) {
  const StandardFloatMode mode;
  index_birds(*state_, true);
  return core::list_neighbors(state_->flocks, state_->runtime.simd, lists);
}

std::optional<Inspection> World::inspect(std::uint32_t id) {
  const StandardFloatMode mode;
  return inspect_bird(*state_, id);
}

std::span<const Outcome> World::outcomes() const {
  return {state_->outcomes.data(), state_->outcome_count};
}

std::size_t World::max_outcomes() const { return state_->outcomes.capacity(); }

const Perches& World::perches() const { return state_->perches; }

std::span<const Flock> World::flocks() const {
  state_->backend->fetch(state_->flocks);
  return state_->flocks;
}

void World::outline_obstacles(float lag, std::vector<Outline>& outlines) const {
  state_->solids.outline(lag, outlines);
}

void World::outline_fields(float lag, std::vector<Outline>& outlines) const {
  const DrawTime time{steps_taken(), scene().dt, lag};
  for (const Field& field : scene().fields) {
    if (field.follows.empty()) {
      outline_field(field, state_->arena, time, outlines);
      continue;
    }
    const Birds& birds = flocks()[std::countr_zero(scene().species_bits({field.follows}))].birds;
    if (birds.size() == 0) continue;
    const std::size_t slot = birds.first_slot();
    Field carried = field;
    carried.position = birds.point(Layout::position(), slot);
    const Point velocity = birds.point(birds.layout().velocity(), slot);
    for (int axis = 0; axis < 3; ++axis) carried.position[axis] -= velocity[axis] * lag;
    outline_field(carried, state_->arena, time, outlines);
  }
}

std::vector<std::byte> World::save() const {
  const StandardFloatMode mode;
  state_->backend->fetch(state_->flocks);
  std::vector<std::byte> snapshot = write_snapshot(*state_);
  if (state_->recording) state_->recording->mark(checksum_in(snapshot), steps_taken());
  return snapshot;
}

Result<std::string> World::take() const {
  const StandardFloatMode mode;
  if (!state_->recording) {
    return bad_input(runtime().max_take_bytes == 0
                         ? "there is no take, since max_take_bytes is 0"
                         : "there is no take, since this world began as a snapshot");
  }
  std::string text = state_->recording->text(state_->step, write_events_to_come(*state_),
                                             format_for(state_->timeline.to_come()));
  VOLERY_TRY(check_script_size(text, "the take could not be read again"));
  return text;
}

}  // namespace volery::core
