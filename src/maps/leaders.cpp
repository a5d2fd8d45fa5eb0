#include "maps/leaders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "maps/headings.hpp"
#include "maps/lagged_products.hpp"

namespace volery::core {
namespace {

constexpr double kFewestTicks = 10;  // that a correlation is taken over
constexpr double kFlat = 1e-5;       // a smaller rise of the correlation is rounding

using AnimalPair = std::pair<std::uint32_t, std::uint32_t>;  // indexes the grid's animals

// The correlation of two animals' directions, at each delay from -reach to reach ticks.
class Correlogram {
 public:
  Correlogram(int dimensions, std::int64_t reach) : dimensions_(dimensions), reach_(reach) {}

  // The delay is in ticks, and positive if `b` turns later.
  LeaderPair peak_of(const Headings& a, const Headings& b) {
    std::ranges::fill(sums_, 0);
    for (int axis = 0; axis < dimensions_; ++axis) add_products(a, b, axis);
    count_shared(a, b);
    // Few samples at a long delay would make a false peak.
    const double fewest = std::max(kFewestTicks, counts_[delays_ / 2] / 2);
    std::size_t best = delays_ / 2;
    double lowest = 1;
    if (counts_[best] < fewest) return {a.id, b.id, Motion::kNone, Motion::kNone};
    for (std::size_t at = 0; at < delays_; ++at) {
      sums_[at] = counts_[at] >= fewest ? sums_[at] / counts_[at] : Motion::kNone;
    }
    for (std::size_t at = 0; at < delays_; ++at) {
      if (sums_[at] > sums_[best]) best = at;
      if (sums_[at] < lowest) lowest = sums_[at];
    }
    LeaderPair pair{a.id, b.id, Motion::kNone, std::clamp(sums_[best], -1.0, 1.0)};
    if (best == 0 || best + 1 == delays_ || sums_[best] - lowest < kFlat) return pair;
    // The top of a parabola through the best delay and its neighbors; NaN if one is unknown.
    const double left = sums_[best] - sums_[best - 1], right = sums_[best] - sums_[best + 1];
    const double shift = left + right == 0 ? 0 : (left - right) / (2 * (left + right));
    pair.delay = static_cast<double>(best) - static_cast<double>(reach_) + shift;
    return pair;
  }

 private:
  static constexpr std::int64_t kBlock = 256;  // ticks that are summed as floats

  // The ticks that two runs share rise and fall with the delay in straight lines. So it notes where
  // they bend, and then sums twice.
  void count_shared(const Headings& a, const Headings& b) {
    std::ranges::fill(counts_, 0);
    double count = 0, slope = 0;  // just before the first delay
    const auto bend = [&](std::int64_t delay, double by) {
      if (delay >= -reach_ && delay <= reach_) counts_[delay + reach_] += by;
      if (delay >= -reach_) return;
      slope += by;
      count += by * static_cast<double>(-reach_ - 1 - delay);
    };
    auto near = b.runs.begin();
    for (const auto& [begin, end] : a.runs) {
      while (near != b.runs.end() && (*near)[1] + reach_ <= begin) ++near;
      for (auto run = near; run != b.runs.end() && (*run)[0] < end + reach_; ++run) {
        bend((*run)[0] - end, 1);
        bend((*run)[0] - begin, -1);
        bend((*run)[1] - end, -1);
        bend((*run)[1] - begin, 1);
      }
    }
    for (double& at : counts_) {
      count += slope;
      slope += std::exchange(at, count);
    }
  }

  // Adds the sum of a(t) b(t + delay) for each delay.
  void add_products(const Headings& a, const Headings& b, int axis) {
    const std::int64_t end = std::min(a.end, b.end + reach_);
    for (std::int64_t begin = std::max(a.begin, b.begin - reach_); begin < end; begin += kBlock) {
      const std::int64_t start = begin - reach_, from = std::max(start, b.begin);
      std::ranges::fill(window_, 0.0F);
      std::copy_n(b.axes[axis].begin() + (from - b.begin),
                  std::min(start + std::ssize(window_), b.end) - from,
                  window_.begin() + (from - start));
      add_lagged_products(
          std::span(a.axes[axis]).subspan(begin - a.begin, std::min(kBlock, end - begin)), window_,
          sums_, simd_);
    }
  }

  SimdTarget simd_ = simd_targets().front();
  int dimensions_;
  std::int64_t reach_;
  std::size_t delays_ = static_cast<std::size_t>(2 * reach_ + 1);
  std::vector<double> sums_ =
      std::vector<double>((delays_ + kLagsAtOnce - 1) / kLagsAtOnce * kLagsAtOnce);
  std::vector<double> counts_ = std::vector<double>(delays_);
  std::vector<float> window_ = std::vector<float>(kBlock + sums_.size());
};

// The mean time between frames that follow each other; 0 if none do.
double tick_of(const Motion& motion) {
  double sum = 0, count = 0;
  for (const Motion::Frame& frame : motion.frames) {
    sum += frame.interval;
    count += frame.interval > 0 ? 1 : 0;
  }
  return sum / std::max(count, 1.0);
}

// In ticks.
std::int64_t delay_reach(const Motion& motion, double tick, const LeaderOptions& options) {
  const double usual = motion.is_timed ? std::max(2 / tick, 10.0) : 60;
  const double wanted = options.max_delay ? *options.max_delay / tick : usual;
  const double longest = static_cast<double>(motion.frames.size()) / 2;
  return std::llround(std::max(std::min(wanted, longest), 1.0));
}

Result<std::vector<AnimalPair>> pairs_of(const Motion& motion, std::span<const Headings> animals,
                                         std::int64_t reach) {
  std::vector<std::uint32_t> order(animals.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t index) { return animals[index].begin; });
  std::vector<AnimalPair> pairs;
  double ticks = 0, shared = 0;
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Headings& a = animals[*first];
    ticks += static_cast<double>(a.end - a.begin);
    for (auto next = first + 1; next != order.end() && animals[*next].begin < a.end; ++next) {
      pairs.emplace_back(std::minmax(*first, *next));
      shared += static_cast<double>(std::min(a.end, animals[*next].end) - animals[*next].begin);
    }
    if (pairs.size() <= kMostLeaderPairs) continue;
    return bad_input(fmt::format(
        "{}: its {} animals make more pairs than the limit of {} for leaders; keep fewer animals",
        motion.name, animals.size(), kMostLeaderPairs));
  }
  if (ticks > 1e7 + 10 * static_cast<double>(motion.samples.size())) {
    return bad_input(motion.name + ": the tracks are nearly all gaps, so they show no leaders");
  }
  if (const double products = shared * static_cast<double>(2 * reach + 1);
      products > kMostLeaderProducts) {
    return bad_input(
        fmt::format("{}: pairs × frames × delays is {:.1e}, past the limit of {:.0e} for leaders; "
                    "give a smaller --max-delay, or keep fewer animals",
                    motion.name, products, kMostLeaderProducts));
  }
  std::ranges::sort(pairs);
  return pairs;
}

void add_notes(const Motion& motion, Leaders& leaders) {
  const auto note = [&](const std::string& text) {
    leaders.notes.push_back(motion.name + ": " + text);
  };
  if (leaders.pairs.empty()) {
    note("no two animals are followed at the same time, so there are no leaders");
    return;
  }
  if (!motion.is_timed) note("it has no times, so delays are in frames; --fps gives seconds");
  const auto blanks = std::ranges::count_if(
      leaders.pairs, [](const LeaderPair& pair) { return std::isnan(pair.delay); });
  if (blanks == 0) return;
  note(fmt::format(
      "{} of {} pairs have no delay, since their correlation has no peak within {:.3g} {}; "
      "--max-delay sets that",
      blanks, leaders.pairs.size(), leaders.max_delay, motion.is_timed ? "s" : "frames"));
}

}  // namespace

Result<Leaders> find_leaders(const Motion& motion, const LeaderOptions& options) {
  if ((options.max_delay && !(*options.max_delay > 0)) ||
      (options.rest_speed && !(*options.rest_speed >= 0))) {
    return bad_input("--max-delay must be above 0, and --rest-speed at least 0");
  }
  Leaders leaders;
  const double tick = tick_of(motion);
  if (tick == 0) {
    add_notes(motion, leaders);
    return leaders;
  }
  const std::int64_t reach = delay_reach(motion, tick, options);
  HeadingGrid grid(motion, tick, reach + 2);
  const Result<std::vector<AnimalPair>> pairs = pairs_of(motion, grid.animals(), reach);
  VOLERY_TRY(pairs);
  grid.fill(options.rest_speed.value_or(usual_rest_speed(motion)));
  leaders.max_delay = static_cast<double>(reach) * tick;
  leaders.pairs.resize(pairs->size());
  const std::size_t parts = std::min<std::size_t>(pairs->size(), 256);
  options.parallel(parts, [&](std::size_t part) {
    Correlogram correlogram(motion.dimensions, reach);
    for (std::size_t at = part; at < pairs->size() && !is_set(options.stop); at += parts) {
      const auto [a, b] = (*pairs)[at];
      LeaderPair pair = correlogram.peak_of(grid.animals()[a], grid.animals()[b]);
      if (pair.delay < 0) std::swap(pair.leader, pair.follower);
      pair.delay = std::abs(pair.delay) * tick;
      leaders.pairs[at] = pair;
    }
  });
  if (is_set(options.stop)) return failure("interrupted");
  add_notes(motion, leaders);
  return leaders;
}

Result<std::vector<Leaders>> find_all_leaders(std::span<const Motion> motions,
                                              const LeaderOptions& options,
                                              const NoteSink& on_note) {
  std::vector<Leaders> all;
  for (const Motion& motion : motions) {
    Result<Leaders> leaders = find_leaders(motion, options);
    VOLERY_TRY(leaders);
    std::ranges::for_each(leaders->notes, on_note);
    all.push_back(std::move(*leaders));
  }
  return all;
}

}  // namespace volery::core
