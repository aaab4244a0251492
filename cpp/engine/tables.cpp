#include "engine/tables.hpp"

#include <utility>

#include "core/limits.hpp"

namespace infogain::engine {
namespace {

/// With a label a row, so that a few rows of an ID column do not bring all its labels.
Task<> pickRows(Context& context, Column& column, std::span<const std::uint32_t> rows) {
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const auto picked = std::make_shared<TextList>();
    RawVector<std::uint32_t> codes(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::uint32_t code = labels->codes[rows[i]];
      codes[i] = code == missingCode ? code : picked->size();
      if (code != missingCode) picked->add((*labels->labels)[code]);
      co_await picked->keepRoom(context, 2);
      co_await context.checkpoint(1);
    }
    column.cells = Labels{std::move(codes), picked};
    co_return;
  }
  const auto numbers = denseNumbers(column);
  RawVector<double> picked(rows.size());
  co_await context.inBlocks(rows.size(), [&](Block block) {
    for (const std::size_t i : block) picked[i] = numbers[rows[i]];
  });
  column.cells = Numbers{std::move(picked)};
}

ExportedColumn exported(const Column& column) {
  const auto* cells = std::get_if<Labels>(&column.cells);
  if (!cells) return {column.kind, Numbers{denseNumbers(column)}};
  const auto& [codes, labels] = *cells;
  return {column.kind, ExportedLabels{codes, {labels->joined(), labels}, {labels->ends(), labels}}};
}

}  // namespace

void checkLimits(Session&, const Counts& counts) {
  limits::rows.check(counts.rows);
  limits::columns.check(counts.columns);
  limits::pairs.check(counts.pairs);
  limits::topPairs.check(counts.topPairs);
  limits::matrixColumns.check(counts.matrixColumns);
  limits::regressors.check(counts.regressors);
}

Task<> storeColumns(Context& context, Session& session, const StoreRequest& request) {
  session.hold(request.at, co_await columnsOf(context, session, request.columns));
  session.buffers.erase(request.columns.buffer.id);
}

Task<> storeSparse(Context& context, Session& session, const SparseRequest& request) {
  const auto& [buffer, byRow, rows, columns, indptr, indices, data] = request;
  const SparseMatrix matrix{byRow,
                            rows,
                            columns,
                            itemsAt<std::int32_t>(session, buffer, indptr.at, indptr.length),
                            itemsAt<std::uint32_t>(session, buffer, indices.at, indices.length),
                            itemsAt<double>(session, buffer, data.at, data.length)};
  session.buffers.erase(buffer.id);
  session.columns = co_await columnsOf(context, matrix);
}

Task<TableSummary> keepTable(Context& context, Session& session, const ColumnsRef& request) {
  Columns columns = co_await columnsOf(context, session, request);
  TableSummary summary{std::vector<Kind>(columns.size()),
                       std::vector<std::uint32_t>(columns.size())};
  co_await context.parallelFor({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                               [&](std::size_t index, unsigned) {
                                 summary.kinds[index] = columns[index].kind;
                                 summary.missing[index] = countMissing(columns[index]);
                               });
  session = {.engine = session.engine,
             .columns = std::move(columns),
             .warnings = std::move(session.warnings)};
  co_return summary;
}

Task<std::vector<ExportedColumn>> exportColumns(Context& context, Session& session,
                                                const ExportRequest& request) {
  std::vector<ExportedColumn> results;
  for (Column& column : co_await columnsOf(context, session, request.columns)) {
    if (request.rows) co_await pickRows(context, column, *request.rows);
    results.push_back(exported(column));
    co_await context.checkpoint(column.rows);
  }
  co_return results;
}

Task<SparseMatrix> compressColumns(Context& context, Session& session,
                                   const CompressRequest& request) {
  const Columns columns = co_await columnsOf(context, session, request.columns);
  co_return co_await compress(context, columns, request.byRow);
}

}  // namespace infogain::engine
