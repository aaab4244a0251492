#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/raw_vector.hpp"

namespace infogain {

struct DistinctValues {
  /// In rising order, without NaN.
  RawVector<double> values;
  /// For each input, its place in `values`. NaN has `missingCode`.
  RawVector<std::uint32_t> codes;
};

/// Nothing if there are more than `most`. With `withZero`, zero is among them even if absent.
Task<std::optional<DistinctValues>> distinctValues(Context& context, std::span<const double> values,
                                                   std::size_t most, bool withZero = false);

}  // namespace infogain
