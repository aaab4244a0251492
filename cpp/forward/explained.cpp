#include "forward/explained.hpp"

#include <algorithm>
#include <cmath>

namespace infogain::forward {
namespace {

/// Runs a lighter search without a fold's held-out rows, for as many steps, and adds to each step's
/// `excess` how much worse its picks do on those rows. That is 0 where it picks the same.
Task<> searchWithout(Context& context, const Problem& problem, const Dealer& dealer,
                     const Search& search, std::size_t index, std::vector<double>& excess) {
  const Fold& fold = search.folds()[index];
  const std::vector<Step>& steps = search.steps();
  std::vector<Fold> folds = dealer.deal(fold.training(), 3, 1);
  if (folds.empty()) co_return;
  Search blind(problem, std::move(folds), 3);
  co_await blind.start(context, steps.front().model.terms.size());
  // It goes on with what is best alone. A pick that is poor alone must still be there to be found.
  blind.narrow(1000, steps.back().model.terms);
  for (const Step& step : std::span(steps).subspan(1)) {
    // A pair has cleared so high a bar that luck can add little to it.
    co_await blind.addAnyway(context,
                             step.isOfPair ? std::optional(step.model.terms.back()) : std::nullopt);
  }
  co_await context.parallelTasks(
      {.items = steps.size() - 1, .cellsPerItem = cellsPerFit},
      [&](Context& lane, std::size_t item, unsigned) -> Task<> {
        const Step& step = steps[item + 1];
        const Terms& terms = blind.steps()[item + 1].model.terms;
        if (std::ranges::is_permutation(terms, step.model.terms)) co_return;
        const Stages stages = co_await boost(lane, problem, terms, fold, step.capacity);
        excess[item + 1] += stages[step.model.stage].tableLoss - step.model.foldLosses[index];
      });
}

/// The loss of each step by nested cross-validation, on as many folds as it takes to be steady.
Task<std::vector<double>> honestLosses(Context& context, const Problem& problem,
                                       const Dealer& dealer, const Search& search) {
  const std::size_t enoughRows = std::min<std::size_t>(problem.outcome.rows(), 1000);
  std::vector<double> losses(search.steps().size());
  std::size_t tried = 0;
  for (std::size_t index = 0; index < search.folds().size() && tried < enoughRows; ++index) {
    co_await searchWithout(context, problem, dealer, search, index, losses);
    tried += search.folds()[index].heldOut().size();
  }
  const double scale = static_cast<double>(problem.outcome.rows()) / static_cast<double>(tried);
  for (std::size_t step = 0; step < losses.size(); ++step)
    losses[step] =
        search.steps()[step].model.errors.tableLoss + (scale * std::max(losses[step], 0.0));
  co_return losses;
}

/// No column can take information away, so a gain that is not above 0 is noise. It is pooled with
/// those before it, and the pool's gain is shared out by `weights`, which are above 0.
void poolLosers(std::span<double> gains, std::span<const double> weights) {
  struct Pool {
    std::size_t end;
    double gain;
    double weight;
  };
  std::vector<Pool> pools;
  for (std::size_t i = 0; i < gains.size(); ++i) {
    Pool pool{i + 1, gains[i], weights[i]};
    for (; !pools.empty() && (pool.gain <= 0 || pools.back().gain <= 0); pools.pop_back()) {
      pool.gain += pools.back().gain;
      pool.weight += pools.back().weight;
    }
    pools.push_back(pool);
  }
  std::size_t i = 0;
  for (const Pool& pool : pools) {
    for (; i < pool.end; ++i) gains[i] = std::max(pool.gain, 0.0) * weights[i] / pool.weight;
  }
}

}  // namespace

Task<std::vector<Pick>> appraisePicks(Context& context, const Problem& problem,
                                      const Dealer& dealer, const Search& search) {
  const Outcome& outcome = problem.outcome;
  const std::vector<Step>& steps = search.steps();
  if (steps.size() == 1) co_return {};
  const std::vector<double> losses = co_await honestLosses(context, problem, dealer, search);
  const double whole = search.constant().errors.tableLoss;
  // In nats a row. That of a number is as if its errors were normal.
  const auto informationAt = [&](std::size_t step) {
    const double left = losses[step] / whole;
    return outcome.classes > 0 ? outcome.entropy * (1 - left) : -std::log(left) / 2;
  };

  double information = std::max(informationAt(0), 0.0);
  std::vector<double> gains;
  std::vector<double> weights;
  for (std::size_t step = 1; step < steps.size(); ++step) {
    gains.push_back(informationAt(step) - (step == 1 ? information : informationAt(step - 1)));
    // The search's own measure, bent to stay above 0.
    const double logRatio = steps[step].logRatio;
    weights.push_back(logRatio + std::hypot(logRatio, 1.0));
  }
  poolLosers(gains, weights);

  std::vector<Pick> picks;
  for (const double gain : gains) {
    information += gain;
    picks.push_back(
        {steps[picks.size() + 1].model.terms.back().predictor, gain,
         outcome.classes > 0 ? information / outcome.entropy : -std::expm1(-2 * information)});
  }
  co_return picks;
}

}  // namespace infogain::forward
