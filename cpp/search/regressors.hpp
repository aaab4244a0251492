#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "table/column.hpp"

namespace infogain {

/// A column of a least-squares design.
struct Regressor {
  /// If it has them, it is 0 in all other rows.
  std::optional<SharedArray<std::uint32_t>> rows;
  /// One a row, or one for each of `rows`. A dummy has none: it is 1.
  SharedArray<double> values;
  /// A power of two by which no square overflows or vanishes.
  double scale = 1;
  /// Of the scaled values. It stands in for a missing one.
  double mean = 0;

  /// Writes the scaled values of the rows from `first` on.
  void read(std::uint32_t first, std::span<double> scaled) const;
};

/// How many regressors a column has at most, found without making them.
Task<std::uint32_t> countRegressors(Context& context, const Column& column);

/// A column of numbers is one regressor, or none if it is constant. Labels have a dummy for each
/// level but the commonest. Either way, missing values have a dummy of their own. Throws if a
/// number is infinite.
Task<std::vector<Regressor>> regressorsOf(Context& context, const Column& column);

}  // namespace infogain
