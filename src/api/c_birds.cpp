// The C interface: each bird's matrix, pose, neighbors and memories.
#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "api/entry.hpp"
#include "base/words.hpp"
#include "pose/pose.hpp"
#include "scene/rules.hpp"
#include "scene/sections.hpp"
#include "world/id_order.hpp"

using namespace volery::core;

namespace {

constexpr const char* kStateNames[] = {"flying", "perched", "attacking", "resting"};
constexpr std::size_t kMatrixNumbers = 16;

// The birds that a host draws in one call: all, or those of one species.
struct Drawn {
  std::span<const Species> species;
  std::span<const Flock> flocks;
  std::size_t count = 0;
};

Result<Drawn> find_drawn(std::string_view function, const World& world, const char* name,
                         double lag) {
  constexpr double kLongestLag = 1e9;  // keeps every position finite
  if (!(std::abs(lag) <= kLongestLag))
    return bad_input(std::string(function) + ": the lag must be finite, and at most 1e9 in size");
  const Scene& scene = world.scene();
  if (name == nullptr) return Drawn{scene.species, world.flocks(), world.bird_count()};
  const auto species = std::ranges::find(scene.species, std::string_view(name), &Species::name);
  if (species == scene.species.end())
    return bad_input(missing_section(scene, {Table::species, name}));
  const auto flock = world.flocks().subspan(species - scene.species.begin(), 1);
  return Drawn{{&*species, 1}, flock, flock[0].birds.size()};
}

// What the poses of the drawn birds follow from, at so many seconds of flight.
struct Posing {
  Posing(const Scene& scene, const Drawn& drawn, double seconds)
      : wing_seconds(wing_seconds_at(scene, seconds)) {
    for (const Flock& flock : drawn.flocks) banks.push_back(bank_column(scene, flock.birds));
    for (const Species& species : drawn.species) gaits.push_back(gait_of(scene, species));
  }

  float roll(std::size_t species, const Birds& birds, std::size_t slot) const {
    return roll_of(gaits[species], wing_seconds, static_cast<std::uint32_t>(birds.ids()[slot]),
                   banks[species] != nullptr ? banks[species][slot] : 0, perch_phase(birds, slot));
  }

  double wing_seconds;
  std::vector<const float*> banks;
  std::vector<Gait> gaits;
};

void write_matrix(const Point& position, const Orientation& axes, bool y_up, float* matrix) {
  const Point left = axes.right * -1;
  const Point with_z_up[] = {axes.forward, left, axes.up, position};
  const Point with_y_up[] = {left, axes.up, axes.forward, position};
  for (std::size_t column = 0; column < 4; ++column) {
    const Point& own = y_up ? with_y_up[column] : with_z_up[column];
    std::ranges::copy(y_up ? Point{own[0], own[2], -own[1]} : own, matrix + 4 * column);
    matrix[4 * column + 3] = column == 3 ? 1 : 0;
  }
}

void write_matrices(const World& world, const Drawn& drawn, float lag, bool y_up, float* matrix) {
  const Posing posing(world.scene(), drawn, world.seconds() - lag);
  for_each_by_id(drawn.flocks, [&](std::size_t species, std::size_t slot) {
    const Birds& birds = drawn.flocks[species].birds;
    const Point velocity = birds.point(birds.layout().velocity(), slot);
    const float bank = posing.roll(species, birds, slot);
    write_matrix(birds.point(Layout::position(), slot) - velocity * lag,
                 orientation_of(facing_of(world.perches(), birds, slot),
                                bank_with_z_up(bank, birds.layout().dimensions), false),
                 y_up, matrix);
    matrix += kMatrixNumbers;
  });
}

volery_state state_of(const Birds& birds, std::size_t slot) {
  if (sits(perch_phase(birds, slot))) return VOLERY_STATE_PERCHED;
  const float clock = birds.layout().hunts ? birds.column(birds.layout().hunt_clock())[slot] : 0;
  if (clock == 0) return VOLERY_STATE_FLYING;
  return clock > 0 ? VOLERY_STATE_ATTACKING : VOLERY_STATE_RESTING;
}

void write_poses(const Scene& scene, const Drawn& drawn, double seconds, volery_pose* pose) {
  const Posing posing(scene, drawn, seconds);
  for_each_by_id(drawn.flocks, [&](std::size_t species, std::size_t slot) {
    const Birds& birds = drawn.flocks[species].birds;
    const auto id = static_cast<std::uint32_t>(birds.ids()[slot]);
    const PerchPhase perching = perch_phase(birds, slot);
    const float bank = posing.roll(species, birds, slot);
    const WingBeat beat =
        wing_beat_of(posing.gaits[species], posing.wing_seconds, id,
                     birds.point(birds.layout().velocity(), slot), bank, perching);
    *pose++ = {id, state_of(birds, slot), beat.phase, beat.flapping,
               bank_with_z_up(bank, birds.layout().dimensions)};
  });
}

Error unknown_memory(const Scene& scene, std::string_view name) {
  const std::vector<std::string> known = memory_names(scene);
  const std::vector<std::string_view> names(known.begin(), known.end());
  return bad_input("no rule has the memory \"" + excerpt(name) + "\"." + did_you_mean(name, names));
}

// Returns the numbers of each bird. Where species differ in that, the first that has it decides.
Result<std::size_t> read_memory(const World& world, std::string_view name, Buffer<float>& values) {
  std::vector<const RuleMemory*> memories;
  int numbers = 0;
  for (const Species& species : world.scene().species) {
    const RuleMemory* const memory =
        species.compiled_rule ? species.compiled_rule->find_memory(name) : nullptr;
    if (memory != nullptr && numbers == 0) numbers = memory->numbers;
    memories.push_back(memory != nullptr && memory->numbers == numbers ? memory : nullptr);
  }
  if (numbers == 0) return unknown_memory(world.scene(), name);
  if (!values.reserve(world.bird_count() * numbers))
    return failure("out of memory for the memories");
  float* value = values.data();
  const std::span<const Flock> flocks = world.flocks();
  for_each_by_id(flocks, [&](std::size_t species, std::size_t slot) {
    const Birds& birds = flocks[species].birds;
    for (int axis = 0; axis < numbers; ++axis) {
      *value++ =
          memories[species] != nullptr
              ? birds.column(birds.layout().rule_memory() + memories[species]->first + axis)[slot]
              : std::numeric_limits<float>::quiet_NaN();
    }
  });
  return static_cast<std::size_t>(numbers);
}

}  // namespace

volery_status volery_transforms(volery_world* world, const char* species, double lag, uint32_t up,
                                size_t* count, const float** matrices) {
  const std::string_view function = __func__;
  return enter(function, world, {{"count", count}, {"matrices", matrices}},
               [&](HostedWorld& hosted) -> Status {
                 if (up > VOLERY_Y_UP)
                   return bad_input("volery_transforms: up must be VOLERY_Z_UP or VOLERY_Y_UP");
                 const Result<Drawn> drawn = find_drawn(function, hosted.world(), species, lag);
                 VOLERY_TRY(drawn);
                 if (!hosted.matrices.reserve(drawn->count * kMatrixNumbers))
                   return failure("out of memory for the transforms");
                 write_matrices(hosted.world(), *drawn, static_cast<float>(lag), up == VOLERY_Y_UP,
                                hosted.matrices.data());
                 *count = drawn->count;
                 *matrices = hosted.matrices.data();
                 return {};
               });
}

const char* volery_state_name(uint32_t state) {
  return state < std::size(kStateNames) ? kStateNames[state] : nullptr;
}

volery_status volery_poses(volery_world* world, const char* species, double lag, size_t* count,
                           const volery_pose** poses) {
  const std::string_view function = __func__;
  return enter(function, world, {{"count", count}, {"poses", poses}},
               [&](HostedWorld& hosted) -> Status {
                 const Result<Drawn> drawn = find_drawn(function, hosted.world(), species, lag);
                 VOLERY_TRY(drawn);
                 if (!hosted.poses.reserve(drawn->count))
                   return failure("out of memory for the poses");
                 write_poses(hosted.world().scene(), *drawn, hosted.world().seconds() - lag,
                             hosted.poses.data());
                 *count = drawn->count;
                 *poses = hosted.poses.data();
                 return {};
               });
}

volery_status volery_neighbors(volery_world* world, const uint32_t** starts, const uint32_t** ids) {
  return enter(__func__, world, {{"starts", starts}, {"ids", ids}},
               [&](HostedWorld& hosted) -> Status {
                 VOLERY_TRY(hosted.list_neighbors());
                 *starts = hosted.neighbors.starts.data();
                 *ids = hosted.neighbors.ids.data();
                 return {};
               });
}

volery_status volery_memory(volery_world* world, const char* name, size_t* columns,
                            const float** values) {
  return enter(__func__, world, {{"name", name}, {"columns", columns}, {"values", values}},
               [&](HostedWorld& hosted) -> Status {
                 const Result<std::size_t> numbers =
                     read_memory(hosted.world(), name, hosted.memories);
                 VOLERY_TRY(numbers);
                 *columns = *numbers;
                 *values = hosted.memories.data();
                 return {};
               });
}
