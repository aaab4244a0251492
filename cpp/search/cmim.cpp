// Conditional mutual information maximization (Fleuret, 2004): the least of I(X;Y) and each
// I(X,W;Y) - I(W;Y).

#include <algorithm>

#include "search/criterion.hpp"

namespace infogain {
namespace {

double add(double least, double jointGain, double gainOfPick) {
  return std::min(least, jointGain - gainOfPick);
}

/// A minimum only falls, so the one so far is also the most that it could be.
double score(const Candidate& candidate, const Picked&) { return candidate.total; }

}  // namespace

Task<Selection> selectByCmim(Context& context, const SelectionRequest& request) {
  return pickGreedily(context, request,
                      {.measure = PairMeasure::JointGain,
                       .start = [](double gain) { return gain; },
                       .add = add,
                       .score = scoreEach<score>});
}

}  // namespace infogain
