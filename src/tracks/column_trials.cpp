#include "tracks/column_trials.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "tables/dates.hpp"

namespace volery::core {
namespace {

void try_rows(TableRows& rows, const std::function<void(const Cells&)>& visit) {
  std::ignore = rows.preview([&] { visit(rows.cells()); });
}

bool has_equal_cells(TableRows& rows, std::size_t one, std::size_t other) {
  std::optional<bool> are_equal;
  try_rows(rows, [&](const Cells& cells) {
    are_equal = are_equal.value_or(true) && cells[one] == cells[other];
  });
  return are_equal.value_or(false);
}

bool has_repeats(TableRows& rows, std::size_t column) {
  std::set<std::string> seen;
  bool repeats = false;
  try_rows(rows, [&](const Cells& cells) { repeats |= !seen.emplace(cells[column]).second; });
  return repeats;
}

// Whether the column holds dates that are fine enough to tell the frames apart.
bool dates_each_frame(TableRows& rows, std::size_t column, std::optional<std::size_t> frame) {
  std::map<std::string, std::string> frame_at;
  bool does = true;
  try_rows(rows, [&](const Cells& cells) {
    const std::string label = frame ? std::string(cells[*frame]) : std::to_string(rows.line());
    does = does && looks_like_date(cells[column]) &&
           frame_at.emplace(cells[column], label).first->second == label;
  });
  return does;
}

// From one row to the next of the same id. Infinite if the id never repeats, or does so in a frame.
double mean_step(TableRows& rows, std::size_t id, const TrackColumns& columns,
                 NumberReader numbers) {
  const std::vector<std::size_t>& position = columns.animals.front().parts.front().position;
  std::map<std::string, std::pair<double, double>> places;
  std::set<std::pair<std::string, std::string>> sightings;
  double sum = 0;
  double steps = 0;
  try_rows(rows, [&](const Cells& cells) {
    const Result<double> x = numbers.read<double>(cells[position[0]]);
    const Result<double> y = numbers.read<double>(cells[position[1]]);
    if (marks_gap(cells[id]) || !x.ok() || !y.ok() || !std::isfinite(*x + *y)) return;
    std::string moment;
    for (const Role clock : {role::frame, role::date, role::time}) {
      if (columns.of.at(clock)) moment += std::string(cells[*columns.of.at(clock)]) + ' ';
    }
    if (!sightings.emplace(cells[id], moment).second) sum = std::numeric_limits<double>::infinity();
    const auto [place, is_new] = places.try_emplace(std::string(cells[id]), *x, *y);
    sum += std::hypot(*x - place->second.first, *y - place->second.second);
    steps += is_new ? 0 : 1;
    place->second = {*x, *y};
  });
  return steps > 0 ? sum / steps : std::numeric_limits<double>::infinity();
}

}  // namespace

void clear_duplicate_headings(TableRows& rows, std::span<Heading> headings) {
  constexpr int kMostTrials = 16;
  RoleColumns first;
  int trials = 0;
  for (std::size_t column = 0; column < headings.size() && trials < kMostTrials; ++column) {
    const Role role = role_of(headings[column].name);
    if (role >= role::date) continue;
    if (!first.at(role)) {
      first.at(role) = column;
      continue;
    }
    ++trials;
    if (has_equal_cells(rows, *first.at(role), column)) headings[column] = {};
  }
}

void find_time_column(TableRows& rows, std::span<const std::size_t> candidates,
                      TrackColumns& columns) {
  RoleColumns& of = columns.of;
  for (const std::size_t column : candidates) {
    // Where no id repeats, a row is a bird and its date is some other fact about it.
    const bool is_time = of[role::frame] || columns.is_wide
                             ? dates_each_frame(rows, column, of[role::frame])
                             : !of[role::id] || has_repeats(rows, *of[role::id]);
    if (!is_time) continue;
    of[role::time] = column;
    if (of[role::date] == column) of[role::date].reset();
    return;
  }
}

std::size_t likeliest_id(TableRows& rows, std::span<const std::size_t> candidates,
                         const TrackColumns& columns, NumberReader numbers) {
  // Pieces of tracks have about the steps of whole ones, whereas a wrong id jumps between animals.
  constexpr double kClearlyShorter = 0.75;
  std::ignore = rows.preview([&] {
    for (const std::size_t column : columns.animals.front().parts.front().position) {
      numbers.learn(rows.cells()[column]);
    }
  });
  std::size_t best = candidates.front();
  double shortest = mean_step(rows, best, columns, numbers);
  for (const std::size_t column : candidates.subspan(1)) {
    const double step = mean_step(rows, column, columns, numbers);
    if (step < kClearlyShorter * shortest) std::tie(best, shortest) = std::pair(column, step);
  }
  return best;
}

}  // namespace volery::core
