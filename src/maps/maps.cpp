#include "maps/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "maps/distributions.hpp"
#include "maps/focal_view.hpp"
#include "maps/frame_trees.hpp"
#include "maps/map_cells.hpp"
#include "measure/spacing.hpp"

namespace volery::core {
namespace {

Result<std::vector<float>> nearest_distances_in(const Motion& motion, const MapOptions& options) {
  std::vector<float> all(motion.samples.size());
  VOLERY_TRY(
      visit_frames(motion, options, [&](std::size_t, std::size_t frame, const BirdTree& tree) {
        std::size_t at = motion.frames[frame].first;
        for (const double distance : nearest_distances(tree, options.stop)) {
          all[at++] = static_cast<float>(distance);
        }
      }));
  std::erase_if(all, [](float distance) { return std::isinf(distance); });
  return all;
}

std::vector<float> turning_rates_in(const Motion& motion, double rest_speed) {
  std::vector<float> all;
  for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
    for (const Motion::Sample& sample : motion.samples_in(frame)) {
      const Vector3d before = vector_of(sample.before), after = vector_of(sample.after);
      if (!(length(before) > rest_speed && length(after) > rest_speed)) continue;
      const double cosine = dot(before, after) / (length(before) * length(after));
      const double degrees = std::acos(std::clamp(cosine, -1.0, 1.0)) * 180 / std::numbers::pi;
      all.push_back(static_cast<float>(degrees / interval_around(motion, frame)));
    }
  }
  return all;
}

// Beyond it, the corners of a map would meet around the world.
double widest_reach(std::span<const Motion> motions) {
  double widest = std::numeric_limits<double>::infinity();
  for (const Motion& motion : motions) {
    for (int axis = 0; motion.wrap_size && axis < motion.dimensions; ++axis) {
      const double period = (*motion.wrap_size)[axis];
      if (period > 0) widest = std::min(widest, period / 2 / map_diagonal(motion.dimensions));
    }
  }
  return widest;
}

Result<double> choose_reach(std::span<const Motion> motions, std::vector<float> nearest,
                            const MapOptions& options) {
  const double widest = widest_reach(motions);
  if (options.reach > widest) {
    return bad_input(fmt::format("--reach is {:g}, but a map in this wrapped world can reach {:g}",
                                 *options.reach, widest));
  }
  if (options.reach) return *options.reach;
  std::erase(nearest, 0.0F);
  const double spacing = quantile(std::move(nearest), 0.5);
  const double spacings = motions.front().dimensions == 3 ? 3 : 4;
  return std::min(spacing > 0 ? rounded_up(spacings * spacing) : 1, widest);
}

// Of a focal animal and a neighbor that the search meets, from a few hundred focal animals at most.
double estimate_pairs(const Motion& motion, double reach) {
  const double radius = reach * map_diagonal(motion.dimensions);
  const std::size_t count = motion.samples.size();
  const std::size_t probes = std::min<std::size_t>(count, 200);
  double pairs = 0;
  for (std::size_t probe = 0; probe < probes; ++probe) {
    const std::size_t index = probe * count / probes;
    const auto next = std::ranges::upper_bound(motion.frames, index, {}, &Motion::Frame::first);
    for (const Motion::Sample& other : motion.samples_in(next - motion.frames.begin() - 1)) {
      const Vector3d offset = motion.offset(motion.samples[index].position, other.position);
      if (dot(offset, offset) <= radius * radius) ++pairs;
    }
    --pairs;
  }
  return pairs * static_cast<double>(count) / std::max(static_cast<double>(probes), 1.0);
}

// As fine as leaves most cells well filled. It is even, so that no cell is both left and right.
std::size_t usual_side(double pairs, int dimensions) {
  const double on_map = pairs * (dimensions == 3 ? 0.2 : 0.7);
  return 2 * static_cast<std::size_t>(std::clamp(std::cbrt(on_map) / 2.5, 4.0, 20.0));
}

std::optional<std::string> why_blank(const Maps& maps) {
  if (std::ranges::any_of(maps.cells, [](const MapCell& c) { return !std::isnan(c.turning); })) {
    return std::nullopt;
  }
  if (maps.nearest_distance.total == 0) return "no frame has two animals";
  if (std::isnan(maps.cells.front().density))
    return "no animal moves through three frames in a row";
  return fmt::format("no cell has {} samples; --reach, --cells and --min-samples change that",
                     maps.min_samples);
}

Status check_maps(std::span<const Motion> motions, const MapOptions& options) {
  if (motions.empty()) return bad_input("there are no tracks to map");
  if ((options.reach && !(*options.reach > 0 && std::isfinite(*options.reach))) ||
      (options.rest_speed && !(*options.rest_speed >= 0))) {
    return bad_input("--reach must be above 0, and --rest-speed at least 0");
  }
  if (options.cells && (*options.cells < 2 || *options.cells > kMostMapCells)) {
    return bad_input(
        fmt::format("--cells is {}; it must be from 2 to {}", *options.cells, kMostMapCells));
  }
  const Motion& first = motions.front();
  for (const Motion& other : motions) {
    if (other.dimensions == first.dimensions && other.is_timed == first.is_timed) continue;
    return bad_input(fmt::format(
        "{} and {} cannot share maps, since only one of them {}", first.name, other.name,
        other.dimensions == first.dimensions ? "has times; --fps gives both a rate" : "is in 3D"));
  }
  return {};
}

}  // namespace

Result<std::vector<Maps>> find_maps(std::span<const Motion> motions, const MapOptions& options) {
  VOLERY_TRY(check_maps(motions, options));
  const Motion& first = motions.front();
  const double rest_speed = options.rest_speed.value_or(usual_rest_speed(first));
  std::vector<std::vector<float>> speeds, turning_rates, distances;
  for (const Motion& motion : motions) {
    Result<std::vector<float>> nearest = nearest_distances_in(motion, options);
    VOLERY_TRY(nearest);
    distances.push_back(std::move(*nearest));
    speeds.push_back(speeds_in(motion));
    turning_rates.push_back(turning_rates_in(motion, rest_speed));
  }
  const Result<double> reach = choose_reach(motions, distances.front(), options);
  VOLERY_TRY(reach);
  for (const Motion& motion : motions) {
    const double pairs = estimate_pairs(motion, *reach);
    if (pairs <= kMostMapPairs) continue;
    return bad_input(
        fmt::format("{}: maps that reach {:g} would take about {:.1e} pairs of animals, past the "
                    "limit of {:.0e}; give a smaller --reach, or fewer frames",
                    motion.name, *reach, pairs, kMostMapPairs));
  }
  const std::size_t side =
      options.cells.value_or(usual_side(estimate_pairs(first, *reach), first.dimensions));
  const std::array shown{distributions_of(speeds), distributions_of(turning_rates),
                         distributions_of(distances)};
  std::vector<Maps> all;
  for (std::size_t index = 0; index < motions.size(); ++index) {
    Maps maps{motions[index].name,
              first.dimensions,
              first.is_timed,
              shown[0][index],
              shown[1][index],
              shown[2][index],
              *reach,
              rest_speed,
              std::max<std::size_t>(options.min_samples, 1),
              side,
              options.is_mirrored};
    VOLERY_TRY(fill_cells(motions[index], options, maps));
    if (const std::optional<std::string> cause = why_blank(maps)) {
      maps.notes.push_back(fmt::format("{}: the maps are blank, since {}", maps.name, *cause));
    }
    all.push_back(std::move(maps));
  }
  return all;
}

}  // namespace volery::core
