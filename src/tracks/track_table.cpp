#include "tracks/track_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/limits.hpp"
#include "base/words.hpp"
#include "tracks/row_cells.hpp"

namespace volery::core {
namespace {

// The label of a spreadsheet's last row, which is no animal.
bool is_summary(std::string_view cell) {
  const std::string word = lowercase(cell);
  return word == "total" || word == "sum" || word == "mean" || word == "average";
}

bool is_true_cell(std::string_view cell) {
  const std::string word = lowercase(cell);
  return word.starts_with('1') || word == "true" || word == "t" || word == "yes" || word == "wahr";
}

using LeftOut = TableRows::LineCount;

class TrackTableReader {
 public:
  TrackTableReader(TableRows& rows, const TrackColumns& columns, const TrackOptions& options,
                   Observations& into)
      : rows_(rows),
        columns_(columns),
        of_(columns.of),
        options_(options),
        into_(into),
        cells_(rows, columns, options, into) {}

  Status read_all() {
    constexpr std::int64_t kRowsBetweenChecks = 1024;
    VOLERY_TRY(cells_.learn());
    if (!into_.layout.has_frames()) into_.frames.emplace_back();
    for (;; ++rows_read_) {
      const Result<bool> more = rows_.next();
      VOLERY_TRY(more);
      if (!*more) break;
      if (rows_read_ % kRowsBetweenChecks == 0 && options_.should_stop && options_.should_stop()) {
        return rows_.error("reading was stopped");
      }
      const Result<bool> is_wanted = is_row_wanted();
      VOLERY_TRY(is_wanted);
      if (*is_wanted) VOLERY_TRY(add_row());
    }
    if (of_[role::id] && !has_ids_ && !into_.all.empty()) {
      into_.note(fmt::format("no row names its animal in {}", in_quotes(into_.id_heading)));
      into_.id_heading.clear();
      nameless_ = {};
    }
    if (of_[role::part] && options_.part && into_.all.empty()) {
      return into_.error(
          fmt::format("--part is {}, but no row has that part", in_quotes(*options_.part)));
    }
    note(deleted_, "that the tracker marks as deleted");
    note(nameless_, "of no animal");
    note(placeless_, "with no position");
    cells_.add_notes();
    return {};
  }

 private:
  void note(const LeftOut& rows, std::string_view what) {
    if (rows.count == 0) return;
    const std::string text = fmt::format("left out {} {}", counted(rows.count, "row"), what);
    into_.notes.push_back(rows_.error_at(rows.first_line, text).message);
    if (into_.all.empty()) into_.on_no_position = text;
    into_.has_left_out_rows = true;
  }

  Result<bool> is_row_wanted() {
    const auto leave_out = [&](LeftOut& kind) {
      kind.add(rows_.line());
      return false;
    };
    const bool is_numbered = looks_like_number(cells_[0]);
    if (std::exchange(was_numbered_, is_numbered) && !is_numbered && is_summary(cells_[0])) {
      return cells_.error(0, "a row that sums up the others is no animal, so remove it");
    }
    if ((of_[role::ignore] && is_true_cell(cells_[*of_[role::ignore]])) ||
        (of_[role::visible] && !cells_[*of_[role::visible]].empty() &&
         !is_true_cell(cells_[*of_[role::visible]]))) {
      return leave_out(deleted_);
    }
    const std::size_t x = columns_.animals.front().parts.front().position.front();
    if (columns_.tracker->logs_events && marks_gap(cells_[x])) return leave_out(placeless_);
    if (of_[role::part]) {
      const std::string_view part = cells_[*of_[role::part]];
      if (options_.part && part != *options_.part) return false;
      if (only_part_.value_or(std::string(part)) != part) {
        return cells_.error(*of_[role::part],
                            fmt::format("the rows above are of {}, so choose one with --part NAME",
                                        in_quotes(*only_part_)));
      }
      only_part_ = part;
    }
    if (!of_[role::id] || !into_.layout.has_frames()) return true;
    // Rows of no animal are kept for as long as the table has no others.
    const std::string_view id = cells_[*of_[role::id]];
    if (!looks_like_number(id) && marks_gap(id)) return leave_out(nameless_) || !has_ids_;
    if (!std::exchange(has_ids_, true)) {
      into_.all.clear();
      into_.frames.clear();
      frame_of_label_.clear();
    }
    return true;
  }

  Status add_row() {
    if (into_.all.size() >= kMaxObservations) {
      return rows_.error(
          fmt::format("the table is past the limit of {} positions", kMaxObservations));
    }
    Observation observation{.line = static_cast<std::uint32_t>(rows_.line())};
    if (into_.layout.has_frames()) VOLERY_TRY(read_frame(observation));
    has_ids_ = has_ids_ || !into_.layout.has_frames();
    if (of_[role::id] && has_ids_) VOLERY_TRY(read_id(*of_[role::id], observation));
    if (of_[role::species]) VOLERY_TRY(read_species(*of_[role::species], observation));
    const bool is_missing = of_[role::missing] && is_true_cell(cells_[*of_[role::missing]]);
    for (const AnimalColumns& animal : columns_.animals) {
      if (!is_missing) VOLERY_TRY(cells_.read_animal(animal, observation));
      into_.all.push_back(observation);
      ++observation.id;
    }
    return {};
  }

  // The rows of a frame mostly follow each other, so their labels need to be parsed only once.
  bool repeats_labels() {
    bool repeats = of_[role::frame] || of_[role::time];
    std::size_t index = 0;
    for (const Role label : {role::frame, role::date, role::time}) {
      std::string& last = last_labels_.at(index++);
      if (!of_.at(label) || cells_[*of_.at(label)] == last) continue;
      last = cells_[*of_.at(label)];
      repeats = false;
    }
    return repeats && !into_.all.empty();
  }

  Status read_frame(Observation& observation) {
    if (repeats_labels()) {
      observation.frame = into_.all.back().frame;
      return {};
    }
    FrameInfo stamp;
    if (of_[role::frame]) VOLERY_TRY(cells_.read_frame_number(stamp.number));
    if (into_.layout.has_times) VOLERY_TRY(cells_.read_time(stamp.time));
    if (!of_[role::frame] && !of_[role::time]) {
      // A row of empty cells is then a frame in which no animal was seen.
      stamp.number = static_cast<double>(rows_read_ + rows_.empty_rows());
    }
    const auto [entry, is_new] = frame_of_label_.try_emplace(
        into_.layout.has_numbers ? stamp.number : stamp.time, into_.frames.size());
    if (is_new) into_.frames.push_back(stamp);
    observation.frame = entry->second;
    into_.frames[observation.frame].merge(stamp);
    return {};
  }

  Status read_id(std::size_t column, Observation& observation) {
    if (const std::optional<std::uint32_t> id = cells_.whole_id(column)) {
      observation.id = *id;
      return {};
    }
    const auto [entry, is_new] =
        id_of_name_.try_emplace(std::string(cells_[column]),
                                kFirstNamedId + static_cast<std::uint32_t>(id_of_name_.size()));
    observation.id = entry->second;
    if (!is_new) return {};
    into_.id_names.push_back(entry->first);
    if (!marks_gap(entry->first) && !is_summary(entry->first)) return {};
    return cells_.error(column, "it must be an animal's number or name");
  }

  Status read_species(std::size_t column, Observation& observation) {
    const std::string text(cells_[column]);
    if (const auto known = species_of_cell_.find(text); known != species_of_cell_.end()) {
      observation.species = known->second;
      return {};
    }
    const std::vector<std::string>& allowed = options_.species;
    std::string name(text.empty() ? "flock" : text_of_cell(text));
    if (!allowed.empty() && std::ranges::count(allowed, name) == 0) {
      const std::string lower = lowercase(without_spaces(name));
      if (std::ranges::count(allowed, lower, lowercase) != 1) {
        return cells_.error(column,
                            fmt::format("the scene has only {}. Add the species to the scene, "
                                        "or put all birds in the flock with --columns species=",
                                        fmt::join(allowed, ", ")));
      }
      name = *std::ranges::find(allowed, lower, lowercase);
    }
    const std::size_t index = intern(into_.species_names, name);
    if (index == kMaxSpecies) {
      return cells_.error(column, fmt::format("that is past the limit of {} species", kMaxSpecies));
    }

    observation.species = species_of_cell_[text] = static_cast<std::uint8_t>(index);
    return {};
  }

  TableRows& rows_;
  const TrackColumns& columns_;
  const RoleColumns& of_;
  const TrackOptions& options_;
  Observations& into_;
  RowCells cells_;
  std::int64_t rows_read_ = 0;
  bool was_numbered_ = false;  // the first cell of the row above
  bool has_ids_ = false;       // so far
  std::optional<std::string> only_part_;
  LeftOut deleted_, nameless_, placeless_;
  std::array<std::string, 3> last_labels_;
  std::unordered_map<double, std::uint32_t> frame_of_label_;
  std::unordered_map<std::string, std::uint32_t> id_of_name_;
  std::unordered_map<std::string, std::uint8_t> species_of_cell_;
};

void flatten_if_level(Observations& observations) {
  const auto is_level = [](const Observation& one) {
    return !one.is_seen() || one.position[2] == 0;
  };
  if (observations.layout.dimensions == 3 && std::ranges::all_of(observations.all, is_level)) {
    observations.layout.dimensions = 2;
    observations.source += ", with z always 0";
  }
}

}  // namespace

Result<Observations> read_track_table(const std::string& path, const TrackOptions& options) {
  Result<TableRows> rows = open_track_table(path, options.columns);
  VOLERY_TRY(rows);
  const Result<TrackColumns> columns = find_track_columns(*rows, options);
  if (!columns.ok()) return rows->error(columns.error().message);

  const RoleColumns& of = columns->of;
  const PartColumns& first = columns->animals.front().parts.front();
  if (options.likelihood && !first.likelihood) {
    return rows->error(
        "--likelihood is given, but the table has none; --columns likelihood=NAME names a column");
  }
  Observations observations;
  observations.files = {path};
  observations.layout = {.dimensions = static_cast<int>(first.position.size()),
                         .has_numbers = of[role::frame] || (columns->is_wide && !of[role::time]),
                         .has_times = of[role::time] && !(of[role::frame] && options.fps),
                         .has_velocities = !first.velocity.empty(),
                         .is_in_degrees = columns->is_in_degrees};
  observations.tracker = columns->tracker;
  observations.source = describe_columns(*columns);
  observations.on_no_position = columns->other_parts;
  observations.is_wide = columns->is_wide;
  observations.length_unit = columns->length_unit;
  if (of[role::id]) observations.id_heading = excerpt(columns->headings[*of[role::id]].text);
  for (const AnimalColumns& animal : columns->animals) {
    if (!animal.name.empty()) observations.animal_names.push_back(animal.name);
  }
  VOLERY_TRY(TrackTableReader(*rows, *columns, options, observations).read_all());
  if (columns->tracker->pads_z && !options.columns.contains("z")) flatten_if_level(observations);
  for (const std::string& note : rows->notes()) observations.notes.push_back(note);
  for (const std::string& note : columns->notes) observations.note(note);
  return observations;
}

}  // namespace volery::core
