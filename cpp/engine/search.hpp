// The subset search, which the caller takes through one batch after another.
#pragma once

#include "engine/columns.hpp"
#include "search/subset_search.hpp"

namespace infogain::engine {

/// Gives the number of subsets, or 0 if that is unknown. It refuses a search past the limit, so
/// call it before any column is moved.
double startSearch(Session& session, const SubsetSearch::Plan& plan);

struct RegressionRequest {
  ColumnsRef columns;
  ColumnsRef target;
  /// The columns' and then the target's.
  std::vector<std::string> names;
};
struct RegressionGaps {
  /// The values that each column lacks in the rows that have a target.
  std::vector<std::uint32_t> missing;
  std::uint32_t droppedRows = 0;
};
// With neither of these two evaluators, the caller scores the subsets.
Task<RegressionGaps> scoreByAdjustedR2(Context& context, Session& session,
                                       const RegressionRequest& request);
Task<> scoreByCfs(Context& context, Session& session, const bool& adjust);

/// A `SubsetBatch` as flat arrays.
struct Subsets {
  /// The bases' attributes end to end, and where each base starts.
  std::vector<std::uint32_t> members;
  std::vector<std::uint32_t> starts;
  /// For each subset, a base and the attribute to add to it or take from it.
  std::vector<std::uint32_t> bases;
  std::vector<std::uint32_t> toggled;
  /// If the engine scores them.
  std::optional<std::vector<double>> scores;
};
/// Takes the scores of the last batch, if the caller scores them. Gives the next batch or, at the
/// end, the best subset.
Task<std::variant<Subsets, SubsetSearch::Best>> nextSubsets(
    Context& context, Session& session, const std::optional<std::vector<double>>& scores);

}  // namespace infogain::engine
