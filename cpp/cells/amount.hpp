#pragma once

#include <string_view>

#include "cells/cell.hpp"

namespace infogain::cells {

/// The fast path for amounts. After "$5" or "5%" has been read in full, cells with the same signs
/// need only their digits read.
class AmountReader {
 public:
  struct Amount {
    /// `Text` if the cell must be read in full.
    Shape shape = Shape::Text;
    double value = 0;
  };

  /// `model` is a number with signs, and `cell` is what it was read as.
  AmountReader(std::string_view model, const Cell& cell, bool decimalComma);

  [[nodiscard]] Amount read(std::string_view text) const;

 private:
  std::string_view prefix_;
  std::string_view suffix_;
  bool isUsable_;
  bool decimalComma_;
  /// The places by which a percent sign moves the decimal mark.
  std::size_t shift_;
  double sign_;
};

}  // namespace infogain::cells
