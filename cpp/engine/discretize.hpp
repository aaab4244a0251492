#pragma once

#include "discretize/discretize.hpp"
#include "engine/tables.hpp"

namespace infogain::engine {

struct DiscretizeRequest {
  ColumnsRef columns;
  CutRule rule;
  /// For a sparse table, which comes back whole: all its columns, and the places of those to cut.
  std::optional<CompressRequest> matrix;
  std::vector<std::uint32_t> places;
};
struct DiscretizedBatch {
  std::vector<Kind> kinds;
  /// 0 for a categorical column.
  std::vector<std::uint32_t> binCounts;
  /// All columns' end to end, with an entry a bin, so that a wide table is not many small arrays.
  Intervals intervals;
  /// For each column that was cut, unless there is a `matrix`.
  std::vector<decltype(Codes::values)> codes;
  std::optional<SparseMatrix> matrix;
  ColumnFormats formats;
};
Task<DiscretizedBatch> discretizeColumns(Context& context, Session& session,
                                         const DiscretizeRequest& request);

}  // namespace infogain::engine
