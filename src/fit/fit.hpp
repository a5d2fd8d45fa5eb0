// Finds the values of a scene's keys that best explain recorded tracks. docs/fitting.md gives the
// method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "maps/maps.hpp"
#include "plots/plot.hpp"
#include "study/scene_source.hpp"
#include "tracks/tracks.hpp"
#include "world/runtime.hpp"

namespace volery::core {

inline constexpr std::size_t kMaxFitKeys = 16;

struct FitRange {
  std::string key;  // of a number, or one axis of a point: "obstacles.tank.position.x"
  double low = 0, high = 0;
};

// KEY=LOW:HIGH.
Result<FitRange> read_fit_range(std::string_view assignment);

struct FitRequest {
  SceneSource scene;
  std::vector<FitRange> ranges{};
  // Read with no smoothing. Only their positions and times are used.
  std::vector<Tracks> recordings{};
  Runtime runtime{};  // its threads and device change no result; `stop` is not used
  // Called often, on the calling thread, with the share that is done. False ends the fit.
  std::function<bool(double)> keep_going{};
};

enum class FitVerdict : std::uint8_t {
  settled,
  at_end,  // the interval reaches an end of the range
  traded,  // another key can make up for this one
  flat,    // most of the range explains the tracks as well
};

std::string_view name_of(FitVerdict verdict);

struct FittedKey {
  std::string key;
  double best = 0;
  double low = 0, high = 0;  // the 95% interval, within the range
  FitVerdict verdict = FitVerdict::settled;
  std::string traded_with{};
};

// A number that describes motion, such as the mean speed.
struct FitTrait {
  std::string_view name;
  double tracks = 0;
  double flown = 0, spread = 0;  // the mean and standard deviation over free flights
};

struct FitResult {
  std::vector<FittedKey> keys;  // in the order of the ranges
  double tracker_noise = 0;     // the standard deviation of a position, on each axis
  // How far the tracks lie from the best scene's flights, where those lie about 1 from each other.
  double misfit = 0;
  bool explains_tracks = true;  // the misfit is within what chance gives
  std::vector<FitTrait> traits{};
  std::size_t positions = 0;         // that were used
  std::vector<std::string> notes{};  // for the user
  std::string scene{};               // TOML, with the best values
  // The tracks, then one free flight of that scene from their start, with their noise and gaps.
  std::vector<Motion> motions{};
};

// None if `keep_going` has ended it.
Result<std::optional<FitResult>> fit_tracks(const FitRequest& request);

// The distributions and maps of both motions. The unit, such as "cm", may be empty.
Result<Plot> plot_of(const FitResult& result, const std::string& length_unit,
                     const MapOptions& options = {});

}  // namespace volery::core
