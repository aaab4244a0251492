#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "discretize/distinct_values.hpp"
#include "info/codes.hpp"
#include "table/column.hpp"

namespace infogain {

// In both codings, missing values are the last level if there are any.

/// Gives each label or distinct number a level.
Task<Levels> codeLevels(Context& context, const Column& column, Codes& codes);

/// Gives each number its bin.
Task<> codeBins(Context& context, const Column& column, std::span<const double> cuts,
                bool hasMissing, Codes& codes);

/// The least and greatest value in each bin, by which a cut can be shown with few digits and still
/// on the right side of every value. An empty bin has Infinity and -Infinity.
struct BinRanges {
  std::vector<double> least;
  std::vector<double> greatest;
};

Task<BinRanges> rangesOfBins(Context& context, const Column& column, const Codes& bins,
                             std::size_t binCount);

}  // namespace infogain
