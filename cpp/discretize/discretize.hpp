#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/context.hpp"
#include "discretize/best_partition.hpp"
#include "discretize/bin_counts.hpp"
#include "discretize/listing.hpp"
#include "discretize/target.hpp"
#include "info/codes.hpp"
#include "table/column.hpp"

namespace infogain {

struct CutRule {
  /// Only the last three bin a categorical column.
  enum class Method : std::uint8_t {
    Mdl,
    EqualFrequency,
    EqualWidth,
    Custom,
    Optimal,
    /// As `Custom`, with a bin a label. More labels than `bins`, if that is given, are joined as
    /// by `Optimal`.
    Ranked,
    /// As `Custom`, with no bins for labels but those in `listed`.
    Saved,
  };

  Method method = Method::Mdl;
  /// For `Optimal`, the most.
  std::uint32_t bins = 0;
  /// For `Optimal`: the least share of the rows in a bin, and each column's trend.
  double minShare = 0;
  std::vector<Trend> trends;
  /// Where they are given: rising, finite cuts for each column.
  std::vector<std::vector<double>> cuts;
  /// For each column, unless none has any: values whose bins come after those that the method
  /// makes.
  std::vector<Listing> listed;
  std::optional<std::uint32_t> positive;
};

struct Discretized {
  /// For numbers.
  Intervals intervals;
  /// For labels: the bins that the method made.
  std::optional<Listing> listing;
  /// With the listed ones.
  std::uint32_t binCount = 0;
  /// For every row, with or without a target. After the bins come missing values, and then the
  /// labels that have no bin.
  Codes bins;
  /// If there is a target: for the bins, and then the missing values.
  BinCounts counts;
};

/// Bins each column that the method has bins for. `target` is null if there is none.
Task<std::vector<std::optional<Discretized>>> discretize(Context& context, const Columns& columns,
                                                         const Target* target, const CutRule& rule);

/// The bins of a sparse column, counted from the bin of zero so that they are sparse too.
SparseNumbers binsFromZero(const Discretized& column);

}  // namespace infogain
