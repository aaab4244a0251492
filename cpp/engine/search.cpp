#include "engine/search.hpp"

#include <utility>

#include "search/adjusted_r2.hpp"
#include "search/cfs_merit.hpp"

namespace infogain::engine {

struct Search {
  SubsetSearch subsets;
  std::unique_ptr<AdjustedR2> adjustedR2;
  std::unique_ptr<CfsMerit> cfs;
};

double startSearch(Session& session, const SubsetSearch::Plan& plan) {
  session.search = std::make_shared<Search>(SubsetSearch(plan));
  return session.search->subsets.total();
}

Task<RegressionGaps> scoreByAdjustedR2(Context& context, Session& session,
                                       const RegressionRequest& request) {
  Columns columns = co_await columnsOf(context, session, request.columns);
  Column target = (co_await columnsOf(context, session, request.target)).at(0);
  target.name = request.names.back();
  const KeptRows kept = rowsWithTarget(target);
  target = co_await kept.of(context, target);
  RegressionGaps gaps{std::vector<std::uint32_t>(columns.size()), kept.dropped()};
  co_await context.parallelTasks({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   columns[index] = co_await kept.of(lane, columns[index]);
                                   columns[index].name = request.names[index];
                                   gaps.missing[index] = countMissing(columns[index]);
                                 });
  session.search->adjustedR2 = co_await AdjustedR2::make(context, columns, target);
  session.columns.clear();
  co_return gaps;
}

Task<> scoreByCfs(Context& context, Session& session, const bool& adjust) {
  session.search->cfs =
      std::make_unique<CfsMerit>(context, session.features, session.target->classes, adjust);
  return {};
}

Task<std::variant<Subsets, SubsetSearch::Best>> nextSubsets(
    Context& context, Session& session, const std::optional<std::vector<double>>& scores) {
  auto& [subsets, adjustedR2, cfs] = *session.search;
  if (scores) subsets.tell(*scores);
  if (subsets.done()) co_return subsets.best();

  const SubsetBatch& batch = subsets.batch();
  Subsets flat{.starts = {0}};
  for (const Subset& base : batch.bases) {
    flat.members.insert(flat.members.end(), base.begin(), base.end());
    flat.starts.push_back(flat.members.size());
  }
  for (const auto [base, attribute] : batch.steps) {
    flat.bases.push_back(base);
    flat.toggled.push_back(attribute);
  }
  if (!cfs && !adjustedR2) co_return flat;
  flat.scores = co_await (cfs ? cfs->of(context, batch) : adjustedR2->of(context, batch));
  subsets.tell(*flat.scores);
  co_return flat;
}

}  // namespace infogain::engine
