#pragma once

#include <optional>
#include <span>
#include <vector>

#include "discretize/best_partition.hpp"
#include "discretize/binner.hpp"
#include "discretize/listing.hpp"

namespace infogain {

/// What the optimal bins are found against.
struct OptimalGoal {
  const Classes& classes;
  /// The class whose rate a trend is about. Without one, it is about the mean of `values`.
  std::optional<std::uint32_t> positive;
  /// Empty if there is a `positive`, or if the classes have no order.
  std::span<const double> values;
  BinLimits limits;
};

/// Finds the bins of the highest gain within limits, for one column after another. Columns are in
/// the classes' rows. Keep one a thread.
class OptimalBinner {
 public:
  /// The candidates are the column's percentiles, and the cuts of MDL.
  Task<std::vector<double>> findCuts(Context& context, const Column& column,
                                     const OptimalGoal& goal);

  /// Joins some of a column's levels, which are in the order of their values. The candidates are
  /// the runs of them by rising rate or mean.
  Task<Listing> joinLabels(Context& context, const LabelLevels& levels,
                           std::span<const std::uint32_t> joined, const OptimalGoal& goal);

 private:
  /// Levels that stay together: one, or all the rare ones.
  using Item = std::span<const std::uint32_t>;

  /// Runs of items.
  struct Joining {
    std::vector<Item> items;
    Partition partition;
  };

  Task<> sumOutcome(Context& context, const Contingency& counts, const Codes& codes,
                    std::optional<std::uint32_t> positive, std::span<const double> values);
  Task<Joining> joinInOrder(Context& context, std::span<const Item> items, const OptimalGoal& goal);

  Binner binner_;
  Contingency counts_;
  BestPartition best_;
  /// Of the outcome in each level.
  std::vector<double> sums_;
};

}  // namespace infogain
