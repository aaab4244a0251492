#include "csv/totals.hpp"

#include <cmath>

namespace infogain::csv {
namespace {

Task<bool> endsWithSum(Context& context, std::span<const double> values) {
  // A sum of fewer terms is too often a coincidence.
  constexpr std::size_t fewestTerms = 4;
  double sum = 0;
  std::size_t terms = 0;
  co_await context.inBlocks(values.size() - 1, [&](Block block) {
    double part = 0;
    std::size_t count = 0;
    for (const double value : block.of(values)) {
      if (!(std::abs(value) > 0)) continue;
      part += value;
      ++count;
    }
    sum += part;
    terms += count;
  });
  // The cells may have been rounded after they were added.
  const bool isSum = std::abs(sum - values.back()) <= 1e-3 * std::abs(values.back());
  co_return (isSum && terms >= fewestTerms);
}

}  // namespace

Task<bool> endsWithSums(Context& context, std::span<const Column* const> columns) {
  // Some of a row of totals may be means, but it is no use reading a whole table to find out.
  constexpr unsigned mostMisses = 4;
  unsigned sums = 0;
  unsigned misses = 0;
  for (const Column* column : columns) {
    if (column->kind != Kind::Numeric || !std::isnormal(storedNumbers(*column).back())) continue;
    ++(co_await endsWithSum(context, storedNumbers(*column)) ? sums : misses);
    if (sums == 2 || misses == mostMisses) break;
  }
  co_return sums == 2;
}

}  // namespace infogain::csv
