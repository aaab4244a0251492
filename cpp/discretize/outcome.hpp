#pragma once

#include <optional>
#include <span>
#include <vector>

#include "discretize/target.hpp"

namespace infogain {

/// The number a row whose mean is a bin's effect: 1 for the `positive` class and 0 for any other,
/// or else the target's own value. Nothing for labels without a `positive`.
std::optional<RawVector<double>> outcomeOf(const Target& target,
                                           std::optional<std::uint32_t> positive);

struct Moments {
  std::uint32_t rows = 0;
  double mean = 0;
  /// The standard deviation, as a sample estimates it.
  double deviation = 0;
};

/// Of the outcome in each level. The order of the rows does not show in them.
Task<std::vector<Moments>> momentsByLevel(Context& context, const Codes& codes,
                                          std::span<const double> outcome);

}  // namespace infogain
