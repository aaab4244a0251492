// Operations on a table that is held whole.
#pragma once

#include "engine/columns.hpp"
#include "table/sparse_matrix.hpp"

namespace infogain::engine {

/// The size of the work that a call is about to bring.
struct Counts {
  double rows = 0;
  double columns = 0;
  double pairs = 0;
  double topPairs = 0;
  double matrixColumns = 0;
  double regressors = 0;
};
/// Refuses it before any column is moved.
void checkLimits(Session& session, const Counts& counts);

struct StoreRequest {
  ColumnsRef columns;
  std::uint32_t at = 0;
};
/// Keeps columns from place `at` on. They share the buffer they came in, if they need it.
Task<> storeColumns(Context& context, Session& session, const StoreRequest& request);

struct SparseRequest {
  struct Array {
    std::uint32_t at = 0;
    std::uint32_t length = 0;
  };
  BufferRef buffer;
  bool byRow = false;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  Array indptr;
  Array indices;
  Array data;
};
Task<> storeSparse(Context& context, Session& session, const SparseRequest& request);

struct TableSummary {
  std::vector<Kind> kinds;
  std::vector<std::uint32_t> missing;
};
/// Makes the session a `Table` of these columns and nothing else.
Task<TableSummary> keepTable(Context& context, Session& session, const ColumnsRef& request);

struct ExportRequest {
  ColumnsRef columns;
  std::optional<std::vector<std::uint32_t>> rows;
};
struct ExportedLabels {
  SharedArray<std::uint32_t> codes;
  /// The labels in UTF-8, end to end.
  SharedArray<char> bytes;
  SharedArray<std::uint32_t> ends;
};
struct ExportedColumn {
  Kind kind = Kind::Numeric;
  std::variant<Numbers, ExportedLabels> cells;
};
Task<std::vector<ExportedColumn>> exportColumns(Context& context, Session& session,
                                                const ExportRequest& request);

struct CompressRequest {
  ColumnsRef columns;
  bool byRow = false;
};
/// Some columns of a sparse matrix, as a matrix.
Task<SparseMatrix> compressColumns(Context& context, Session& session,
                                   const CompressRequest& request);

}  // namespace infogain::engine
