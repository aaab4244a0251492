// Joint mutual information (Yang and Moody, 1999): the sum of I(X,W;Y).

#include <limits>

#include "search/criterion.hpp"

namespace infogain {
namespace {

double score(const Candidate& candidate, const Picked& picked) {
  // Any pair might explain all of the target, so no candidate is ruled out before it is counted.
  return candidate.paired == picked.count ? candidate.total
                                          : std::numeric_limits<double>::infinity();
}

}  // namespace

Task<Selection> selectByJmi(Context& context, const SelectionRequest& request) {
  return pickGreedily(
      context, request,
      {.measure = PairMeasure::JointGain,
       .start = [](double) { return 0.0; },
       .add = [](double total, double jointGain, double) { return total + jointGain; },
       .score = scoreEach<score>});
}

}  // namespace infogain
