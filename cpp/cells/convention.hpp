#pragma once

#include <cstdint>
#include <optional>

#include "cells/cell.hpp"

namespace infogain::cells {

/// Counts of the shapes of a column's cells.
struct Tally {
  ShapeCounts counts{};
  std::uint32_t marks = 0;

  void add(const Cell& cell) {
    ++counts[static_cast<std::size_t>(cell.shape)];
    marks |= cell.marks;
  }
  void add(const Tally& other);

  std::uint32_t operator[](Shape shape) const { return counts[static_cast<std::size_t>(shape)]; }
  /// The cells whose shape is from `first` to `last`.
  [[nodiscard]] std::uint32_t sum(Shape first, Shape last) const;
  /// The cells that are not missing markers.
  [[nodiscard]] std::uint32_t filled() const { return sum(Shape::Whole, Shape::Text); }
};

/// How every cell of one column is read.
struct Convention {
  Kind kind = Kind::Numeric;
  /// A decimal comma, or the day first: the index into `Cell::values`.
  bool continental = false;
  /// Accountants write "-" for zero among amounts such as "$5" and "(5)".
  bool dashIsZero = false;
  /// Some cells fit both notations, as "1,234" does, and no other cell decides.
  bool isAmbiguous = false;

  /// The cell's number or time, or NaN.
  [[nodiscard]] double valueOf(const Cell& cell) const {
    if (cell.shape == Shape::Dash && dashIsZero) return 0;
    const bool fits = kind == Kind::Date ? isDate(cell.shape) : isNumber(cell.shape);
    return fits ? cell.values[continental ? 1 : 0] : missingNumber;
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

/// Whether a marker is missing in a column of labels with this tally, and not a label itself.
bool isMissingAmongLabels(Shape shape, const Tally& tally, const CellRules& rules);

}  // namespace infogain::cells
