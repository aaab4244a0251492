#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cells/convention.hpp"
#include "csv/records.hpp"

namespace infogain::csv {

/// The top left corner of a file, from which its dialect is settled.
class Sample {
 public:
  static constexpr std::uint32_t maxColumns = 256;

  struct Row : Record {
    /// Its first cells, up to its extent.
    std::vector<std::string> texts;
    std::vector<Shape> shapes;
    std::vector<std::array<double, 2>> values;
    /// How many of those are not empty.
    std::uint32_t filled = 0;
    bool followsBlank = false;

    [[nodiscard]] std::string_view text(std::uint32_t column) const {
      return column < texts.size() ? std::string_view(texts[column]) : std::string_view();
    }
  };

  /// Both `text` and `chunk`, which is of it, must outlast the sample.
  Sample(std::string_view text, const Chunk& chunk, const CellRules& rules);

  /// The shapes of a column's cells from row `first` down.
  [[nodiscard]] Tally tally(std::uint32_t column, std::size_t first) const;

  /// What most of those cells are: numbers, dates or, failing that, labels.
  [[nodiscard]] Kind kindBelow(std::uint32_t column, std::size_t first) const;

  /// Whether a cell's text comes again further down its column.
  [[nodiscard]] bool recurs(std::size_t row, std::uint32_t column) const;

  std::string_view text;
  std::vector<Row> rows;
};

/// Whether the cell is a value of the kind of its column.
constexpr bool isValueOf(Kind kind, Shape shape) {
  return kind == Kind::Date ? isDate(shape) : kind == Kind::Numeric && isNumber(shape);
}

}  // namespace infogain::csv
