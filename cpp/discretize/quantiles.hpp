#pragma once

#include <array>
#include <span>
#include <vector>

#include "discretize/ordered_column.hpp"

namespace infogain {

/// The cuts of the bins that tests look at: eighths, and finer in the tails, where most of a shift
/// shows. They keep 98% of what the exact ranks say of a normal column.
inline constexpr std::array testedQuantiles{1 / 64.0, 1 / 16.0,  1 / 8.0,  2 / 8.0,
                                            3 / 8.0,  4 / 8.0,   5 / 8.0,  6 / 8.0,
                                            7 / 8.0,  15 / 16.0, 63 / 64.0};

/// The cuts of the `bins` bins that lose least of a normal column, whose density goes as the cube
/// root of the column's (Panter and Dite, 1951).
std::vector<double> resolvingQuantiles(std::uint32_t bins);

/// Replaces `splits` with the boundary between distinct values that is nearest each quantile, and
/// counts those bins. Gives how many of the quantiles fall among equal values.
Task<std::uint32_t> splitAtQuantiles(Context& context, OrderedColumn& column,
                                     std::span<const double> quantiles,
                                     std::vector<std::uint32_t>& splits, Contingency& counts);

}  // namespace infogain
