// Who turns first: the delay at which two animals' directions agree best, after Nagy et al. (2010).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/stop.hpp"
#include "maps/motion.hpp"

namespace volery::core {

inline constexpr std::size_t kMostLeaderPairs = 500'000;  // those of 1,000 animals
inline constexpr double kMostLeaderProducts = 1e12;       // pairs × shared frames × delays

struct LeaderOptions {
  std::optional<double> max_delay{};   // in the motion's unit of time
  std::optional<double> rest_speed{};  // an animal that is no faster has no heading
  ParallelFor parallel{};              // never changes a result
  StopFlag stop = nullptr;             // once it is set, the work fails soon
};

struct LeaderPair {
  std::uint32_t leader = 0, follower = 0;  // ids
  double delay = 0;        // the follower turns so much later; NaN if the correlation has no peak
  double correlation = 0;  // the highest, from -1 to 1; NaN if the two share too few frames
};

struct Leaders {
  std::vector<LeaderPair> pairs{};  // each once, by the lower id and then the higher
  double max_delay = 0;
  std::vector<std::string> notes{};
};

// Pairs whose tracks do not overlap in time are left out.
Result<Leaders> find_leaders(const Motion& motion, const LeaderOptions& options = {});
// For each motion in turn.
Result<std::vector<Leaders>> find_all_leaders(std::span<const Motion> motions,
                                              const LeaderOptions& options,
                                              const NoteSink& on_note);

}  // namespace volery::core
