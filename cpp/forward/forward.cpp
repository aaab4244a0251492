#include "forward/forward.hpp"

#include <algorithm>
#include <numeric>

#include "forward/explained.hpp"
#include "forward/search.hpp"

namespace infogain::forward {
namespace {

struct Effort {
  std::uint32_t folds;
  std::uint32_t repeats;
  std::size_t breadth;
};

/// Few rows give noisy losses, but are quick to fit again. There the best of more candidates is
/// luckier, and no better.
Effort effortFor(const Outcome& outcome) {
  const std::size_t rows = outcome.rows();
  if (rows < 500)
    return {.folds = 8, .repeats = rows * outcome.width() < 500 ? 2U : 1U, .breadth = 4};
  if (rows < 2000) return {.folds = 5, .repeats = 1, .breadth = 6};
  return {.folds = 3, .repeats = 1, .breadth = 4};
}

}  // namespace

Task<std::vector<Pick>> selectForward(Context& context, const Problem& problem, Request request) {
  const auto report = [&](std::size_t picked) {
    context.report({"selecting", static_cast<double>(picked), static_cast<double>(request.k)});
  };
  const auto isFirst = [&](float value) { return value == problem.outcome.values.front(); };
  if (request.given == problem.predictors.size() ||
      std::ranges::all_of(problem.outcome.values, isFirst))
    co_return {};
  const Dealer dealer = co_await Dealer::of(context, problem, request.seed);
  Rows rows(problem.outcome.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const Effort effort = effortFor(problem.outcome);
  std::vector<Fold> folds = dealer.deal(rows, effort.folds, effort.repeats);
  if (folds.empty()) co_return {};

  Search search(problem, std::move(folds), effort.breadth);
  co_await search.start(context, request.given);
  const auto picked = [&] { return search.steps().size() - 1; };
  while (picked() < request.k) {
    report(picked());
    if (co_await search.addTerm(context)) continue;
    if (picked() + 2 > request.k || !co_await search.addPair(context)) break;
  }
  std::vector<Pick> picks;
  if (picked() > 0) picks = co_await appraisePicks(context, problem, dealer, search);
  report(request.k);
  co_return picks;
}

}  // namespace infogain::forward
