#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "forward/folds.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// A model's columns in the rows of a fold, each as a few ordered bins. Labels are put in order by
/// the target of the training rows.
struct Design {
  struct Column {
    [[nodiscard]] std::uint32_t allBins() const { return bins + (hasMissing ? 1 : 0); }

    /// Where its bins start in a histogram of all the columns.
    std::uint32_t offset;
    /// Missing values, if it has any, are one more.
    std::uint32_t bins;
    bool hasMissing;
    float designEffect;
    /// The bin that has nearly all the rows, if one has.
    std::optional<std::uint32_t> usual;
  };

  Design(const Problem& problem, const Terms& terms, const Fold& fold);

  std::vector<Column> columns;
  /// The bins of all the columns.
  std::uint32_t bins = 0;
  /// Row by row, in the fold's order.
  std::vector<std::uint8_t> cells;
  /// The columns with no usual bin.
  std::vector<std::uint32_t> dense;
  /// The other columns' unusual bins, as places in the histogram, and where each training row's
  /// start.
  std::vector<std::uint32_t> unusual;
  std::vector<std::uint32_t> starts;

 private:
  void listUnusual(std::size_t rows);
};

}  // namespace infogain::forward
