#pragma once

#include <cstdint>
#include <vector>

#include "discretize/ordered_column.hpp"

namespace infogain {

/// Bins of about equal size. Equal values stay together, so there are fewer than were asked for
/// only if there are fewer distinct values. Reuse one to reuse its memory.
class EqualFrequency {
 public:
  /// Replaces `splits` with the first rank of each bin but the first.
  Task<> findSplits(Context& context, OrderedColumn& column, std::uint32_t bins,
                    std::vector<std::uint32_t>& splits);

 private:
  Task<> splitLargestBins(Context& context, OrderedColumn& column, std::uint32_t bins,
                          std::vector<std::uint32_t>& splits);

  /// A heap of the bins that may still be split.
  std::vector<OrderedColumn::Ranks> open_;
};

}  // namespace infogain
