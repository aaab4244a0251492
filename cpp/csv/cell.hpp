#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "csv/options.hpp"
#include "table/column.hpp"

namespace infogain::csv {

/// What a cell could be, judged without its column.
enum class Shape : std::uint8_t {
  Missing,
  /// Missing among numbers and dates, but a label among labels: "Na", "Null".
  LooseMissing,
  Na,
  Dash,
  QuestionMark,

  /// A number with no decimal mark to doubt.
  Whole,
  PointNumber,
  CommaNumber,
  /// "1,234" and "1.234", whose mark may be decimal or separate thousands.
  DoubtfulComma,
  DoubtfulPoint,
  /// Digits that name something: with leading zeros, or too many for a double.
  Code,

  Date,
  MonthFirstDate,
  DayFirstDate,
  DoubtfulDate,

  Boolean,
  Capitals,
  Symbols,
  Text,
};

inline constexpr std::size_t shapeCount = static_cast<std::size_t>(Shape::Text) + 1;

/// How many cells had each shape.
using ShapeCounts = std::array<std::uint32_t, shapeCount>;

/// A longer text is no number or date.
inline constexpr std::size_t longestValue = 400;

constexpr bool isMarker(Shape shape) { return shape < Shape::Whole; }
constexpr bool isNumber(Shape shape) { return shape >= Shape::Whole && shape <= Shape::Code; }
constexpr bool isDate(Shape shape) { return shape >= Shape::Date && shape <= Shape::DoubtfulDate; }
constexpr bool isText(Shape shape) { return shape >= Shape::Boolean; }

/// What stands around a number or within a date, as bits. Each currency has its own.
namespace marks {
inline constexpr std::uint32_t bare = 1;
inline constexpr std::uint32_t percent = 2;
inline constexpr std::uint32_t brackets = 4;
inline constexpr std::uint32_t dots = 8;
inline constexpr std::uint32_t firstCurrency = 16;
inline constexpr std::uint32_t currencies = ~(firstCurrency - 1);
}  // namespace marks

struct Cell {
  Shape shape = Shape::Text;
  std::uint32_t marks = 0;
  /// With a decimal point or the month first; then with a decimal comma or the day first. NaN
  /// where that reading does not fit.
  std::array<double, 2> values{missingNumber, missingNumber};
};

/// Whether the user named the text as a missing value.
bool isListedMissing(std::string_view text, const CellRules& rules);

/// Every reading of trimmed text. In a column that is declared to be dates, so is "20240131".
Cell readCell(const std::string_view& text, const CellRules& rules, bool declaredDate = false);

}  // namespace infogain::csv
