#include "tracks/track_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/words.hpp"
#include "tracks/body_parts.hpp"
#include "tracks/column_trials.hpp"

namespace volery::core {
namespace {

RoleColumns roles_by_name(std::span<const Heading> headings) {
  RoleColumns found;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const Role named = role_of(headings[column].name);
    if (named != role::none) found.at(named) = column;
  }
  return found;
}

bool is_track_header(std::span<const Heading> headings, const ChosenColumns& chosen) {
  if (headings.size() < 2) return false;
  for (const char* const name : {"x", "y", "lon", "lat"}) {
    const auto choice = chosen.find(name);
    if (choice == chosen.end() || choice->second.empty() || is_column_number(choice->second))
      continue;
    if (std::ranges::count(headings, read_heading(choice->second).name, &Heading::name) > 0) {
      return true;
    }
  }
  const RoleColumns has = roles_by_name(headings);
  return (has[role::x] && has[role::y]) || (has[role::lon] && has[role::lat]) ||
         !layout_of(headings).name.empty() || !markers_in_header(headings).empty();
}

// The headings that pass the test, in quotes.
template <class Test>
std::vector<std::string> some_headings(std::span<const Heading> headings, std::size_t most,
                                       Test passes) {
  std::vector<std::string> names;
  for (std::size_t column = 0; column < headings.size() && names.size() <= most; ++column) {
    if (!passes(column) || headings[column].text.empty()) continue;
    names.push_back(names.size() < most ? in_quotes(headings[column].text) : "...");
  }
  return names;
}

std::vector<std::size_t> vector_cells(const TrackColumns& columns) {
  std::vector<std::size_t> cells;
  for (const AnimalColumns& animal : columns.animals) {
    for (const PartColumns& part : animal.parts) {
      cells.insert(cells.end(), part.position.begin(), part.position.end());
      cells.insert(cells.end(), part.velocity.begin(), part.velocity.end());
    }
  }
  return cells;
}

Status read_length_unit(TrackColumns& columns) {
  std::vector<std::size_t> cells = vector_cells(columns);
  const Heading meters{.text = "", .name = "the longitude's projection", .unit = "m"};
  const Heading* first = nullptr;
  if (columns.is_in_degrees) {
    cells.erase(cells.begin(), cells.begin() + 2);
    first = &meters;
  }
  for (const std::size_t column : cells) {
    const Heading& heading = columns.headings[column];
    if (heading.unit.starts_with("deg") || heading.unit.starts_with("°")) {
      return bad_input(
          fmt::format("{} is in degrees, which are not lengths; --columns lon=NAME,lat=NAME takes "
                      "them as places on the Earth",
                      excerpt(heading.name)));
    }
    if (length_symbol(heading.unit).empty()) continue;
    if (first == nullptr) first = &heading;
    if (length_symbol(heading.unit) != length_symbol(first->unit)) {
      return bad_input(fmt::format("{} is in {}, but {} is in {}; give all in one unit of length",
                                   excerpt(first->name), excerpt(first->unit),
                                   excerpt(heading.name), excerpt(heading.unit)));
    }
  }
  if (first != nullptr) columns.length_unit = length_symbol(first->unit);
  return {};
}

void read_time_unit(const TrackOptions& options, TrackColumns& columns) {
  RoleColumns& of = columns.of;
  if (!of[role::time]) return;
  const std::string& unit = columns.headings[*of[role::time]].unit;
  const bool is_doubtful = columns.tracker->needs_time_unit && !seconds_in(unit) &&
                           of[role::frame] && !options.columns.contains("time");
  if (unit.starts_with("frame") || is_doubtful) {
    const std::optional<std::size_t> counter = std::exchange(of[role::time], {});
    if (!of[role::frame]) of[role::frame] = counter;
    return;
  }
  columns.seconds_per_unit = seconds_in(unit).value_or(1);
  columns.expects_dates = role_of(columns.headings[*of[role::time]].name) != role::time &&
                          !seconds_in(unit) && !options.fps && !options.columns.contains("time") &&
                          !columns.headings[*of[role::time]].name.empty();
  if (unit.empty() || seconds_in(unit) || unit == "utc") return;
  columns.notes.push_back(
      fmt::format("took times in {} as seconds; --fps sets them otherwise", in_quotes(unit)));
}

// Where times are seconds, a velocity in px/frame or km/h would pass for one per second.
void check_velocity_unit(const TrackOptions& options, TrackColumns& columns) {
  const std::vector<std::size_t>& velocity = columns.animals.front().parts.front().velocity;
  if (velocity.empty() || (!columns.of[role::time] && !options.fps)) return;
  if (!columns.of[role::time] && !columns.of[role::frame] && !columns.is_wide) return;
  const std::string unit = columns.headings[velocity.front()].unit;
  const std::string per = unit.substr(unit.find('/') + 1);
  if (per == unit || (!per.starts_with("frame") && seconds_in(per).value_or(1) == 1)) return;
  for (AnimalColumns& animal : columns.animals) animal.parts.front().velocity.clear();
  columns.notes.push_back(fmt::format(
      "took velocities from the steps, since the table's own are in {}", in_quotes(unit)));
}

// The columns that could stand for a role, and have no other.
std::vector<std::size_t> candidates_for(Role wanted, const TrackOptions& options,
                                        const TrackColumns& columns) {
  if (options.columns.contains(std::string(name_of(wanted)))) return {};
  std::vector<std::size_t> others = other_columns_for(wanted, columns.headings);
  std::erase_if(others, [&](std::size_t column) {
    return column != columns.of[role::date] && std::ranges::count(columns.of, column) > 0;
  });
  return others;
}

Status settle_id(TableRows& rows, const TrackOptions& options, std::vector<std::size_t> ids,
                 TrackColumns& columns) {
  if (ids.size() < 2 || (!columns.of[role::frame] && !columns.of[role::time])) return {};
  const std::size_t best =
      likeliest_id(rows, ids, columns, NumberReader(rows.delimiter(), options.decimal_mark));
  const std::string other = in_quotes(columns.headings[ids[ids[0] == best ? 1 : 0]].text);
  const std::string taken = in_quotes(columns.headings[best].text);
  // Only "id" and its like have precedence over the other names.
  if (best == ids[0] && role_of(columns.headings[best].name) != role::id &&
      likeliest_id(rows, std::vector(ids.rbegin(), ids.rend()), columns,
                   NumberReader(rows.delimiter(), options.decimal_mark)) != best) {
    return bad_input(
        fmt::format("{} and {} could both be the id; choose one, as in --columns id={}", taken,
                    other, best + 1));
  }
  columns.of[role::id] = best;
  columns.notes.push_back(
      fmt::format("took {} as the id, since {} follows the animals {}; --columns id=NAME decides "
                  "otherwise",
                  taken, other, best == ids[0] ? "no better" : "less well"));
  return {};
}

void note_unread(TrackColumns& columns) {
  std::vector<bool> is_read(columns.headings.size());
  for (const std::size_t column : vector_cells(columns)) is_read[column] = true;
  for (const auto& column : columns.of) {
    if (column) is_read[*column] = true;
  }
  const std::vector<std::string> names =
      some_headings(columns.headings, 8, [&](std::size_t column) { return !is_read[column]; });
  if (names.empty()) return;
  columns.notes.push_back(
      fmt::format("left out the column{} {}", names.size() > 1 ? "s" : "", fmt::join(names, ", ")));
}

// Leaves in `columns.of` the roles that hold for a whole row.
void drop_unused_roles(TrackColumns& columns) {
  RoleColumns& of = columns.of;
  std::fill_n(of.begin(), role::id, std::nullopt);
  for (const Role unused : {role::lon, role::lat, role::likelihood}) of.at(unused).reset();
  if (!of[role::time]) of[role::date].reset();
  if (!of[role::frame] && !of[role::time]) of[role::missing] = of[role::part] = std::nullopt;
  if (columns.is_wide) of[role::id] = of[role::species] = of[role::missing] = std::nullopt;
}

}  // namespace

std::string missing_columns(std::span<const Heading> headings, const RoleColumns& found) {
  std::vector<std::string_view> missing;
  for (const Role axis : {role::x, role::y}) {
    if (!found.at(axis)) missing.push_back(name_of(axis));
  }
  // Without these, the rows of one animal would pass for a flock.
  std::vector<std::string_view> wanted;
  if (!found[role::frame] && !found[role::time]) wanted.emplace_back("frame=NAME");
  if (!found[role::id] && other_columns_for(role::id, headings).empty()) {
    wanted.emplace_back("id=NAME");
  }
  return fmt::format(
      "the header has no column {}; it has {}. --columns x=NAME,y=NAME chooses them{}",
      list_words(missing, "or"),
      fmt::join(some_headings(headings, 20, [](std::size_t /*column*/) { return true; }), ", "),
      wanted.empty() ? "" : ", and tracks also need " + list_words(wanted, "and"));
}

Result<TableRows> open_track_table(const std::string& path, const ChosenColumns& chosen) {
  using Headings = std::span<const Heading>;
  const auto is_numbered = [&](const char* name) {
    return chosen.contains(name) && is_column_number(chosen.at(name));
  };
  return TableRows::open(
      path,
      {.test = [&](Headings headings) { return is_track_header(headings, chosen); },
       .wanted = "a line that names the columns, such as x,y or time,id,x,y or x1,y1,x2,y2; "
                 "--columns x=NAME,y=NAME gives other names",
       .is_optional = is_numbered("x") || is_numbered("lon"),
       .subheadings =
           [](Headings headings) { return words_in(layout_of(headings).subheadings, ' '); },
       .explain =
           [](Headings headings) { return missing_columns(headings, roles_by_name(headings)); }});
}

Result<TrackColumns> find_track_columns(TableRows& rows, const TrackOptions& options) {
  TrackColumns columns;
  columns.tracker = &layout_of(rows.headings());
  columns.headings = joined_headings(rows, *columns.tracker);
  Result<RoleColumns> found =
      find_roles(columns.headings, options.columns, columns.tracker->columns);
  if (!found.ok()) {
    clear_duplicate_headings(rows, columns.headings);
    found = find_roles(columns.headings, options.columns, columns.tracker->columns);
  }
  VOLERY_TRY(found);
  RoleColumns& of = columns.of = *found;
  std::vector<std::size_t> ids = candidates_for(role::id, options, columns);
  if (of[role::id]) ids.insert(ids.begin(), *of[role::id]);
  if (!ids.empty()) of[role::id] = ids.front();
  if (columns.tracker->columns.find("id=") != std::string_view::npos) ids.clear();

  VOLERY_TRY(find_animals(rows, options, columns));
  if (!of[role::time])
    find_time_column(rows, candidates_for(role::time, options, columns), columns);
  read_time_unit(options, columns);
  drop_unused_roles(columns);
  if (!columns.is_wide) VOLERY_TRY(settle_id(rows, options, std::move(ids), columns));
  check_velocity_unit(options, columns);
  VOLERY_TRY(read_length_unit(columns));
  // A tracker's other columns are no surprise.
  if (columns.tracker->name.empty()) note_unread(columns);
  return columns;
}

std::string describe_columns(const TrackColumns& columns) {
  std::vector<std::string> pairs;
  const auto add = [&](std::size_t wanted, std::size_t column) {
    const std::string_view name = name_of(static_cast<Role>(wanted));
    const std::string& text = columns.headings[column].text;
    pairs.push_back(text == name ? text : fmt::format("{}={}", name, in_quotes(text)));
  };
  for (std::size_t wanted = role::id; wanted < role::none; ++wanted) {
    if (columns.of.at(wanted)) add(wanted, *columns.of.at(wanted));
  }
  const PartColumns& first = columns.animals.front().parts.front();
  for (std::size_t axis = 0; axis < first.position.size(); ++axis) {
    add(axis + (columns.is_in_degrees && axis < 2 ? role::lon : role::x), first.position[axis]);
  }
  for (std::size_t axis = 0; axis < first.velocity.size(); ++axis) {
    add(role::vx + axis, first.velocity[axis]);
  }
  const bool has_more = columns.animals.size() > 1 || columns.animals.front().parts.size() > 1;
  return fmt::format("{}{} columns {}{}", columns.tracker->name,
                     columns.tracker->name.empty() ? "the" : "'s", fmt::join(pairs, ", "),
                     has_more ? " and their like" : "");
}

}  // namespace volery::core
