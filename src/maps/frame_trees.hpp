// Searching each frame of a motion for neighbors, on all threads.
#pragma once

#include <atomic>
#include <optional>

#include "maps/maps.hpp"
#include "measure/spacing.hpp"

namespace volery::core {

// Frames are summed in so many parts on any number of threads, so that the sums are the same.
inline constexpr std::size_t kFrameParts = 32;

// Calls visit(part, frame, tree) for each frame that has animals.
template <class Visit>
Status visit_frames(const Motion& motion, const MapOptions& options, Visit visit) {
  std::atomic<bool> has_memory = true;
  options.parallel(kFrameParts, [&](std::size_t part) {
    BirdList birds;
    birds.dimensions = motion.dimensions;
    const std::size_t count = motion.frames.size();
    for (std::size_t frame = part; frame < count && !is_set(options.stop); frame += kFrameParts) {
      birds.positions.clear();
      for (const Motion::Sample& sample : motion.samples_in(frame)) {
        birds.positions.insert(birds.positions.end(), sample.position.begin(),
                               sample.position.begin() + motion.dimensions);
      }
      if (birds.positions.empty()) continue;
      const std::optional<BirdTree> tree = BirdTree::of(birds, motion.wrap_size);
      if (tree) visit(part, frame, *tree);
      if (!tree) has_memory = false;
    }
  });
  if (is_set(options.stop)) return failure("interrupted");
  if (!has_memory) return failure("there is not enough memory for the maps");
  return {};
}

}  // namespace volery::core
