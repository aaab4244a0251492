#pragma once

#include <cstdint>
#include <vector>

#include "discretize/best_split.hpp"
#include "discretize/ordered_column.hpp"

namespace infogain {

/// Fayyad and Irani's (1993) discretization: split where the class entropy falls most, for as long
/// as the fall pays for describing the split. Reuse one to reuse its memory.
class Mdl {
 public:
  /// Replaces `splits` with the first rank of each bin but the first. A split must also pay if
  /// every `designEffect` rows are taken for one.
  Task<> findSplits(Context& context, OrderedColumn& column, std::vector<std::uint32_t>& splits,
                    double designEffect);

 private:
  /// A segment that waits its turn. Its classes are the last `classCount` of `waitingClasses_`.
  struct Waiting {
    OrderedColumn::Ranks ranks;
    std::size_t classCount;
  };

  struct Whole;

  bool mayBeSplit(OrderedColumn& column, const Segment& segment, const Whole& whole);
  bool splitIfItPays(const Segment& segment, const Whole& whole, std::uint32_t rank);

  double designEffect_ = 1;
  BestSplit bestSplit_;
  // A stack of its own, for a column can be cut thousands deep.
  std::vector<Waiting> waiting_;
  std::vector<PresentClass> waitingClasses_;
  std::vector<PresentClass> classes_;
};

}  // namespace infogain
