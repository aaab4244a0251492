#pragma once

#include "discretize/target.hpp"
#include "evidence/normal_scores.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// How alike a column's rows are within groups: its intraclass correlation, from 0 if the groups
/// mean nothing to it, to 1 if it is fixed in each. Reuse one to reuse its memory.
class Clustering {
 public:
  /// Without `targetClustering` the codes are the target's own.
  Task<double> of(Context& context, const Codes& codes, LevelOrder order, const Classes& groups,
                  std::optional<double> targetClustering);

 private:
  class Weights;

  [[nodiscard]] double ofScores(std::span<const double> scores, const Weights& weights);
  [[nodiscard]] double ofLevels(const Weights& weights, bool averaged) const;

  Contingency byGroup_;
  NormalScores scores_;
  std::vector<double> sizes_;
  std::vector<double> sums_;
  std::vector<double> squares_;
};

/// The groups of a target's rows, from a code for each row that is below `count`.
Task<Groups> groupsOf(Context& context, RawVector<std::uint32_t> codes, std::uint32_t count,
                      const Target& target);

/// The same from a column in the target's rows. A row without a value is a group of its own.
Task<Groups> groupsOf(Context& context, const Column& column, const Target& target);

}  // namespace infogain
