#pragma once

#include <cstdint>
#include <vector>

#include "discretize/ordered_column.hpp"

namespace infogain {

/// Replaces `splits` with the first rank of each bin but the first, for `bins` bins of about equal
/// size. Equal values stay together, so there are fewer only if there are fewer distinct values.
Task<> equalFrequencySplits(Context& context, OrderedColumn& column, std::uint32_t bins,
                            std::vector<std::uint32_t>& splits);

}  // namespace infogain
