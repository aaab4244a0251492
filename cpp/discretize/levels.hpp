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

/// The same, unless there are more than `most` distinct numbers.
Task<std::optional<Levels>> codeFewLevels(Context& context, const Column& column, std::size_t most,
                                          Codes& codes);

/// Gives each number its bin.
Task<> codeBins(Context& context, const Column& column, std::span<const double> cuts,
                bool hasMissing, Codes& codes);

/// Cuts, with the least and greatest value in each bin. By those a cut can be shown with few digits
/// and still on the right side of every value. An empty bin has Infinity and -Infinity.
struct Intervals {
  std::vector<double> cuts;
  std::vector<double> least;
  std::vector<double> greatest;
};

/// `bins` are the column's codes by those cuts.
Intervals intervalsOf(const Column& column, std::vector<double> cuts, const Codes& bins);

}  // namespace infogain
