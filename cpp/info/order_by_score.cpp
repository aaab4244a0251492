#include "info/order_by_score.hpp"

#include <algorithm>

#include "core/sort.hpp"
#include "info/scores.hpp"

namespace infogain {

Task<std::vector<std::uint32_t>> orderByScore(Context& context, std::span<const double> scores) {
  // Most columns of a wide table score exactly 0, and those are in order already.
  RawVector<Placed> sorted;
  std::vector<std::uint32_t> order;
  order.reserve(scores.size());
  for (std::uint32_t i = 0; i < scores.size(); ++i) {
    if (scores[i] != 0) sorted.push_back({-scores[i], i});
  }
  co_await sort(context, sorted);
  auto next = sorted.begin();
  for (; next != sorted.end() && next->key < 0; ++next) order.push_back(next->place);
  for (std::uint32_t i = 0; i < scores.size(); ++i) {
    if (scores[i] == 0) order.push_back(i);
  }
  for (; next != sorted.end(); ++next) order.push_back(next->place);

  // A tolerance is no ordering to sort by, so ties are put right afterwards.
  for (auto first = order.begin(); first != order.end();) {
    const double least = scores[*first] - scoreTolerance;
    const auto last =
        std::find_if(first + 1, order.end(), [&](auto i) { return scores[i] < least; });
    if (!std::is_sorted(first, last)) {
      sorted.clear();
      for (const std::uint32_t index : std::span(first, last)) sorted.push_back({0, index});
      co_await sort(context, sorted);
      std::ranges::transform(sorted, first, &Placed::place);
    }
    co_await context.checkpoint(last - first);
    first = last;
  }
  co_return order;
}

}  // namespace infogain
