#include "space/kd_order.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "space/box_tree.hpp"

namespace volery::core {
namespace {

constexpr std::size_t kMaxSlabs = 8;
constexpr std::size_t kMaxBuckets = 1024;
constexpr std::size_t kRankedWhole = 32;  // up to here, ranking every item beats buckets
constexpr std::size_t kWorthThreads = 4096;

// A run of items in one of the two arrays, and the same run in the other.
struct Run {
  KdItem* items;
  KdItem* spare;
  std::size_t count;
  bool in_scratch;

  Run moved_part(std::size_t begin, std::size_t length) const {
    return {spare + begin, items + begin, std::min(length, count - begin), !in_scratch};
  }
};

struct Cut {
  int axis;
  float low, extent;
  std::size_t slab;  // items in each slab but the last
};

// Cuts across the widest axis, into slabs that the next cuts can make into near cubes.
Cut choose_cut(const Run& run, std::size_t grain) {
  Box box;
  for (std::size_t i = 0; i < run.count; ++i) {
    box.enclose({run.items[i].position, run.items[i].position});
  }
  Point extent{};
  for (int axis = 0; axis < 3; ++axis) extent[axis] = box.high[axis] - box.low[axis];
  const int widest = static_cast<int>(std::ranges::max_element(extent) - extent.begin());
  Cut cut{widest, box.low[widest], extent[widest], std::bit_ceil(run.count) / 2};

  // Halves the widest side of an imagined cell down to the grain, and counts this axis's share.
  extent[widest] /= 2;
  std::size_t slabs = 2;
  for (std::size_t cell = cut.slab; cell > grain && slabs < kMaxSlabs; cell /= 2) {
    float& side = *std::ranges::max_element(extent);
    side /= 2;
    if (&side != &extent[widest]) continue;
    slabs *= 2;
    cut.slab /= 2;
  }
  return cut;
}

void move_by_rank(const Run& run, int axis) {
  std::array<float, kRankedWhole> keys{};
  std::array<std::uint8_t, kRankedWhole> equals_placed{};
  for (std::size_t i = 0; i < run.count; ++i) keys[i] = run.items[i].position[axis];
  for (std::size_t i = 0; i < run.count; ++i) {
    std::uint32_t rank = 0;
    for (std::size_t j = 0; j < run.count; ++j) rank += keys[j] < keys[i] ? 1 : 0;
    run.spare[rank + equals_placed[rank]++] = run.items[i];
  }
}

// A counting sort comes close; only the buckets that a slab ends in need more.
void move_by_buckets(const Run& run, const Cut& cut) {
  const std::size_t buckets = std::min(run.count, kMaxBuckets);
  const float scale = (static_cast<float>(buckets) - 0.5F) / std::max(cut.extent, 1e-30F);
  const auto bucket_of = [&](const KdItem& item) {
    return static_cast<std::int32_t>((item.position[cut.axis] - cut.low) * scale);
  };
  std::array<std::uint32_t, kMaxBuckets + 1> ends;
  std::fill_n(ends.begin(), buckets + 1, 0);
  for (std::size_t i = 0; i < run.count; ++i) ++ends[bucket_of(run.items[i]) + 1];
  for (std::size_t bucket = 1; bucket < buckets; ++bucket) ends[bucket] += ends[bucket - 1];
  for (std::size_t i = 0; i < run.count; ++i) {
    run.spare[ends[bucket_of(run.items[i])]++] = run.items[i];
  }
  for (std::size_t split = cut.slab; split < run.count; split += cut.slab) {
    const std::int32_t bucket = bucket_of(run.spare[split]);
    const std::size_t begin =
        std::max<std::size_t>(bucket > 0 ? ends[bucket - 1] : 0, split - cut.slab);
    // A few items on the wrong side cost less than finding them.
    if (ends[bucket] - begin <= 2 + cut.slab / 32) continue;
    std::nth_element(run.spare + begin, run.spare + split, run.spare + ends[bucket],
                     [&](const KdItem& a, const KdItem& b) {
                       return a.position[cut.axis] < b.position[cut.axis];
                     });
  }
}

void order(const Run& run, std::size_t grain, const ParallelFor& parallel) {
  if (run.count <= grain) {
    if (run.in_scratch) std::copy_n(run.items, run.count, run.spare);
    return;
  }
  const Cut cut = choose_cut(run, grain);
  if (run.count <= kRankedWhole) {
    move_by_rank(run, cut.axis);
  } else {
    move_by_buckets(run, cut);
  }
  const ParallelFor serial;
  (run.count < kWorthThreads ? serial : parallel)(
      (run.count + cut.slab - 1) / cut.slab,
      [&](std::size_t slab) { order(run.moved_part(slab * cut.slab, cut.slab), grain, serial); });
}

}  // namespace

void order_as_kd_tree(std::span<KdItem> items, std::span<KdItem> scratch, std::size_t grain,
                      const ParallelFor& parallel) {
  order({items.data(), scratch.data(), items.size(), false}, grain, parallel);
}

}  // namespace volery::core
