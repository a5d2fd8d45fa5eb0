#include "pose/instances.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "pose/leaning.hpp"
#include "world/id_order.hpp"

namespace volery::core {
namespace {

// One column of the matrices of four birds, from the world's x, y and z of each.
void write_columns(const float* x, const float* y, const float* z, float last, float* column) {
  FourFloats rows[3];
  std::memcpy(&rows[0], x, sizeof(FourFloats));
  std::memcpy(&rows[1], z, sizeof(FourFloats));
  std::memcpy(&rows[2], y, sizeof(FourFloats));
  rows[2] = -rows[2];
  for (std::size_t bird = 0; bird < 4; ++bird) {
    const FourFloats numbers{rows[0][bird], rows[1][bird], rows[2][bird], last};
    std::memcpy(column + 16 * bird, &numbers, sizeof numbers);
  }
}

}  // namespace

// What the birds of a species share in one update.
struct Instances::Moment {
  const World& world;
  const Birds& birds;
  const float* banks;  // null: they lean
  Gait gait;
  double wing_seconds;
  WingBeats beats;
  Leaning leaning;
  bool has_moved;
  float lag;
  float earlier;  // from 0 at the attitude `now` to 1 at the one `before`
};

// A block's birds, as the world has them.
struct Instances::Flying {
  PointBatch positions, velocities, facing;
  float banks[kBatchLanes], rolls[kBatchLanes];
  std::uint32_t ids[kBatchLanes];
  PerchPhase perching[kBatchLanes];
};

// Returns false if birds have come or gone.
bool Instances::find_slots(const Birds& birds, Group& group) {
  if (birds.size() != group.count) return false;
  const std::span ids(birds.ids(), birds.size());
  const std::span rank_of_id = group.rank_of_id;
  for (std::uint32_t slot = 0; slot < ids.size(); ++slot) {
    const auto id = static_cast<std::uint32_t>(ids[slot]);
    const std::uint32_t rank = rank_of_id[id & (rank_of_id.size() - 1)];
    if (group.ids[rank] != id) return false;
    group.slots[rank] = slot;
  }
  return true;
}

// Birds that were there before keep what is remembered of them.
void Instances::rank_anew(const World& world, const Birds& birds, std::size_t species,
                          Group& group) {
  const float* const banks = bank_column(world.scene(), birds);
  const Group old = std::exchange(group, {});
  group.count = birds.size();
  group.blocks.resize((group.count + kBatchLanes - 1) / kBatchLanes);
  group.slots = id_order(world.flocks().subspan(species, 1));
  group.slots.resize(group.blocks.size() * kBatchLanes);
  group.ids.resize(group.slots.size());
  group.rank_of_id.resize(std::bit_ceil(2 * group.count));
  std::size_t old_rank = 0;
  for (std::uint32_t rank = 0; rank < group.count; ++rank) {
    const std::uint32_t slot = group.slots[rank];
    const auto id = group.ids[rank] = static_cast<std::uint32_t>(birds.ids()[slot]);
    group.rank_of_id[id & (group.rank_of_id.size() - 1)] = rank;
    Block& block = group.blocks[rank / kBatchLanes];
    const std::size_t lane = rank % kBatchLanes;
    while (old_rank < old.count && old.ids[old_rank] < id) ++old_rank;
    if (old_rank < old.count && old.ids[old_rank] == id) {
      const Block& from = old.blocks[old_rank / kBatchLanes];
      const std::size_t old_lane = old_rank % kBatchLanes;
      for (const auto attitudes : {&Block::now, &Block::before}) {
        (block.*attitudes).headings.put(lane, (from.*attitudes).headings.at(old_lane));
        (block.*attitudes).banks[lane] = (from.*attitudes).banks[old_lane];
      }
      block.past_x[lane] = from.past_x[old_lane];
      block.past_y[lane] = from.past_y[old_lane];
      continue;
    }
    const Point heading = unit_or(facing_of(world.perches(), birds, slot), {1, 0, 0});
    for (Attitudes* const attitudes : {&block.now, &block.before}) {
      attitudes->headings.put(lane, heading);
      attitudes->banks[lane] = banks != nullptr ? banks[slot] : 0;
    }
    block.past_x[lane] = heading[0];
    block.past_y[lane] = heading[1];
  }
}

void Instances::read(const Moment& moment, const std::uint32_t* slots, Flying& birds) {
  const Layout& layout = moment.birds.layout();
  const auto gather = [&](const float* column, float* numbers) {
    for (std::size_t lane = 0; lane < kBatchLanes; ++lane) numbers[lane] = column[slots[lane]];
  };
  const auto gather_vectors = [&](int first, PointBatch& vectors) {
    gather(moment.birds.column(first), vectors.x);
    gather(moment.birds.column(first + 1), vectors.y);
    if (layout.dimensions == 3) gather(moment.birds.column(first + 2), vectors.z);
  };
  gather_vectors(Layout::position(), birds.positions);
  gather_vectors(layout.velocity(), birds.velocities);
  if (moment.banks != nullptr) gather(moment.banks, birds.banks);
  for (std::size_t lane = 0; layout.perches && lane < kBatchLanes; ++lane) {
    birds.perching[lane] = perch_phase(moment.birds, slots[lane]);
    birds.facing.put(lane, facing_of(moment.world.perches(), moment.birds, slots[lane]));
  }
}

void Instances::turn(const Moment& moment, const Flying& birds, Block& block) {
  if (moment.has_moved) block.before = block.now;
  Attitudes& now = block.now;
  const PointBatch& facing = moment.birds.layout().perches ? birds.facing : birds.velocities;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane)
    now.headings.put(lane, unit_or(facing.at(lane), now.headings.at(lane)));
  if (moment.banks != nullptr) std::ranges::copy(birds.banks, now.banks);
  if (moment.banks != nullptr || !moment.has_moved) return;
  const Leaning leaning = moment.leaning;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    now.banks[lane] = leaning.follow(now.headings.at(lane), block.past_x[lane], block.past_y[lane],
                                     now.banks[lane]);
  }
}

[[gnu::flatten]] void Instances::roll(const Moment& moment, const Block& block, Flying& birds) {
  const Gait gait = moment.gait;
  const float earlier = moment.earlier;
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const float now = block.now.banks[lane];
    birds.rolls[lane] =
        roll_of(gait, moment.wing_seconds, birds.ids[lane],
                now + (block.before.banks[lane] - now) * earlier, birds.perching[lane]);
  }
}

void Instances::write_beats(const Moment& moment, const Flying& birds) {
  const WingBeats& beats = moment.beats;
  beats.in_flight(birds.ids, birds.velocities, birds.rolls, &phases_[count_], &flapping_[count_]);
  std::ranges::copy(birds.ids, &ids_[count_]);
  for (std::size_t lane = 0; moment.birds.layout().perches && lane < kBatchLanes; ++lane) {
    const WingBeat beat = beats.of(birds.ids[lane], birds.velocities.at(lane), birds.rolls[lane],
                                   birds.perching[lane]);
    phases_[count_ + lane] = beat.phase;
    flapping_[count_ + lane] = beat.flapping;
  }
}

[[gnu::flatten]] void Instances::write_matrices(const Moment& moment, const Flying& birds,
                                                const Block& block) {
  const float earlier = moment.earlier;
  const float mirror = bank_with_z_up(1, moment.birds.layout().dimensions);
  PointBatch columns[4];
  for (std::size_t lane = 0; lane < kBatchLanes; ++lane) {
    const Point now = block.now.headings.at(lane);
    const Orientation axes = orientation_of(now + (block.before.headings.at(lane) - now) * earlier,
                                            birds.rolls[lane] * mirror, false);
    columns[0].put(lane, axes.right * -1);
    columns[1].put(lane, axes.up);
    columns[2].put(lane, axes.forward);
    columns[3].put(lane, birds.positions.at(lane) - birds.velocities.at(lane) * moment.lag);
  }
  float* const matrices = &matrices_[16 * count_];
  for (std::size_t lane = 0; lane < kBatchLanes; lane += 4) {
    for (std::size_t index = 0; index < 4; ++index) {
      const PointBatch& column = columns[index];
      write_columns(&column.x[lane], &column.y[lane], &column.z[lane], index == 3 ? 1 : 0,
                    matrices + 16 * lane + 4 * index);
    }
  }
}

bool Instances::update(const World& world, std::size_t first, std::size_t species, float lag) {
  const Scene& scene = world.scene();
  std::size_t room = kBatchLanes;
  for (const Flock& flock : world.flocks().subspan(first, species)) room += flock.birds.size();
  if (!matrices_.reserve(16 * room) || !phases_.reserve(room) || !flapping_.reserve(room) ||
      !ids_.reserve(room))
    return false;
  const double passed = world.seconds() - std::exchange(seconds_, world.seconds());
  if (passed < 0) groups_.clear();
  if (passed != 0) passed_ = passed;
  groups_.resize(species);
  const double wing_seconds = wing_seconds_at(scene, seconds_ - lag);

  count_ = 0;
  for (std::size_t index = first; index < first + species; ++index) {
    const Birds& birds = world.flocks()[index].birds;
    Group& group = groups_[index - first];
    if (!find_slots(birds, group)) rank_anew(world, birds, index, group);
    const Gait gait = gait_of(scene, scene.species[index]);
    const Moment moment{world,
                        birds,
                        bank_column(scene, birds),
                        gait,
                        wing_seconds,
                        WingBeats(gait, wing_seconds),
                        Leaning(scene, passed),
                        passed > 0,
                        lag,
                        passed_ > 0 ? std::min(static_cast<float>(lag / passed_), 1.0F) : 0};
    Flying flying{};
    for (std::size_t rank = 0; rank < group.count; rank += kBatchLanes) {
      std::copy_n(&group.ids[rank], kBatchLanes, flying.ids);
      read(moment, &group.slots[rank], flying);
      Block& block = group.blocks[rank / kBatchLanes];
      turn(moment, flying, block);
      roll(moment, block, flying);
      write_beats(moment, flying);
      write_matrices(moment, flying, block);
      count_ += std::min(kBatchLanes, group.count - rank);
    }
  }
  return true;
}

}  // namespace volery::core
