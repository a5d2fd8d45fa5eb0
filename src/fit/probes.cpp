#include "fit/probes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/traits.hpp"

namespace volery::core {

Probes::Probes(const Flights& flights, bool is_random, std::uint64_t seed)
    : flights_(&flights), is_random_(is_random), seed_(seed), center_(center_of(flights.real)) {}

// A weight acts alike on both sides, so one nudge shows its effect. A radius takes in other
// neighbors on each side, and needs two that reach as far as the flights' values do.
Result<std::vector<Probes::Nudge>> Probes::nudges_of(std::size_t key, const Cloud& cloud,
                                                     const Candidates& candidates,
                                                     const std::vector<Vector3d>& base) const {
  const double reach = std::max(std::clamp(1.5 * std::sqrt(cloud.covariance[key][key]), 0.01, 0.2),
                                candidates.grain(key));
  std::vector<Nudge> sides;
  std::vector<std::vector<Vector3d>> predictions;
  for (const double way : {reach, -reach}) {
    Numbers beside = cloud.center;
    beside[key] = std::clamp(beside[key] + way, 0.0, 1.0);
    const double size = beside[key] - cloud.center[key];
    Result<Script> script = candidates.script_at(beside);
    if (!script.ok() || std::abs(size) < reach / 4) continue;
    auto predicted = flights_->predict(*script, flights_->real_knots, seed_);
    if (!predicted.ok() && predicted.error().fault == Fault::failure) return predicted.error();
    if (!predicted.ok()) continue;
    sides.push_back({key, size, std::move(*script)});
    predictions.push_back(std::move(*predicted));
  }
  if (sides.size() < 2) return sides;
  double effect = 0;
  double curvature = 0;
  for (std::size_t bend = 0; bend < base.size(); ++bend) {
    const Vector3d up =
        plus_scaled({}, difference(predictions[0][bend], base[bend]), 1 / sides[0].size);
    const Vector3d down =
        plus_scaled({}, difference(predictions[1][bend], base[bend]), 1 / sides[1].size);
    if (!is_seen(up) || !is_seen(down)) continue;
    effect += length(up) + length(down);
    curvature += length(difference(up, down));
  }
  if (curvature <= 0.3 * effect) sides.pop_back();
  return sides;
}

Result<Probes> Probes::around(const Cloud& cloud, const Candidates& candidates,
                              const Flights& flights, bool is_random, std::uint64_t seed) {
  Probes probes(flights, is_random, seed);
  Result<Script> center = candidates.script_at(cloud.center);
  VOLERY_TRY(center);
  probes.script_ = std::move(*center);
  const auto base = flights.predict(probes.script_, flights.real_knots, seed);
  VOLERY_TRY(base);
  probes.keys_ = candidates.size();
  for (const auto& nudges : flights.work.map<std::vector<Nudge>>(
           probes.keys_,
           [&](std::size_t key) { return probes.nudges_of(key, cloud, candidates, *base); })) {
    VOLERY_TRY(nudges);
    probes.nudges_.insert(probes.nudges_.end(), nudges->begin(), nudges->end());
  }
  const Result<Errors> errors = probes.errors_in(flights.real_knots);
  VOLERY_TRY(errors);
  double sum = 0;
  for (std::size_t bend = 0; bend < errors->of_center.size(); ++bend) {
    sum += length(errors->of_center[bend]);
    for (const auto& effect : errors->effects)
      sum += length(effect[bend]) / static_cast<double>(candidates.size());
  }
  probes.usual_error_ = sum / static_cast<double>(errors->of_center.size());
  probes.real_statistics_ = probes.summarize(flights.real, *errors);
  return probes;
}

Result<std::vector<double>> Probes::statistics_of(const Paths& paths) const {
  const Result<Errors> errors = errors_in(knots_of(paths, flights_->spacing));
  VOLERY_TRY(errors);
  return summarize(paths, *errors);
}

// An effect compares two predictions with one seed, so that their noise cancels. The error is
// taken from others, so that it shares no noise with an effect.
Result<Probes::Errors> Probes::errors_in(const std::vector<Knots>& knots) const {
  const auto base = flights_->predict(script_, knots, seed_);
  VOLERY_TRY(base);
  const auto add = [](std::vector<Vector3d>& to, const std::vector<Vector3d>& more, double factor) {
    for (std::size_t bend = 0; bend < to.size(); ++bend) {
      const Vector3d sum = plus_scaled(to[bend], more[bend], factor);
      to[bend] = is_seen(sum) ? sum : Vector3d{};
    }
  };
  Errors errors{seen_bends(knots), {}};
  for (const std::uint64_t other : {seed_ + 1, seed_ + 2}) {
    const auto predicted = is_random_ ? flights_->predict(script_, knots, other) : base;
    VOLERY_TRY(predicted);
    add(errors.of_center, *predicted, -0.5);
  }
  for (const Nudge& nudge : nudges_) {
    auto predicted = flights_->predict(nudge.script, knots, seed_);
    VOLERY_TRY(predicted);
    add(*predicted, *base, -1);
    errors.effects.push_back(std::move(*predicted));
  }
  return errors;
}

// The changes are one step of Gauss and Newton's method, with less weight on large errors.
std::vector<double> Probes::summarize(const Paths& paths, const Errors& errors) const {
  constexpr double kRidge = 0.005;  // for nudges that act alike
  const std::size_t count = nudges_.size();
  const double large = 4 * usual_error_ * usual_error_ + std::numeric_limits<float>::min();
  SquareMatrix products(count, Numbers(count));
  Numbers pulls(count);
  Numbers sizes(count);
  for (std::size_t bend = 0; bend < errors.of_center.size(); ++bend) {
    const Vector3d& error = errors.of_center[bend];
    double square = 0;
    for (const auto& effect : errors.effects) square += dot(effect[bend], effect[bend]);
    const double weight = 1 / (1 + std::max(square, dot(error, error)) / large);
    for (std::size_t nudge = 0; nudge < count; ++nudge) {
      const Vector3d& effect = errors.effects[nudge][bend];
      pulls[nudge] += weight * dot(effect, error);
      sizes[nudge] += weight * std::abs(dot(effect, error));
      for (std::size_t other = 0; other <= nudge; ++other)
        products[nudge][other] += weight * dot(effect, errors.effects[other][bend]);
    }
  }
  for (std::size_t nudge = 0; nudge < count; ++nudge) {
    double& own = products[nudge][nudge];
    own = own > 0 ? own * (1 + kRidge) : 1;
  }
  const Numbers shares = solve_symmetric(products, pulls);
  Numbers statistics = traits_of(paths, flights_->spacing.frames, center_);
  const std::size_t first = statistics.size();
  statistics.resize(first + (is_random_ ? 2 : 1) * keys_);
  for (std::size_t nudge = 0; nudge < count; ++nudge) {
    const std::size_t index = first + nudges_[nudge].key;
    statistics[index] += shares[nudge] * nudges_[nudge].size;
    if (is_random_) statistics[index + keys_] += sizes[nudge] / products[nudge][nudge];
  }
  return statistics;
}

}  // namespace volery::core
