#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/raw_vector.hpp"
#include "table/column.hpp"

namespace infogain::relief {

/// A column as ReliefF compares it: numbers scaled into [0, 1], or labels as whole numbers.
/// NaN is missing.
struct Attribute {
  /// Row `r` of the column goes to `places[r]`.
  static Task<Attribute> of(Context& context, const Column& column,
                            std::span<const std::uint32_t> places);

  /// How much two values differ, from 0 to 1. NaN if either is missing.
  static double knownDifference(double a, double b) { return std::min(std::abs(a - b), 1.0); }

  /// The same for any two of its values.
  [[nodiscard]] double difference(double a, double b) const {
    if (const double gap = knownDifference(a, b); !std::isnan(gap)) return gap;
    if (labels) return fromMissingLabel;
    const double known = std::isnan(a) ? b : a;
    return std::isnan(known) ? 1 : std::max(known, 1 - known);
  }

  /// One a row or, if sparse, one for each of `rows`. The other rows hold `zero`.
  RawVector<double> values;
  RawVector<std::uint32_t> rows;
  double zero = 0;
  bool sparse = false;

  bool labels = false;
  double fromMissingLabel = 0;
  /// False if every pair of rows differs alike, so that it says nothing.
  bool varies = false;
};

}  // namespace infogain::relief
