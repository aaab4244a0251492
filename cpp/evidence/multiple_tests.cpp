#include "evidence/multiple_tests.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/sort.hpp"

namespace infogain {

double combinedPValue(std::span<const WeightedTest> tests) {
  double least = 1;
  double weights = 0;
  double squaredWeights = 0;
  for (const auto& [weight, pValue] : tests) {
    if (weight > 0) least = std::min(least, pValue);
    weights += weight;
    squaredWeights += weight * weight;
  }
  if (least == 0 || weights == 0) return least;
  // Taken relative to the least, no reciprocal overflows.
  double sum = 0;
  for (const auto& [weight, pValue] : tests) sum += weight > 0 ? weight * (least / pValue) : 0;
  const double mean = least * (weights / sum);
  // The mean is exact only as it tends to 0. This is the next term for independent tests.
  const double overlap = 1 - (squaredWeights / (weights * weights));
  return std::min(1.0, mean * (1 + (overlap * mean * (1 - std::log(mean)))));
}

Task<Discoveries> Discoveries::among(Context& context, std::span<const double> pValues,
                                     double tried, double fdr) {
  RawVector<Placed> sorted(pValues.size());
  for (std::uint32_t place = 0; place < sorted.size(); ++place)
    sorted[place] = {pValues[place], place};
  co_await sort(context, sorted);

  Discoveries found{std::vector<std::uint32_t>(sorted.size()), std::vector<double>(sorted.size()),
                    fdr};
  double least = 1;
  for (std::size_t rank = sorted.size(); rank > 0; --rank) {
    const auto [pValue, place] = sorted[rank - 1];
    found.order[rank - 1] = place;
    found.qValues[place] = least = std::min(least, pValue * (tried / static_cast<double>(rank)));
  }
  co_return found;
}

}  // namespace infogain
