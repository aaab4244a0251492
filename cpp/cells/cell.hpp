#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/column.hpp"

namespace infogain::cells {

/// What the user said of the cells.
struct CellOptions {
  std::optional<char> decimal;
  std::optional<DateOrder> dateOrder;
  /// Markers in place of the usual ones, and markers besides them.
  std::optional<std::vector<std::string>> missing;
  std::vector<std::string> alsoMissing;
};

/// What bears on the meaning of a cell, beyond its own column.
struct CellRules : CellOptions {
  /// The decimal mark that the file's other columns agree on.
  std::optional<char> usualDecimal = {};
  /// The delimiter is a semicolon, which hints at decimal commas and day-first dates.
  bool semicolons = false;
  /// The cells are from a file, so messages can name the reading options.
  bool fromFile = false;
  /// The file's own format says that "?" is missing, and no other label is.
  bool marksByQuestionMark = false;
  /// How the column was read when a model was trained on it.
  std::optional<Format> saved = {};

  [[nodiscard]] bool replacesMarkers() const { return missing || marksByQuestionMark; }
  [[nodiscard]] bool listsMarkers() const { return missing || !alsoMissing.empty(); }

  /// These rules for a column that a model has the format of.
  [[nodiscard]] CellRules with(const Format& format) const;
};

/// The lexical class of a cell: what it could be, judged without its column.
enum class Shape : std::uint8_t {
  Empty,
  Missing,
  /// Missing among numbers and dates, but a label among labels: "Na", "Null".
  LooseMissing,
  /// The same, but a column of nothing else is labels: ".", ":", "#DIV/0!".
  Placeholder,
  /// These three are usually missing, but may be labels: see `isMissingAmongLabels`.
  Na,
  Dash,
  QuestionMark,

  Whole,
  /// A JavaScript number among strings, which no notation applies to. See `exactPrefix`.
  Exact,
  /// "1.5" and "1,5"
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
  /// A time of day or a duration: "9:15 PM", "36:00:00".
  Time,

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
constexpr bool isDate(Shape shape) { return shape >= Shape::Date && shape <= Shape::Time; }
constexpr bool isText(Shape shape) { return shape >= Shape::Boolean; }

/// The byte that web/input/cells.ts puts before the text of a number such as 1.125.
inline constexpr char exactPrefix = '\x1b';

/// Flags for what a cell's notation shows, each with an example.
using Marks = std::uint64_t;
namespace marks {
inline constexpr Marks bare = 1;              // 5
inline constexpr Marks percent = 1U << 1U;    // 5%
inline constexpr Marks brackets = 1U << 2U;   // (5)
inline constexpr Marks dots = 1U << 3U;       // 31.01.2024
inline constexpr Marks digitDate = 1U << 4U;  // 20240131
inline constexpr Marks seconds = 1U << 5U;    // 1:02:03
inline constexpr Marks pastADay = 1U << 6U;   // 59:30
inline constexpr Marks lapTime = 1U << 7U;    // 1:23.4
inline constexpr Marks plusGrade = 1U << 8U;  // 1+
/// Each currency has its own.
inline constexpr Marks firstCurrency = 1U << 9U;
inline constexpr Marks currencies = ~(firstCurrency - 1);
}  // namespace marks

struct Cell {
  Shape shape = Shape::Text;
  Marks marks = 0;
  /// With a decimal point, the month first or hours first; then with a decimal comma, the day first
  /// or minutes first. NaN where that notation does not fit.
  std::array<double, 2> values{missingNumber, missingNumber};
  /// A two-digit year, or -1. The values put it after 2000.
  std::int8_t shortYear = -1;
};

/// Whether the user named the text as a missing value.
bool isListedMissing(std::string_view text, const CellRules& rules);

/// Parses trimmed text in every notation. "20240131" is a date only if it is declared one.
/// The `likely` kind is tried first, which changes only the time taken.
Cell readCell(const std::string_view& text, const CellRules& rules,
              std::optional<Kind> declared = {}, Kind likely = Kind::Numeric);

}  // namespace infogain::cells
