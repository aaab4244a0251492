#include "engine/discretize.hpp"

#include <utility>

#include "core/limits.hpp"

namespace infogain::engine {
namespace {

using Results = std::vector<std::optional<Discretized>>;

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

void append(DiscretizedBatch& batch, Discretized& column) {
  if (column.listing) {
    batch.listings.push_back(*std::move(column.listing));
  } else {
    append(batch.intervals.cuts, column.intervals.cuts);
    batch.intervals.cuts.push_back(missingNumber);
    append(batch.intervals.least, column.intervals.least);
    append(batch.intervals.greatest, column.intervals.greatest);
  }
  append(batch.counts.rows, column.counts.rows);
  append(batch.counts.positives, column.counts.positives);
  append(batch.counts.woe, column.counts.woe);
  batch.informationValues.push_back(column.counts.informationValue);
  if (batch.matrix) return;
  if (column.bins.sparse) column.bins.assign(column.bins.expand(), column.bins.levels);
  batch.codes.push_back(std::move(column.bins.values));
}

Task<Columns> readAs(Context& context, Columns columns, std::span<const Reading> readings) {
  for (std::size_t index = 0; index < readings.size(); ++index) {
    if (readings[index] != Reading::Plain)
      columns[index] = co_await infogain::readAs(context, columns[index], readings[index]);
  }
  co_return columns;
}

/// The whole sparse table, with bins in place of the columns at `places`.
Task<SparseMatrix> matrixOf(Context& context, Session& session, const Results& results,
                            const CompressRequest& request, std::span<const std::uint32_t> places) {
  Columns columns = co_await columnsOf(context, session, request.columns);
  co_await context.parallelFor({.items = places.size(), .cellsPerItem = cellsPerColumn(columns)},
                               [&](std::size_t index, unsigned) {
                                 if (const auto& result = results[index])
                                   columns[places[index]].cells = binsFromZero(*result);
                               });
  SparseMatrix matrix = co_await compress(context, columns, request.byRow);
  co_await release(context, columns);
  co_return matrix;
}

}  // namespace

Task<DiscretizedBatch> discretizeColumns(Context& context, Session& session,
                                         const DiscretizeRequest& request) {
  limits::bins.check(request.rule.bins);
  const Columns columns = co_await columnsOf(context, session, request.columns);
  const std::shared_ptr<const Target> target = session.target;
  Results results = co_await discretize(
      context, co_await readAs(context, columns, request.readings), target.get(), request.rule);

  DiscretizedBatch batch{.formats = co_await formatsOf(context, columns)};
  if (request.matrix)
    batch.matrix = co_await matrixOf(context, session, results, *request.matrix, request.places);
  co_await context.inBlocks(
      {columns.size(), 16 + (request.matrix || columns.empty() ? 0 : columns[0].rows / 16)},
      [&](Block block) {
        for (const std::size_t index : block) {
          auto result = std::exchange(results[index], {});
          batch.kinds.push_back(columns[index].kind);
          batch.binCounts.push_back(result ? static_cast<std::int32_t>(result->binCount) : -1);
          if (result) append(batch, *result);
        }
      });
  co_return batch;
}

Task<std::vector<StandIns>> findStandIns(Context& context, Session& session,
                                         const ColumnsRef& request) {
  co_return co_await standInsOf(context, co_await columnsOf(context, session, request));
}

}  // namespace infogain::engine
