#pragma once

#include <cstdint>
#include <vector>

#include "forward/folds.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// A model's columns in the rows of a fold, each as a few ordered bins. Labels are put in order by
/// the target of the training rows.
struct Design {
  struct Column {
    /// Where its bins start in a histogram of all the columns.
    std::uint32_t offset;
    /// Missing values, if it has any, are one more.
    std::uint32_t bins;
    bool hasMissing;
    float designEffect;
  };

  Design(const Problem& problem, const Terms& terms, const Fold& fold);

  std::vector<Column> columns;
  /// The bins of all the columns.
  std::uint32_t bins = 0;
  /// Row by row, in the fold's order.
  std::vector<std::uint8_t> cells;
};

}  // namespace infogain::forward
