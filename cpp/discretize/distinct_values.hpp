#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace infogain {

struct DistinctValues {
  /// In rising order, without NaN.
  std::vector<double> values;
  /// For each input, its place in `values`. NaN has `missingCode`.
  std::vector<std::uint32_t> codes;
};

/// Nothing if there are more than `most`. With `withZero`, zero is among them even if absent.
std::optional<DistinctValues> distinctValues(std::span<const double> values, std::size_t most,
                                             bool withZero = false);

}  // namespace infogain
