#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace infogain::csv {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

/// What bears on the meaning of a cell, beyond its own column.
struct CellRules {
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  std::optional<std::vector<std::string>> missing;
  /// The decimal mark that the file's other columns agree on.
  std::optional<char> usualDecimal;
  bool semicolons = false;
  /// The cells are from a file, so messages can name the reading options.
  bool fromFile = false;
};

/// What the user settled. The rest is inferred.
struct ReadOptions {
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<bool> unitsRow;
  std::optional<std::uint32_t> skipRows;
  std::optional<std::uint32_t> skipFooter;
  CellRules cells;
};

}  // namespace infogain::csv
