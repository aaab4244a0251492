// Minimum redundancy, maximum relevance (Peng, Long and Ding, 2005): I(X;Y) - the mean of I(X;W).

#include "search/criterion.hpp"

namespace infogain {
namespace {

double score(const Candidate& candidate, const Picked& picked) {
  // A pair that is not yet counted adds at least nothing, less its chance gain.
  const double leastToCome = -mostChanceGain(
      candidate.levels - 1, picked.freedom.back() - picked.freedom[candidate.paired], picked.rows);
  return candidate.gain - ((candidate.total + leastToCome) / picked.count);
}

}  // namespace

Task<Selection> selectByMrmr(Context& context, const SelectionRequest& request) {
  return pickGreedily(context, request,
                      {.measure = PairMeasure::Gain,
                       .start = [](double) { return 0.0; },
                       .add = [](double total, double gain, double) { return total + gain; },
                       .score = scoreEach<score>});
}

}  // namespace infogain
