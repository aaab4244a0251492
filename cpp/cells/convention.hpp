#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "cells/cell.hpp"
#include "cells/date.hpp"

namespace infogain::cells {

/// Counts of the shapes of a column's cells.
struct Tally {
  ShapeCounts counts{};
  Marks marks = 0;
  std::bitset<100> shortYears;

  void add(const Cell& cell) {
    ++counts[static_cast<std::size_t>(cell.shape)];
    note(cell);
  }
  /// Adds all but the count.
  void note(const Cell& cell) {
    marks |= cell.marks;
    if (cell.shortYear >= 0) shortYears[cell.shortYear] = true;
  }
  void add(const Tally& other);

  std::uint32_t operator[](Shape shape) const { return counts[static_cast<std::size_t>(shape)]; }
  /// The cells whose shape is from `first` to `last`.
  [[nodiscard]] std::uint32_t sum(Shape first, Shape last) const;
  [[nodiscard]] std::uint32_t numbers() const { return sum(Shape::Whole, Shape::Code); }
  [[nodiscard]] std::uint32_t decimals() const { return sum(Shape::Exact, Shape::AmbiguousPoint); }
  [[nodiscard]] std::uint32_t dates() const { return sum(Shape::Date, Shape::AmbiguousDate); }
  /// The cells that are not missing markers.
  [[nodiscard]] std::uint32_t filled() const { return sum(Shape::Whole, Shape::Text); }
};

/// How every cell of one column is read.
struct Convention {
  Kind kind = Kind::Numeric;
  /// A decimal comma, the day first or minutes first: the index into `Cell::values`.
  bool isAlternate = false;
  /// Accountants write "-" for zero among amounts such as "$5" and "(5)".
  bool dashIsZero = false;
  /// Some cells fit both notations, as "1,234" does, and no other cell decides.
  bool isAmbiguous = false;
  /// A column of dates holds times without a date.
  bool isTimes = false;
  /// The last of the hundred years in which two-digit years fall.
  std::int16_t lastYear = 2040;

  /// The cell's number or time, or NaN.
  [[nodiscard]] double valueOf(const Cell& cell) const {
    if (cell.shape == Shape::Dash && dashIsZero) return 0;
    const bool fits = kind != Kind::Date
                          ? isNumber(cell.shape)
                          : isDate(cell.shape) && (cell.shape == Shape::Time) == isTimes;
    if (!fits) return missingNumber;
    const double value = cell.values[isAlternate ? 1 : 0];
    return cell.shortYear < 0 ? value : inCentury(value, cell.shortYear, lastYear);
  }

  [[nodiscard]] int yearOf(int shortYear) const {
    return lastYear - ((lastYear - shortYear) % 100);
  }

  /// The cells that are neither missing nor values of this convention.
  [[nodiscard]] std::uint32_t straysIn(const Tally& tally) const;

  /// Whether the two give these cells the same values.
  [[nodiscard]] bool readsLike(const Convention& other, const Tally& tally) const;
};

/// The one place where a column's convention is chosen. It is of numbers or dates if most cells are
/// or, where the user declared that kind, if any is.
Convention inferConvention(const Tally& tally, const CellRules& rules,
                           std::optional<Kind> declared);

/// "NA", "-" or "?", for the shapes that may be labels or missing. Empty for the others.
std::string_view markerOf(Shape shape);

/// Whether a marker is missing in a column of labels with this tally, and not a label itself.
bool isMissingAmongLabels(Shape shape, const Tally& tally, const CellRules& rules);

}  // namespace infogain::cells
