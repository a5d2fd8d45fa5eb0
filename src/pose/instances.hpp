// What a renderer of instances needs in every frame, with y up. Unlike volery_transforms() it
// remembers the last update, so headings turn smoothly between steps and all birds bank.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "pose/pose.hpp"
#include "world/world.hpp"

namespace volery::core {

class Instances {
 public:
  // For so many species from the first on, as they were `lag` seconds ago. Returns false if memory
  // is short.
  [[nodiscard]] bool update(const World& world, std::size_t first, std::size_t species, float lag);

  // Species by species, each in id order.
  std::size_t count() const { return count_; }
  const float* matrices() const { return matrices_.data(); }
  const float* phases() const { return phases_.data(); }
  const float* flapping() const { return flapping_.data(); }
  const std::uint32_t* ids() const { return ids_.data(); }

 private:
  struct Attitudes {
    PointBatch headings;
    float banks[kBatchLanes];
  };
  // What lasts from one update to the next.
  struct Block {
    Attitudes now, before;
    float past_x[kBatchLanes], past_y[kBatchLanes];  // as Leaning keeps them
  };
  // A species. A bird's rank is its place in id order; the last block is filled up with slot 0.
  struct Group {
    std::size_t count = 0;
    std::vector<Block> blocks;
    std::vector<std::uint32_t> ids, slots;  // by rank
    std::vector<std::uint32_t> rank_of_id;  // by the id's low bits, so only a guess
  };
  struct Moment;
  struct Flying;

  static bool find_slots(const Birds& birds, Group& group);
  static void rank_anew(const World& world, const Birds& birds, std::size_t species, Group& group);
  static void read(const Moment& moment, const std::uint32_t* slots, Flying& birds);
  static void turn(const Moment& moment, const Flying& birds, Block& block);
  static void roll(const Moment& moment, const Block& block, Flying& birds);
  // These write a whole block's worth after the instances so far.
  void write_beats(const Moment& moment, const Flying& birds);
  void write_matrices(const Moment& moment, const Flying& birds, const Block& block);

  std::vector<Group> groups_;
  double seconds_ = 0;  // the world's, at the last update
  double passed_ = 0;   // between the attitudes `before` and `now`
  std::size_t count_ = 0;
  Buffer<float> matrices_, phases_, flapping_;
  Buffer<std::uint32_t> ids_;
};

}  // namespace volery::core
