#pragma once

#include <cstddef>

#include "csv/sample.hpp"

namespace infogain::csv {

/// What a row seems to be, from the rows below it.
enum class Role : std::uint8_t {
  /// It has text above numbers or dates.
  Names,
  /// Nothing tells, as in a table of text alone.
  Unknown,
  /// It has numbers above numbers, but they may be names.
  PerhapsData,
  Data,
};

Role roleOf(const Sample& sample, std::size_t row);

/// For a row whose role is unknown. "red,big" is data if both labels come again in their columns.
Role roleOfLabels(const Sample& sample, std::size_t row);

/// The first row of the table itself, below any titles and comments.
std::size_t findFirstRow(const Sample& sample, char delimiter, bool hasHeader);

/// Whether the row is NumPy's "# x y" above rows of this width, with its mark as a cell of its own.
bool namesAfterMark(const Sample::Row& row, std::uint32_t width);

/// Whether every row from `first` down starts with a name that the header has no cell for, as R's
/// `write.table` leaves it.
bool hasRowNames(const Sample& sample, std::size_t header, std::size_t first, char delimiter);

}  // namespace infogain::csv
