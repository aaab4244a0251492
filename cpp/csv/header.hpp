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

/// The first row of the table itself, below any titles and comments.
std::size_t findFirstRow(const Sample& sample, bool hasHeader);

/// Whether the row under the header gives the columns' units: ",kg,(m/s)".
bool isUnitsRow(const Sample& sample, std::size_t row);

/// Whether every row from `first` down starts with a name that the header has no cell for, as R's
/// `write.table` leaves it.
bool hasRowNames(const Sample& sample, std::size_t header, std::size_t first, char delimiter);

}  // namespace infogain::csv
