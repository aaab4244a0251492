#pragma once

#include "discretize/binner.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// Analyses the columns of a table. Where `known` has a column's feature for the same target and
/// binning, its bins are reused; it may be empty or hold nulls.
Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known = {},
                       std::string_view phase = "scoring");

}  // namespace infogain
