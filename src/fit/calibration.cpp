#include "fit/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/probes.hpp"

namespace volery::core {
namespace {

constexpr double kNoiseHeadroom = 1.5;  // the end of its range, over NoiseGuess::most

Numbers grains_of(const Candidates& candidates) {
  Numbers grains(candidates.size() + 1);
  for (std::size_t key = 0; key < candidates.size(); ++key) grains[key] = candidates.grain(key);
  return grains;
}

// Within the ranges, and a scene that is valid if a few tries find one.
Numbers draw_point(const Cloud& cloud, const Candidates& candidates, Draws draws) {
  constexpr int kTries = 40;
  const Numbers grains = grains_of(candidates);
  Numbers point;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    Numbers normals(cloud.center.size());
    for (double& normal : normals) normal = draw_normal(draws, 2)[0];
    point = cloud.point_from(normals);
    bool is_inside = true;
    for (std::size_t index = 0; index < point.size(); ++index) {
      double& at = point[index];
      if (grains[index] > 0) at = grains[index] * std::round(at / grains[index]);
      is_inside = is_inside && at >= 0 && at <= 1;
      at = std::clamp(at < 0 ? -at : std::min(at, 2 - at), 0.0, 1.0);
    }
    if (is_inside && candidates.script_at(point).ok()) break;
  }
  return point;
}

// Returns an error only if too few of the flights could be flown.
Result<std::vector<FlownPoint>> fly_cloud(const Calibration& calibration, const Cloud& cloud,
                                          const Probes& probes, std::size_t count,
                                          std::uint64_t seed) {
  const Flights& flights = calibration.flights;
  auto results = flights.work.map<FlownPoint>(count, [&](std::size_t index) -> Result<FlownPoint> {
    Numbers point = draw_point(cloud, calibration.candidates, Draws(seed, index));
    const Result<Script> script = calibration.candidates.script_at(point);
    VOLERY_TRY(script);
    const Result<Paths> flown =
        flights.fly_freely(*script, calibration.noise_at(point), combine(seed + 1, index));
    VOLERY_TRY(flown);
    Result<Numbers> statistics = probes.statistics_of(*flown);
    VOLERY_TRY(statistics);
    flights.work.tick();
    return FlownPoint{std::move(point), std::move(*statistics)};
  });
  std::vector<FlownPoint> flown;
  std::size_t failed = 0;
  for (Result<FlownPoint>& result : results) {
    if (!result.ok() && (result.error().fault == Fault::failure || 2 * ++failed > count))
      return result.error();
    if (result.ok()) flown.push_back(std::move(*result));
  }
  return flown;
}

// Whether another round would use much the same cloud.
bool is_steady(const Cloud& cloud, const Match& match) {
  constexpr double kFineEnough = 0.005;  // of a range
  const std::size_t keys = cloud.center.size() - 1;
  for (std::size_t key = 0; key < keys; ++key) {
    const double last = std::sqrt(cloud.covariance[key][key]);
    const double next = std::sqrt(match.next.covariance[key][key]);
    if (next > 1.6 * last || (next < last / 1.8 && next > kFineEnough)) return false;
  }
  return match.move < 1 + 0.4 * std::sqrt(static_cast<double>(keys));
}

// The keys of a match may be invalid together, where those of the last center were not.
void retreat_to_valid(Numbers& point, const Numbers& valid, const Candidates& candidates) {
  for (int halving = 0; halving < 6 && !candidates.script_at(point).ok(); ++halving) {
    for (std::size_t index = 0; index < point.size(); ++index)
      point[index] = (point[index] + valid[index]) / 2;
  }
  if (!candidates.script_at(point).ok()) point = valid;
}

}  // namespace

double Calibration::noise_at(const Numbers& point) const {
  return point.back() * kNoiseHeadroom * noise.most;
}

Result<Calibration::Outcome> Calibration::run(Numbers start) const {
  constexpr std::size_t kMostRounds = 12;
  constexpr double kFirstSpread = 0.07;
  const Numbers grains = grains_of(candidates);
  start.push_back(noise.most > 0 ? noise.likely / (kNoiseHeadroom * noise.most) : 0);
  const std::size_t size = start.size();
  Cloud cloud{std::move(start), SquareMatrix(size, Numbers(size))};
  for (std::size_t index = 0; index < size; ++index)
    cloud.covariance[index][index] = std::pow(std::max(kFirstSpread, grains[index]), 2);

  // Small rounds find the place, and a large one ends the fit unless it moves far from there.
  bool is_large = false;
  for (std::size_t round = 1;; ++round) {
    const std::size_t count = is_large ? 48 + 8 * size : 12 + 4 * size;
    flights.work.plan(std::lerp(flights.work.planned_share(), 1.0, is_large ? 0.95 : 0.15), count);
    const std::uint64_t round_seed = combine(seed, round);
    const Result<Probes> probes =
        Probes::around(cloud, candidates, flights, is_random, combine(round_seed, 0));
    VOLERY_TRY(probes);
    const auto flown = fly_cloud(*this, cloud, *probes, count, round_seed);
    VOLERY_TRY(flown);
    Match match = match_statistics(cloud, *flown, probes->real_statistics(), grains);
    retreat_to_valid(match.point, cloud.center, candidates);
    const bool has_converged = match.move < 1.5 + 0.5 * std::sqrt(static_cast<double>(size));
    if (is_large && (has_converged || round >= kMostRounds))
      return Outcome{std::move(match), probes->real_statistics(), has_converged};
    is_large = is_steady(cloud, match) || round + 2 >= kMostRounds;
    cloud = {match.point, std::move(match.next.covariance)};
  }
}

}  // namespace volery::core
