#include "discretize/quantiles.hpp"

#include <numbers>

#include "info/distributions.hpp"

namespace infogain {

std::vector<double> resolvingQuantiles(std::uint32_t bins) {
  std::vector<double> quantiles;
  for (std::uint32_t step = 1; step < bins; ++step)
    quantiles.push_back(
        normalTail(-std::numbers::sqrt3 * normalQuantile(static_cast<double>(step) / bins)));
  return quantiles;
}

Task<std::uint32_t> splitAtQuantiles(Context& context, OrderedColumn& column,
                                     std::span<const double> quantiles,
                                     std::vector<std::uint32_t>& splits, Contingency& counts) {
  splits.clear();
  const std::uint32_t rows = column.size();
  column.startBins(counts);
  column.expectToOpen(quantiles.size());
  std::uint32_t tied = 0;
  for (const double quantile : quantiles.first(rows > 0 ? quantiles.size() : 0)) {
    const double place = quantile * rows;
    const auto rank = static_cast<std::uint32_t>(place);
    const std::uint32_t bucket = column.bucketAt(rank);
    if (!column.openAtOnce(context, bucket)) co_await column.open(context, bucket);
    const auto [lower, upper] = column.tiesAt(bucket, rank);
    tied += upper - lower > 1 ? 1 : 0;
    const std::uint32_t split =
        lower > 0 && (upper == rows || place - lower <= upper - place) ? lower : upper;
    if (split < rows && (splits.empty() || splits.back() < split)) {
      splits.push_back(split);
      column.addBin(bucket, split, counts);
    }
    co_await context.checkpoint(32);
  }
  column.finishBins(counts);
  co_return tied;
}

}  // namespace infogain
