#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/column.hpp"

namespace infogain::cells {

enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

/// What bears on the meaning of a cell, beyond its own column.
struct CellRules {
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  std::optional<std::vector<std::string>> missing;
  /// The decimal mark that the file's other columns agree on.
  std::optional<char> usualDecimal;
  /// The delimiter is a semicolon, which hints at decimal commas and day-first dates.
  bool semicolons = false;
  /// The cells are from a file, so messages can name the reading options.
  bool fromFile = false;
};

/// The lexical class of a cell: what it could be, judged without its column.
enum class Shape : std::uint8_t {
  Missing,
  /// Missing among numbers and dates, but a label among labels: "Na", "Null".
  LooseMissing,
  /// These three are usually missing, but may be labels: see `isMissingAmongLabels`.
  Na,
  Dash,
  QuestionMark,

  /// "12", "1.5" and "1,5"
  Whole,
  PointNumber,
  CommaNumber,
  /// "1,234" and "1.234", whose mark may be decimal or separate thousands.
  AmbiguousComma,
  AmbiguousPoint,
  /// Digits that name something: "02134", or too many for a double.
  Code,

  /// "2024-01-31", "1/31/2024", "31/1/2024" and "3/4/2024"
  Date,
  MonthFirstDate,
  DayFirstDate,
  AmbiguousDate,

  /// "true", "EMEA", "++" and anything else
  Boolean,
  Capitals,
  Symbols,
  Text,
};

inline constexpr std::size_t shapeCount = static_cast<std::size_t>(Shape::Text) + 1;

/// How many cells had each shape.
using ShapeCounts = std::array<std::uint32_t, shapeCount>;

/// A longer text is no number or date.
inline constexpr std::size_t maxValueBytes = 400;

constexpr bool isMarker(Shape shape) { return shape < Shape::Whole; }
constexpr bool isNumber(Shape shape) { return shape >= Shape::Whole && shape <= Shape::Code; }
constexpr bool isDate(Shape shape) { return shape >= Shape::Date && shape <= Shape::AmbiguousDate; }
constexpr bool isText(Shape shape) { return shape >= Shape::Boolean; }

/// Flags for the notation: "5", "5%", "(5)", "31.01.2024", and one for each currency.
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

/// Parses trimmed text in every notation. "20240131" is a date only if `declaredDate`.
Cell readCell(const std::string_view& text, const CellRules& rules, bool declaredDate = false);

}  // namespace infogain::cells
