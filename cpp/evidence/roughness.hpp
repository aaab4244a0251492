#pragma once

#include "evidence/crosstab.hpp"

namespace infogain {

/// Whether neighbouring numbers have anything in common, beyond what their rows do by chance.
struct Roughness {
  /// About 1 if each number goes its own way, as shop numbers do, and 0 for a smooth effect.
  double share = 0;
  /// How many standard deviations the neighbours' differences are above chance.
  double deviations = 0;
};

/// Of a table's first `levels`, which are numbers in order. A numeric target has `classScores`.
Roughness roughnessOf(const Crosstab& table, std::size_t levels,
                      std::span<const double> classScores);

}  // namespace infogain
