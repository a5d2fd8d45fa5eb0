// Numbers that describe motion, whatever has made it.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "fit/paths.hpp"

namespace volery::core {

inline constexpr std::array<std::string_view, 13> kTraitNames{
    "jitter",       "quick_speeding",    "quick_turning",    "slow_speeding",  "slow_turning",
    "mean_speed",   "speed_spread",      "nearest_distance", "nearest_spread", "pair_distance",
    "polarization", "nearest_alignment", "center_distance"};

// The mean of all positions.
Vector3d center_of(const Paths& paths);

// In the order of their names; docs/files.md defines them. One that is undefined is 0. Velocities
// and quick accelerations are taken over `lag` frames, and `center` is that of the real paths.
std::vector<double> traits_of(const Paths& paths, std::size_t lag, const Vector3d& center);

}  // namespace volery::core
