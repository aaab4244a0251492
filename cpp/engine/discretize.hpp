#pragma once

#include "discretize/discretize.hpp"
#include "discretize/stand_ins.hpp"
#include "engine/tables.hpp"
#include "rank/reading.hpp"

namespace infogain::engine {

struct DiscretizeRequest {
  ColumnsRef columns;
  CutRule rule;
  /// For each column, or empty if all are plain.
  std::vector<Reading> readings;
  /// For a sparse table, which comes back whole: all its columns, and the places of those to cut.
  std::optional<CompressRequest> matrix;
  std::vector<std::uint32_t> places;
};
struct DiscretizedBatch {
  std::vector<Kind> kinds;
  /// -1 for a column that is left as it is. The other fields have nothing of it.
  std::vector<std::int32_t> binCounts;
  /// All columns' end to end, with an entry an interval, so that a wide table is not many small
  /// arrays.
  Intervals intervals;
  /// For each column of labels.
  std::vector<Listing> listings;
  /// End to end too.
  BinCounts counts;
  std::vector<double> informationValues;
  /// For each column, unless there is a `matrix`.
  std::vector<decltype(Codes::values)> codes;
  std::optional<SparseMatrix> matrix;
  ColumnFormats formats;
};
Task<DiscretizedBatch> discretizeColumns(Context& context, Session& session,
                                         const DiscretizeRequest& request);

/// For columns of numbers.
Task<std::vector<StandIns>> findStandIns(Context& context, Session& session,
                                         const ColumnsRef& request);

}  // namespace infogain::engine
