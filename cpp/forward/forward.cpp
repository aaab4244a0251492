#include "forward/forward.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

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

void report(Context& context, std::size_t picked, std::size_t k) {
  context.report({"selecting", static_cast<double>(picked), static_cast<double>(k)});
}

/// Adds terms until there are `k`, or none helps.
Task<> grow(Context& context, Search& search, std::size_t k) {
  const auto picked = [&] { return search.steps().size() - 1; };
  while (picked() < k) {
    report(context, picked(), k);
    if (co_await search.addTerm(context)) continue;
    if (picked() + 2 > k || !co_await search.addPair(context)) break;
  }
}

/// A rating's order shows effects that are too small to be seen class by class. So this makes the
/// first picks of `search` with the classes as numbers, and says what they are worth at least.
Task<std::vector<Pick>> pickByOrder(Context& context, const Problem& problem, const Dealer& dealer,
                                    const Request& request, Search& search) {
  const Problem ofNumbers{problem.predictors, *request.rating, problem.fdr};
  Search ordered(ofNumbers, search.folds(), effortFor(ofNumbers.outcome).breadth);
  co_await ordered.start(context, request.given);
  // Codes in no order promise much less as numbers than they do as classes.
  if (ordered.shortlist().promise() <= 0.7 * search.shortlist().promise()) co_return {};
  co_await grow(context, ordered, request.k);
  co_await search.follow(context, ordered);
  // A sample has rows enough for the classes' own appraisal, which alone can weigh them back.
  if (!problem.outcome.classWeights.empty()) co_return {};

  std::vector<Pick> picks = co_await appraisePicks(context, ofNumbers, dealer, ordered);
  // A small R² is worth half as many nats, and a large one more than that, up to the entropy.
  const double entropy = problem.outcome.entropy;
  const double nats = std::min(entropy, 0.5);
  for (Pick& pick : picks) {
    pick.gain = nats * (1 - pick.explained) * std::expm1(2 * pick.gain);
    pick.explained *= nats / entropy;
  }
  co_return picks;
}

}  // namespace

Task<std::vector<Pick>> selectForward(Context& context, const Problem& problem, Request request) {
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
  std::vector<Pick> ofRating;
  if (request.rating) ofRating = co_await pickByOrder(context, problem, dealer, request, search);
  co_await grow(context, search, request.k);
  std::vector<Pick> picks = co_await appraisePicks(context, problem, dealer, search);
  // Both appraisals err low.
  if (!picks.empty() && ofRating.size() == picks.size() &&
      ofRating.back().explained > picks.back().explained)
    picks = std::move(ofRating);
  report(context, request.k, request.k);
  co_return picks;
}

}  // namespace infogain::forward
