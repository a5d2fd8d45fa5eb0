#include "study/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <limits>
#include <map>

#include "plots/quantities.hpp"
#include "scene/address.hpp"
#include "tables/number_reader.hpp"
#include "tables/table_rows.hpp"

namespace volery::core {
namespace {

constexpr double kEmptyCell = std::numeric_limits<double>::quiet_NaN();

bool names_seeds(const Heading& heading) {
  return heading.name == "seeds" || heading.name == "seed";
}

bool names_key(const std::string& heading) {
  const Result<Address> address = parse_address(heading);
  return address.ok() && find_key(address->table, address->key) != nullptr;
}

class SweepReader {
 public:
  SweepReader(TableRows& rows, SweepTable& table) : rows_(rows), table_(table) {}

  Status read(std::span<const std::string> shown) {
    VOLERY_TRY(find_columns(shown));
    VOLERY_TRY(rows_.preview([&] {
      for (const std::string_view cell : rows_.cells()) numbers_.learn(cell);
    }));
    for (std::size_t count = 0;; ++count) {
      const Result<bool> has_row = rows_.next();
      VOLERY_TRY(has_row);
      if (!*has_row) break;
      if (count == kMaxRuns) return rows_.error("the table is past the limit of a million rows");
      VOLERY_TRY(read_row());
    }
    if (table_.rows.empty()) return rows_.error("the table has no rows");
    for (std::size_t row = 0; row < runs_.size(); ++row) {
      for (const std::vector<double>& values : runs_[row]) {
        table_.rows[row].estimates.push_back(estimate_of(values));
      }
    }
    return {};
  }

 private:
  Status find_columns(std::span<const std::string> shown) {
    const std::vector<Heading>& headings = rows_.headings();
    seeds_ =
        static_cast<std::size_t>(std::ranges::find_if(headings, names_seeds) - headings.begin());
    if (seeds_ == headings.size()) return rows_.error("a sweep's table needs its header");
    is_summary_ = headings[seeds_].name == "seeds";
    for (const Heading& heading : headings) {
      std::ranges::replace(names_.emplace_back(lowercase(heading.text)), ' ', '_');
    }
    std::vector<std::string_view> known;
    for (std::size_t column = 0; column < headings.size(); ++column) {
      const std::string& name = names_[column];
      // pandas and R put their row numbers first, under no heading.
      if (name.empty() || name.starts_with("unnamed:") || column == seeds_) continue;
      const bool is_result = is_measure(name) || (name.ends_with("_spread") &&
                                                  is_measure(name.substr(0, name.rfind('_'))));
      if (names_key(name) || (column < seeds_ && !is_result)) {
        keys_.push_back(column);
        const std::string text = text_of_cell(headings[column].text);
        table_.variations.push_back({names_key(name) && !names_key(text) ? name : text, {}});
      } else if (!name.ends_with("_spread")) {
        known.push_back(name);
      }
    }
    places_.resize(keys_.size());
    if (keys_.empty()) return rows_.error("the sweep varied no key, so there is no x axis");
    if (known.empty()) return rows_.error("the table has no measures");
    const Result<std::vector<std::size_t>> indexes = find_shown(shown, known);
    VOLERY_TRY(indexes);
    for (const std::size_t index : *indexes) table_.quantities.emplace_back(known[index]);
    return {};
  }

  // Undefined if there is no such column.
  Result<double> number_under(const std::string& heading) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find(names_, heading) - names_.begin());
    if (column == rows_.headings().size() || marks_gap(rows_.cells()[column])) return kEmptyCell;
    Result<double> number = numbers_.read<double>(rows_.cells()[column]);
    if (number.ok()) return number;
    return rows_.error(fmt::format("{} {}", excerpt(heading), number.error().message));
  }

  Result<std::vector<std::uint32_t>> read_places() {
    std::vector<std::uint32_t> places;
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      const std::string_view cell = rows_.cells()[keys_[key]];
      if (cell.empty()) return rows_.error(excerpt(table_.variations[key].key) + " is missing");
      const Result<double> number = numbers_.read<double>(cell);
      Value value{text_of_cell(cell)};
      if (number.ok() && std::isfinite(*number)) value.held = *number;
      const auto& [name, values] = table_.variations[key];
      if (!values.empty() && values.front().held.index() != value.held.index()) {
        return rows_.error(fmt::format("{} mixes numbers and words: {} and {}", excerpt(name),
                                       in_quotes(label_of(values.front())), in_quotes(cell)));
      }
      const auto [entry, is_new] = places_[key].try_emplace(label_of(value), places_[key].size());
      if (is_new) table_.variations[key].values.push_back(std::move(value));
      places.push_back(static_cast<std::uint32_t>(entry->second));
    }
    return places;
  }

  Status read_row() {
    const Result<std::vector<std::uint32_t>> places = read_places();
    VOLERY_TRY(places);
    const auto [entry, is_new] = row_of_.try_emplace(*places, table_.rows.size());
    if (is_new) table_.rows.push_back({*places, 0});
    if (!is_summary_) return read_run(entry->second);
    if (!is_new) return rows_.error("these values of the keys are in an earlier row too");
    const Result<double> seeds = number_under(names_[seeds_]);
    VOLERY_TRY(seeds);
    if (!(*seeds >= 1 && *seeds <= kMaxRuns))
      return rows_.error("seeds must be from 1 to a million");
    table_.rows.back().seeds = static_cast<std::size_t>(*seeds);
    for (const std::string& quantity : table_.quantities) {
      const Result<double> value = number_under(quantity);
      const Result<double> spread = number_under(quantity + "_spread");
      VOLERY_TRY(value);
      VOLERY_TRY(spread);
      table_.rows.back().estimates.push_back({*value, std::abs(*spread)});
    }
    return {};
  }

  Status read_run(std::size_t row) {
    ++table_.rows[row].seeds;
    if (row == runs_.size()) runs_.emplace_back(table_.quantities.size());
    for (std::size_t quantity = 0; quantity < table_.quantities.size(); ++quantity) {
      const Result<double> value = number_under(table_.quantities[quantity]);
      VOLERY_TRY(value);
      runs_[row][quantity].push_back(*value);
    }
    return {};
  }

  TableRows& rows_;
  SweepTable& table_;
  NumberReader numbers_{rows_.delimiter(), std::nullopt};
  std::vector<std::string> names_;  // of the columns, as a sweep spells them
  std::size_t seeds_ = 0;           // its column
  bool is_summary_ = false;
  std::vector<std::size_t> keys_;                           // their columns
  std::vector<std::map<std::string, std::size_t>> places_;  // of each key's values
  std::map<std::vector<std::uint32_t>, std::size_t> row_of_;
  std::vector<std::vector<std::vector<double>>> runs_;  // by row, then by quantity
};

}  // namespace

Result<SweepTable> table_of(const SweepResult& result, std::span<const std::string> shown) {
  const Sweep& sweep = result.sweep;
  const std::vector<std::string_view> known = quantities_of(result.plan);
  const Result<std::vector<std::size_t>> indexes = find_shown(shown, known);
  VOLERY_TRY(indexes);
  SweepTable table{.name = std::filesystem::path(sweep.scene.name).filename().string(),
                   .variations = sweep.variations,
                   .discard = sweep.sampling.discard};
  const auto is_fixed = [&](std::string_view key) {
    return std::ranges::count(sweep.variations, key, &Variation::key) == 0;
  };
  if (const Result<Script> first = sweep.script_of(0); first.ok()) {
    if (is_fixed("model")) table.model = first->scene.model;
    if (is_fixed("world.size")) table.dimensions = first->scene.dimensions();
  }
  for (const std::size_t index : *indexes) table.quantities.emplace_back(known[index]);
  for (std::size_t combination = 0; combination < sweep.combinations(); ++combination) {
    SweepTable::Row row{{}, sweep.seeds};
    std::size_t stride = sweep.combinations();
    for (const Variation& variation : sweep.variations) {
      stride /= variation.values.size();
      row.places.push_back(
          static_cast<std::uint32_t>(combination / stride % variation.values.size()));
    }
    for (const std::size_t index : *indexes) {
      row.estimates.push_back(result.records.empty() ? Estimate{kEmptyCell, kEmptyCell}
                                                     : result.estimate(combination, index));
    }
    table.rows.push_back(std::move(row));
  }
  return table;
}

Result<SweepTable> read_sweep_table(const std::string& path, std::span<const std::string> shown) {
  Result<TableRows> rows = TableRows::open(
      path,
      {[](std::span<const Heading> headings) { return std::ranges::any_of(headings, names_seeds); },
       "a column seeds or seed, as a sweep writes with --summary or -o"});
  VOLERY_TRY(rows);
  SweepTable table{.name = std::filesystem::path(path).filename().string()};
  VOLERY_TRY(SweepReader(*rows, table).read(shown));
  table.notes = rows->notes();
  return table;
}

}  // namespace volery::core
