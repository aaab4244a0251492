#pragma once

#include <span>
#include <vector>

#include "core/context.hpp"

namespace infogain {

/// One of several tests of the same question, and the share of the level that it is given.
struct WeightedTest {
  double weight;
  double pValue;
};

/// One p-value that pays for having tried them all: their weighted harmonic mean (Wilson, 2019).
double combinedPValue(std::span<const WeightedTest> tests);

/// The q-values of some p-values (Benjamini and Hochberg, 1995).
struct Discoveries {
  /// `tried` counts the tests, of which any beyond those given had larger p-values.
  static Task<Discoveries> among(Context& context, std::span<const double> pValues, double tried,
                                 double fdr);

  [[nodiscard]] bool isWeak(std::size_t index) const { return qValues[index] > fdr; }

  /// The places of the p-values, least first.
  std::vector<std::uint32_t> order;
  std::vector<double> qValues;
  /// The share of findings that may be false.
  double fdr = 0;
};

}  // namespace infogain
