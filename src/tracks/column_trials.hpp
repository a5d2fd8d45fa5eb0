// Where headings leave doubt, the first rows decide. A row that cannot be read ends a trial, and is
// reported when the table is read.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tables/number_reader.hpp"
#include "tables/table_rows.hpp"
#include "tracks/track_columns.hpp"

namespace volery::core {

// Clears the heading of each column that repeats an earlier one of the same role, cell for cell.
void clear_duplicate_headings(TableRows& rows, std::span<Heading> headings);

// Gives `columns` one of the candidates as its time, if the rows show that it is one.
void find_time_column(TableRows& rows, std::span<const std::size_t> candidates,
                      TrackColumns& columns);

// The candidate that follows animals. The first is kept unless another does clearly better.
std::size_t likeliest_id(TableRows& rows, std::span<const std::size_t> candidates,
                         const TrackColumns& columns, NumberReader numbers);

}  // namespace volery::core
