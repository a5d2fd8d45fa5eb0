#include "fit/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/comparison.hpp"
#include "fit/traits.hpp"
#include "scene/text.hpp"
#include "scene/value_text.hpp"

namespace volery::core {
namespace {

// Student's t for 95%, at the 60 or so degrees of freedom of the last round.
constexpr double kDeviations = 2.0;

// A scene holds floats.
double as_in_scene(double number) { return short_double(static_cast<float>(number)); }

// The coordinate whose error goes most closely with this one's, if any goes closely.
std::optional<std::size_t> partner_of(std::size_t key, const SquareMatrix& covariance) {
  std::optional<std::size_t> partner;
  double closest = 0.9;
  for (std::size_t other = 0; other < covariance.size(); ++other) {
    const double correlation = std::abs(covariance[key][other]) /
                               std::sqrt(covariance[key][key] * covariance[other][other]);
    if (other == key || !(correlation > closest)) continue;
    partner = other;
    closest = correlation;
  }
  return partner;
}

FittedKey judge_key(std::size_t key, const Candidates& candidates, const Match& match,
                    double widening) {
  // The flights lie within the range, so no error of theirs can be much greater than this share.
  constexpr double kWide = 0.3;
  const auto reach_of = [&](std::size_t index) {
    return kDeviations * std::sqrt(match.covariance[index][index]);
  };
  const double reach = reach_of(key);
  const double best = match.point[key];
  const double low = reach > kWide ? 0 : std::max(best - widening * reach, 0.0);
  const double high = reach > kWide ? 1 : std::min(best + widening * reach, 1.0);
  FittedKey fitted{candidates.name(key), as_in_scene(candidates.value(key, best)),
                   as_in_scene(candidates.value(key, low)),
                   as_in_scene(candidates.value(key, high))};
  const std::optional<std::size_t> partner = partner_of(key, match.covariance);
  if (partner && std::max(reach, reach_of(*partner)) > kWide / 2) {
    fitted.verdict = FitVerdict::traded;
    fitted.traded_with = *partner < candidates.size() ? candidates.name(*partner) : "tracker_noise";
  } else if (reach > kWide || (high - low > 2 * kWide && best > 0 && best < 1)) {
    fitted.verdict = FitVerdict::flat;
  } else if (low == 0 || high == 1) {
    fitted.verdict = FitVerdict::at_end;
  }
  return fitted;
}

std::string unsettled_note(const FittedKey& key) {
  const std::string start = fmt::format("the tracks do not settle {}: ", key.key);
  if (key.verdict == FitVerdict::traded)
    return start + key.traded_with + " can make up for it, so give one of them a fixed value";
  if (key.verdict == FitVerdict::flat) return start + "most of its range explains them as well";
  return start + "its interval reaches an end of its range, and the best value may lie beyond";
}

std::string misfit_note(std::vector<FitTrait> traits) {
  const auto miss = [](const FitTrait& trait) {
    return std::abs(trait.tracks - trait.flown) / trait.spread;
  };
  std::ranges::stable_sort(traits, std::greater{}, miss);
  std::string text =
      "even the best scene does not fly as the tracks do, so take its intervals as rough";
  for (const FitTrait& trait : std::span(traits).first(3)) {
    if (miss(trait) < 3) break;
    text += fmt::format("; {} is {:.4g} in the tracks and {:.4g} in flight", trait.name,
                        trait.tracks, trait.flown);
  }
  return text;
}

// With as many birds as there were animals, for as long.
std::string scene_text(Script script, const Paths& paths, const FitResult& result) {
  const Stretch& longest = *std::ranges::max_element(paths.stretches, {}, &Stretch::frames);
  script.scene.steps = static_cast<std::int64_t>(longest.frames - 1) * paths.steps_per_frame;
  for (Species& species : script.scene.species) {
    species.count = std::ranges::count_if(longest.species, [&](std::uint8_t number) {
      return paths.species_names[number] == species.name;
    });
  }
  std::string text = "# Fitted to tracks by `volery fit`. These are the 95% intervals:\n";
  for (const FittedKey& key : result.keys) {
    text += fmt::format("#   {}: {:.5g} to {:.5g} ({})\n", key.key, key.low, key.high,
                        name_of(key.verdict));
  }
  if (!result.explains_tracks)
    text += "# Its flights differ from the tracks by more than chance.\n";
  return text + write_script(script);
}

}  // namespace

std::string_view name_of(FitVerdict verdict) {
  constexpr std::array<std::string_view, 4> kNames{"settled", "at_end", "traded", "flat"};
  return kNames[static_cast<std::size_t>(verdict)];
}

Status describe_fit(const Calibration& calibration, const Calibration::Outcome& outcome,
                    FitResult& result) {
  const Match& match = outcome.match;
  result.tracker_noise = calibration.noise_at(match.point);
  result.misfit = match.misfit;
  result.explains_tracks = match.misfit <= std::max(2.0, 1.1 * match.greatest_misfit);
  for (std::size_t index = 0; index < kTraitNames.size(); ++index) {
    result.traits.push_back(
        {kTraitNames[index], outcome.real[index], match.expected[index], match.spreads[index]});
  }
  // If the statistics stray further than those of a flight, so may the keys that come from them.
  const double widening = result.explains_tracks ? 1 : match.misfit;
  for (std::size_t key = 0; key < calibration.candidates.size(); ++key) {
    const FittedKey& fitted =
        result.keys.emplace_back(judge_key(key, calibration.candidates, match, widening));
    if (fitted.verdict != FitVerdict::settled) result.notes.push_back(unsettled_note(fitted));
  }
  if (!result.explains_tracks) result.notes.push_back(misfit_note(result.traits));
  if (!outcome.has_converged) {
    result.notes.emplace_back(
        "the search was still moving when it ended; narrow the ranges, or fit fewer keys");
  }
  const Result<Script> best = calibration.candidates.script_at(match.point);
  VOLERY_TRY(best);
  const Flights& flights = calibration.flights;
  result.scene = scene_text(*best, flights.real, result);
  const Result<Paths> flown = flights.fly_freely(*best, result.tracker_noise, calibration.seed);
  VOLERY_TRY(flown);
  result.motions = {motion_of(flights.real, flights.spacing, "tracks"),
                    motion_of(*flown, flights.spacing, "fit")};
  return {};
}

}  // namespace volery::core
