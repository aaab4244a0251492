#pragma once

#include <cstdint>
#include <vector>

#include "core/context.hpp"
#include "discretize/target.hpp"
#include "table/column.hpp"

namespace infogain::relief {

struct Options {
  /// For each class, or in all if the target is binned.
  std::uint32_t neighbours = 10;
  /// The most rows whose neighbours are sought. Any row can be a neighbour.
  std::uint32_t sampleSize = 5000;
  std::uint64_t seed = 0;
};

/// Each column's weight, from -1 to 1: by ReliefF (Kononenko, 1994) or, if the target is binned,
/// by RReliefF (Robnik-Šikonja and Kononenko, 1997) on its values.
Task<std::vector<double>> weights(Context& context, const Columns& columns, const Target& target,
                                  Options options);

}  // namespace infogain::relief
