#include "info/order_by_score.hpp"

#include <algorithm>

#include "info/scores.hpp"

namespace infogain {

std::vector<std::uint32_t> orderByScore(std::span<const double> scores) {
  // Most columns of a wide table score exactly 0, and those are in order already.
  std::vector<std::uint32_t> order;
  std::vector<std::uint32_t> zeros;
  for (std::uint32_t i = 0; i < scores.size(); ++i) (scores[i] == 0 ? zeros : order).push_back(i);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return scores[a] > scores[b]; });
  const auto negative = std::ranges::partition_point(order, [&](auto i) { return scores[i] > 0; });
  order.insert(negative, zeros.begin(), zeros.end());

  // A tolerance is no ordering to sort by, so ties are put right afterwards.
  for (auto first = order.begin(); first != order.end();) {
    const double least = scores[*first] - scoreTolerance;
    const auto last =
        std::find_if(first + 1, order.end(), [&](auto i) { return scores[i] < least; });
    if (!std::is_sorted(first, last)) std::sort(first, last);
    first = last;
  }
  return order;
}

}  // namespace infogain
