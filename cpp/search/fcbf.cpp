// The fast correlation-based filter (Yu and Liu, 2003): by falling SU(X,Y), drop each X that has a
// kept W with SU(X,W) >= SU(X,Y).

#include <array>
#include <vector>

#include "info/order_by_score.hpp"
#include "rank/pair_table.hpp"
#include "search/selection.hpp"

namespace infogain {

Task<Selection> selectByFcbf(Context& context, const SelectionRequest& request) {
  std::vector<double> relevance;
  for (const auto& feature : request.features)
    relevance.push_back(uncertaintyOf(feature->scores, request.adjust));
  PairTable table(context, request.features, request.target, PairMeasure::Uncertainty,
                  request.adjust);
  std::vector<std::uint32_t> open = co_await orderByScore(context, relevance);
  std::vector<double> redundancy(open.size());
  const auto total = static_cast<double>(open.size());

  Selection selection;
  while (!open.empty()) {
    context.report({"selecting", total - static_cast<double>(open.size()), total});
    const std::uint32_t kept = open.front();
    selection.picks.push_back(kept);
    selection.importance.push_back(relevance[kept]);
    if (selection.picks.size() == request.k) break;

    const auto others = std::span(open).subspan(1);
    const std::array runs{PairTable::Run{kept, others, redundancy}};
    co_await table.measure(context, runs);
    std::size_t left = 0;
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (redundancy[i] < relevance[others[i]] - scoreTolerance) open[left++] = others[i];
    }
    open.resize(left);
  }
  context.report({"selecting", total, total});
  co_return selection;
}

}  // namespace infogain
