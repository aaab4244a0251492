#pragma once

#include <vector>

#include "table/column.hpp"

namespace infogain {

/// A way to take a column other than by its plain order or labels.
enum class Reading : std::uint8_t {
  Plain,
  /// Whole numbers as labels, such as shop numbers.
  Codes,
  /// Of a date, in UTC: from 0, from 1 for Monday, and from 1 for January.
  Hour,
  Weekday,
  Month,
  /// Only whether it is filled in.
  Presence,
};

/// The cycles that a column of dates goes through once and a half or more. In less, a cycle is
/// little but the plain order.
std::vector<Reading> cyclesOf(const Column& dates);

/// The column as it is read. Any reading but the plain one is categorical.
Task<Column> readAs(Context& context, Column column, Reading reading);

}  // namespace infogain
