#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "core/context.hpp"
#include "rank/feature.hpp"
#include "rank/pair_table.hpp"
#include "search/subset_batch.hpp"

namespace infogain {

/// Hall's (1999) merit of a subset: the sum of SU(X,Y), over sqrt(size + 2 the sum of SU(X,W) over
/// its pairs). SU is symUncert or, with `adjust`, adjustedUncert.
class CfsMerit {
 public:
  /// The features need `Detail::Codes`, and `target` must outlive this.
  CfsMerit(const Context& context, const Features& features, const Classes& target, bool adjust);

  /// A merit for each subset. A feature's pairs are counted when it is first in a base.
  Task<std::vector<double>> of(Context& context, const SubsetBatch& batch);

  /// SU(X,Y) of each feature.
  [[nodiscard]] const std::vector<double>& relevance() const { return relevance_; }

 private:
  Task<> countPairsOf(Context& context, std::uint32_t feature);
  Task<> moveTo(Context& context, const Subset& base);

  PairTable table_;
  std::vector<double> relevance_;
  /// For sums of SU(X,W), of which each is at most 1.
  FixedPoint point_;
  /// For the features that were lately counted, their SU with every other.
  std::vector<std::vector<Fixed>> redundancy_;
  /// Those features, oldest first.
  std::deque<std::uint32_t> counted_;

  Subset base_;
  std::vector<bool> inBase_;
  /// For each feature, the sum of its SU with the base's other members.
  std::vector<Fixed> withBase_;
  double baseRelevance_ = 0;
  /// What is under the root.
  double baseSpread_ = 0;
};

}  // namespace infogain
