#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "table/text_list.hpp"

namespace infogain {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

/// What a column's cells showed together, and one of them alone might not. A model saves it, so
/// that new rows are read as the training rows were. See `ColumnFormat` in web/input/format.ts.
struct Format {
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  /// The last of the hundred years in which two-digit years fall.
  std::optional<int> lastYear;
  std::string unit;
  /// The user's lists of markers: in place of the usual ones, and besides them.
  std::optional<std::vector<std::string>> missing;
  std::vector<std::string> alsoMissing;
  /// Those of "NA", "-" and "?" that are labels.
  std::vector<std::string> markerLabels;
  bool dashIsZero = false;
  /// "20240131" and "2024" are dates.
  bool digitDates = false;
  /// The cells are times such as "9:15" and not dates; and that one is 9 minutes and 15 seconds.
  bool times = false;
  bool minutesFirst = false;
  /// "TRUE" and "true" are two labels.
  bool keepsCase = false;
  /// Some cells did not fit and became missing, so new cells cannot show another notation.
  bool strict = false;

  bool operator==(const Format&) const = default;
};

/// How a column was made from text.
struct Provenance {
  Format format;
  /// The cells that are missing for a marker such as "NA", and the first of them.
  std::uint32_t markerCount = 0;
  std::string firstMarker;
  /// Those of "NA", "-" and "?" that are among them.
  std::vector<std::string> missingMarkers;
  /// Its cells fit either decimal mark or date order, and none of them decided.
  bool isGuess = false;
  /// Texts that differ may have become one value: "1.1" and "1.10", or "x" and an empty cell.
  bool isLossy = false;
  /// The text of each row, if they are so few that they may not show their format.
  TextList texts;
};

}  // namespace infogain
