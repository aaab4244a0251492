// Correlation-based feature selection (Hall, 1999): the subset of the highest merit that a forward
// best-first search finds.

#include <algorithm>
#include <limits>
#include <vector>

#include "info/order_by_score.hpp"
#include "search/cfs_merit.hpp"
#include "search/selection.hpp"
#include "search/subset_search.hpp"

namespace infogain {

Task<Selection> selectByCfs(Context& context, const SelectionRequest& request) {
  const auto count = static_cast<std::uint32_t>(request.features.size());
  if (count == 0) co_return Selection{.merit = 0};
  CfsMerit merit(context, request.features, request.target, request.adjust);
  SubsetSearch search({.attributes = count, .mode = SubsetSearch::Mode::BestFirst});
  // How far the search will go is not known, so progress is the largest size that it has reached.
  Progress progress{.phase = "selecting", .total = static_cast<double>(request.k)};
  while (!search.done()) {
    const std::size_t size = search.batch().bases.front().size();
    progress.done = std::max(progress.done, static_cast<double>(size));
    context.report(progress);
    // A subset that is too large has no score, so it neither wins nor is expanded.
    std::vector<double> merits(search.batch().size(), std::numeric_limits<double>::quiet_NaN());
    if (size < request.k) merits = co_await merit.of(context, search.batch());
    search.tell(merits);
    co_await context.checkpoint();
  }
  progress.done = progress.total;
  context.report(progress);

  const auto& [members, score] = search.best();
  std::vector<double> relevance;
  for (const std::uint32_t member : members) relevance.push_back(merit.relevance()[member]);
  Selection selection{.merit = score};
  for (const std::uint32_t place : co_await orderByScore(context, relevance)) {
    selection.picks.push_back(members[place]);
    selection.importance.push_back(relevance[place]);
  }
  co_return selection;
}

}  // namespace infogain
