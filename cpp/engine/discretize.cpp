#include "engine/discretize.hpp"

#include <utility>

#include "core/limits.hpp"
#include "engine/target.hpp"

namespace infogain::engine {
namespace {

using Results = std::vector<std::optional<Discretized>>;

void append(Intervals& all, const Intervals& more) {
  all.cuts.insert(all.cuts.end(), more.cuts.begin(), more.cuts.end());
  all.cuts.push_back(missingNumber);
  all.least.insert(all.least.end(), more.least.begin(), more.least.end());
  all.greatest.insert(all.greatest.end(), more.greatest.begin(), more.greatest.end());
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
  const auto target = targetOf(session, columns);
  Results results = co_await discretize(context, columns, *target, request.rule);

  DiscretizedBatch batch{.formats = co_await formatsOf(context, columns)};
  if (request.matrix)
    batch.matrix = co_await matrixOf(context, session, results, *request.matrix, request.places);
  co_await context.inBlocks({columns.size(), 16}, [&](Block block) {
    for (const std::size_t index : block) {
      auto result = std::exchange(results[index], {});
      batch.kinds.push_back(columns[index].kind);
      batch.binCounts.push_back(result ? result->intervals.least.size() : 0);
      if (!result) continue;
      append(batch.intervals, result->intervals);
      if (!request.matrix) batch.codes.push_back(std::move(result->bins.values));
    }
  });
  co_return batch;
}

}  // namespace infogain::engine
