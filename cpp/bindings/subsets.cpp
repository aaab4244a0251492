// The subset search: web/search/run.ts asks for one batch after another.

#include <any>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/features.hpp"
#include "search/adjusted_r2.hpp"
#include "search/cfs_merit.hpp"
#include "search/subset_search.hpp"

namespace infogain::bindings {
namespace {

/// With neither evaluator, the caller scores the subsets.
struct Search {
  explicit Search(SubsetSearch::Plan plan) : subsets(std::move(plan)) {}

  SubsetSearch subsets;
  std::unique_ptr<AdjustedR2> adjustedR2;
  std::unique_ptr<CfsMerit> cfs;
};

Search& searchOf(Session& session) {
  return *std::any_cast<std::shared_ptr<Search>&>(session.state);
}

SubsetSearch::Plan planOf(const val& plan) {
  return {plan["attributes"].as<std::uint32_t>(),
          enumOf<SubsetSearch::Mode>(plan["mode"], {"greedy", "exhaustive", "best-first"}),
          enumOf<SubsetSearch::Direction>(plan["direction"], {"forward", "backward"}),
          vectorOf<std::uint32_t>(plan["sizes"])};
}

/// Refuses a search that is past the limit, before any column is moved.
Task<val> countSubsets(Context&, Session&, val plan) {
  co_return val(SubsetSearch(planOf(plan)).total());
}

Task<val> startSearch(Context&, Session& session, val plan) {
  session.state = std::make_shared<Search>(planOf(plan));
  co_return val::undefined();
}

/// `names` are the columns' and then the target's. Gives how many values each column lacks in
/// the rows that have a target, and then how many rows have none.
Task<val> scoreByAdjustedR2(Context& context, Session& session, val arguments) {
  Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const Columns targets = co_await columnsOf(context, session, arguments["target"]);
  columns.push_back(targets.at(0));
  const val names = arguments["names"];
  co_await context.inBlocks({columns.size(), 32}, [&](Block block) {
    for (const std::size_t index : block) columns[index].name = names[index].as<std::string>();
  });
  const KeptRows kept = co_await rowsWithTarget(context, columns.back());
  std::vector<std::uint32_t> missing(columns.size());
  co_await context.parallelTasks({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   columns[index] = co_await kept.of(lane, columns[index]);
                                   missing[index] = co_await countMissing(lane, columns[index]);
                                 });
  missing.back() = kept.dropped();

  const Column target = std::move(columns.back());
  columns.pop_back();
  searchOf(session).adjustedR2 = co_await AdjustedR2::make(context, columns, target);
  session.columns.clear();
  co_return typedArray(missing);
}

Task<val> scoreByCfs(Context& context, Session& session, val arguments) {
  searchOf(session).cfs = std::make_unique<CfsMerit>(
      context, session.features, session.target->classes, arguments["adjust"].as<bool>());
  co_return co_await describeFeatures(context, session.features, session.target->classes);
}

/// The `EngineBatch` of web/search/batch.ts.
val describeBatch(const SubsetBatch& batch) {
  std::vector<std::uint32_t> members;
  std::vector<std::uint32_t> starts{0};
  for (const Subset& base : batch.bases) {
    members.insert(members.end(), base.begin(), base.end());
    starts.push_back(members.size());
  }
  std::vector<std::uint32_t> steps;
  for (const auto [base, attribute] : batch.steps) steps.insert(steps.end(), {base, attribute});
  return object({{"members", typedArray(members)},
                 {"starts", typedArray(starts)},
                 {"steps", typedArray(steps)}});
}

/// Takes the caller's `scores` of the last batch, if it scores them. Gives the next batch, scored
/// if the engine does that, or at the end the best subset.
Task<val> nextSubsets(Context& context, Session& session, val arguments) {
  Search& search = searchOf(session);
  SubsetSearch& subsets = search.subsets;
  if (const val scores = arguments["scores"]; !scores.isUndefined())
    subsets.tell(vectorOf<double>(scores));
  if (subsets.done()) {
    co_return object(
        {{"best", typedArray(subsets.best().subset)}, {"score", val(subsets.best().score)}});
  }
  if (!search.cfs && !search.adjustedR2) co_return describeBatch(subsets.batch());

  std::vector<double> scores;
  if (search.cfs) {
    scores = co_await search.cfs->of(context, subsets.batch());
  } else {
    scores = co_await search.adjustedR2->of(context, subsets.batch());
  }
  val batch = describeBatch(subsets.batch());
  batch.set("scores", typedArray(scores));
  subsets.tell(scores);
  co_return batch;
}

const Registration countSubsetsOperation("countSubsets", countSubsets);
const Registration startSearchOperation("startSearch", startSearch);
const Registration scoreByAdjustedR2Operation("scoreByAdjustedR2", scoreByAdjustedR2);
const Registration scoreByCfsOperation("scoreByCfs", scoreByCfs);
const Registration nextSubsetsOperation("nextSubsets", nextSubsets);

}  // namespace
}  // namespace infogain::bindings
