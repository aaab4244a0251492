#include "forward/bar.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace infogain::forward {
namespace {

/// The squared correlation of two predictors' bins among rows that are alike in their target. Two
/// columns that only both follow the target, as the length and width of a petal do, have little.
double likeness(const Outcome& outcome, const Predictor& first, const Predictor& second) {
  if (!first.ordered || !second.ordered) return 0;
  struct Sums {
    double rows, x, y, xx, yy, xy;
  };
  // A class, or a number to half a deviation. The sums are of whole numbers, so they are exact.
  std::array<Sums, mostClasses> strata{};
  const auto xs = first.codes.expand();
  const auto ys = second.codes.expand();
  for (std::uint32_t row = 0; row < xs.size(); ++row) {
    if (xs[row] >= first.presentLevels() || ys[row] >= second.presentLevels()) continue;
    const float value = outcome.values[row];
    Sums& sums = strata[static_cast<std::size_t>(
        outcome.classes > 0 ? value : std::clamp((2 * value) + 8, 0.0F, 16.0F))];
    const double x = xs[row];
    const double y = ys[row];
    sums = {sums.rows + 1,     sums.x + x,        sums.y + y,
            sums.xx + (x * x), sums.yy + (y * y), sums.xy + (x * y)};
  }
  double xx = 0;
  double yy = 0;
  double xy = 0;
  for (const Sums& sums : strata) {
    if (sums.rows == 0) continue;
    xx += sums.xx - (sums.x * sums.x / sums.rows);
    yy += sums.yy - (sums.y * sums.y / sums.rows);
    xy += sums.xy - (sums.x * sums.y / sums.rows);
  }
  return xx * yy > 0 ? xy * xy / (xx * yy) : 0;
}

}  // namespace

// Noise gives a likelihood ratio of r on held-out rows no more than once in r tries, or so.
Bar Bar::forLuckiestOf(const Problem& problem, double tries) {
  return {.evidence = std::log(tries / problem.fdr)};
}

Bar Bar::of(const Problem& problem, double qValue) {
  const Bar forNoise = forLuckiestOf(problem, static_cast<double>(problem.predictors.size()));
  // If it is surely related to the target, the only doubt is whether the picks make it redundant.
  // Few rows cannot settle that, and dropping a real column costs more than keeping a spare one:
  // the bar is -9 nats on 100 rows, 0 on 4,000, and 3 from 13,000 on.
  const auto rows = static_cast<double>(problem.outcome.rows());
  const double ifSure = std::min({2.5 * std::log(rows / 4000), 3.0, forNoise.evidence});
  // From there it rises to the bar for noise, which it reaches at four times `fdr`.
  const double doubt = std::clamp(std::log10(25 * qValue / problem.fdr) / 2, 0.0, 1.0);
  return {.evidence = ifSure + (doubt * (forNoise.evidence - ifSure))};
}

Bar Bar::beside(const Problem& problem, std::uint32_t predictor, const Terms& terms) const {
  const Predictor& own = problem.predictors[predictor];
  const auto tries = static_cast<double>(problem.predictors.size());
  // The first pick decides whether the table is noise, so it gets no benefit of the doubt.
  if (terms.empty())
    return own.qValue > problem.fdr ? forLuckiestOf(problem, tries)
                                    : Bar{std::max(evidence, 0.0), share};
  double closest = 0;
  for (const Term& term : terms)
    closest = std::max(closest, likeness(problem.outcome, own, problem.predictors[term.predictor]));
  // A noisy copy must show its worth. It helps trees a little, by giving them more thresholds.
  if (closest > 0.5) return {std::max(evidence, 2.0), closest > 0.7 ? 0.01 : share};
  // The benefit of the doubt runs out as the model grows.
  const double left = std::max(1 - (static_cast<double>(terms.size()) / 24), 0.0);
  return {std::max(evidence, left * evidence), share};
}

}  // namespace infogain::forward
