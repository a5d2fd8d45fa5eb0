#include "fit/fit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/findings.hpp"
#include "fit/jumps.hpp"
#include "fit/search.hpp"
#include "space/arena.hpp"

namespace volery::core {
namespace {

// Animals a little outside the world are put on its edge, but many far outside mean a wrong world.
Status check_inside(const Paths& paths, const Scene& scene) {
  const Arena arena = Arena::of(scene);
  if (arena.edges == Edges::open) return {};
  std::size_t outside = 0;
  for (const Stretch& stretch : paths.stretches) {
    // Paths run on across a wrapped edge, so there only their starts tell.
    const std::size_t count = arena.wraps() ? stretch.animals() : stretch.positions.size();
    for (const Vector3d& place : std::span(stretch.positions).first(count)) {
      for (int axis = 0; axis < arena.dimensions; ++axis) {
        if (std::abs(place[axis] - arena.middle()[axis]) > 0.52 * arena.size[axis])
          outside += arena.wraps() ? stretch.frames : 1;
      }
    }
  }
  if (100 * outside <= paths.count_seen()) return {};
  Vector3d low = kUnseen, high = kUnseen;
  for (const Stretch& stretch : paths.stretches) {
    for (const Vector3d& place : stretch.positions) {
      std::ranges::transform(low, place, low.begin(),
                             [](auto a, auto b) { return std::fmin(a, b); });
      std::ranges::transform(high, place, high.begin(),
                             [](auto a, auto b) { return std::fmax(a, b); });
    }
  }
  const auto text_of = [&](const auto& point) {
    return fmt::format("[{:g}]", fmt::join(point.begin(), point.begin() + arena.dimensions, ", "));
  };
  return bad_input(
      fmt::format("the tracks leave the world: they reach from {} to {}, and it from {} to {}; set "
                  "world.origin and world.size, or world.edges = \"open\"",
                  text_of(low), text_of(high), text_of(arena.origin), text_of(arena.end())));
}

Status check_bends(const Paths& paths) {
  constexpr std::size_t kFewestBends = 30;
  const std::vector<Knots> knots = knots_of(paths, {});
  if (const std::size_t bends = seen_bends(knots).size(); bends < kFewestBends) {
    return bad_input(fmt::format(
        "a fit needs an animal in three frames in a row at least {} times, and the tracks have {}",
        kFewestBends, bends));
  }
  if (mean_bend(knots) > 0) return {};
  return bad_input("the animals never change speed or course, so there is nothing to fit");
}

// Of the scenes in the middle and at the corners of the ranges, those that are valid.
std::vector<Script> sample_scripts(const Candidates& candidates) {
  std::vector<Script> scripts;
  for (const double coordinate : {0.5, 1.0, 0.0}) {
    Result<Script> script = candidates.script_at(Numbers(candidates.size(), coordinate));
    if (script.ok()) scripts.push_back(std::move(*script));
  }
  if (scripts.empty()) scripts.push_back(candidates.given());
  return scripts;
}

Result<bool> depends_on_seed(const Flights& flights, const Script& script) {
  const auto one = flights.predict(script, flights.real_knots, 0);
  VOLERY_TRY(one);
  const auto other = flights.predict(script, flights.real_knots, 1);
  VOLERY_TRY(other);
  std::size_t differing = 0;
  for (std::size_t bend = 0; bend < one->size(); ++bend)
    differing += (*one)[bend] != (*other)[bend] ? 1 : 0;
  return 100 * differing > one->size();
}

Result<Paths> read_paths(const FitRequest& request, Candidates& candidates,
                         std::vector<std::string>& notes) {
  const Scene& given = candidates.given().scene;
  Result<Paths> paths = paths_of(request.recordings, candidates.given(), notes);
  VOLERY_TRY(paths);
  if (std::abs(paths->dt() / given.dt - 1) > 1e-6) {
    candidates.set({"dt", {paths->dt()}, "the tracks' rate"});
    notes.push_back(fmt::format("dt is {:.6g} in place of {:.6g}, so that a frame lasts {} step{}",
                                paths->dt(), given.dt, paths->steps_per_frame,
                                paths->steps_per_frame == 1 ? "" : "s"));
  }
  const bool varies_world = std::ranges::any_of(
      request.ranges, [](const FitRange& range) { return range.key.starts_with("world."); });
  if (!varies_world) VOLERY_TRY(check_inside(*paths, given));
  if (const std::size_t jumps = cut_at_jumps(*paths); jumps > 0) {
    notes.push_back(fmt::format(
        "animals jump in {} of the frames, as when a tracker swaps two; the fit starts anew there",
        jumps));
  }
  VOLERY_TRY(check_bends(*paths));
  for (const Species& species : given.species) {
    if (species.count > 0 && std::ranges::count(paths->species_names, species.name) == 0)
      notes.push_back("the tracks have no animal of the species " + species.name +
                      ", so none flies");
  }
  return paths;
}

Result<FitResult> run_fit(const FitRequest& request, FitWork& work) {
  Result<Candidates> candidates = Candidates::of(request);
  VOLERY_TRY(candidates);
  FitResult result;
  const Result<Paths> paths = read_paths(request, *candidates, result.notes);
  VOLERY_TRY(paths);
  result.positions = paths->count_seen();
  const NoiseGuess noise = guess_noise(*paths);
  const KnotSpacing spacing{choose_knot_frames(*paths, noise.likely)};
  Flights flights{*paths, spacing, knots_of(*paths, spacing), work};

  // A scene that cannot be flown is left to the search, which reports it if none can.
  bool is_random = false;
  for (const Script& script : sample_scripts(*candidates)) {
    const Result<bool> looks_ahead = flights.moves_by_old_velocity(script);
    const Result<bool> depends = depends_on_seed(flights, script);
    if (!looks_ahead.ok() || !depends.ok()) continue;
    flights.spacing.looks_ahead = flights.spacing.looks_ahead || *looks_ahead;
    is_random = is_random || *depends;
  }
  flights.real_knots = knots_of(*paths, flights.spacing);

  // Not the scene's own seed, which may have made the tracks.
  const std::uint64_t seed = scramble(candidates->given().scene.seed + 1);
  Result<Numbers> start = search_predictions(*candidates, flights, is_random, seed);
  VOLERY_TRY(start);
  const Calibration calibration{*candidates, flights, noise, is_random, seed};
  const Result<Calibration::Outcome> outcome = calibration.run(std::move(*start));
  VOLERY_TRY(outcome);
  VOLERY_TRY(describe_fit(calibration, *outcome, result));
  return result;
}

}  // namespace

Result<std::optional<FitResult>> fit_tracks(const FitRequest& request) {
  const StandardFloatMode mode;
  if (std::ranges::any_of(request.recordings, &Tracks::is_smoothed)) {
    return bad_input(
        "--smooth would hide the tracker's noise, which a fit must measure; it smooths by itself");
  }
  FitWork work(request);
  Result<FitResult> result = run_fit(request, work);
  if (work.is_stopped()) return std::optional<FitResult>{};
  VOLERY_TRY(result);
  return std::optional(std::move(*result));
}

}  // namespace volery::core
