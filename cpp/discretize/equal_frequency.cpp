#include "discretize/equal_frequency.hpp"

#include <algorithm>
#include <optional>

namespace infogain {
namespace {

using Ranks = OrderedColumn::Ranks;

/// The place `scaled / scale` among the ranks.
struct Quantile {
  Quantile(const OrderedColumn& column, std::uint64_t scaledRank, std::uint64_t rankScale)
      : scaled(scaledRank), scale(rankScale), rank(scaled / scale), bucket(column.bucketAt(rank)) {}

  std::uint64_t scaled;
  std::uint64_t scale;
  std::uint32_t rank;
  std::uint32_t bucket;
};

/// The boundary between distinct values, inside `bin`, that is nearest a quantile whose bucket is
/// open.
std::optional<std::uint32_t> nearestBoundary(const OrderedColumn& column, Ranks bin,
                                             const Quantile& quantile) {
  const auto& [scaled, scale, rank, bucket] = quantile;
  const auto [lower, upper] = column.tiesAt(bucket, rank);
  const bool hasLower = lower > bin.begin;
  const bool hasUpper = upper < bin.end;
  if (hasLower && (!hasUpper || scaled - (lower * scale) <= (upper * scale) - scaled)) return lower;
  return hasUpper ? std::optional(upper) : std::nullopt;
}

}  // namespace

Task<> EqualFrequency::splitLargestBins(Context& context, OrderedColumn& column, std::uint32_t bins,
                                        std::vector<std::uint32_t>& splits) {
  const auto comesLater = [](const Ranks& a, const Ranks& b) {
    return a.end - a.begin != b.end - b.begin ? a.end - a.begin < b.end - b.begin
                                              : a.begin > b.begin;
  };
  const auto add = [&](Ranks bin) {
    open_.push_back(bin);
    std::ranges::push_heap(open_, comesLater);
  };
  open_.clear();
  for (std::size_t bin = 0; bin <= splits.size(); ++bin) {
    add({bin == 0 ? 0 : splits[bin - 1], bin < splits.size() ? splits[bin] : column.size()});
  }
  while (splits.size() + 1 < bins && !open_.empty()) {
    std::ranges::pop_heap(open_, comesLater);
    const Ranks bin = open_.back();
    open_.pop_back();
    const Quantile median(column, std::uint64_t{bin.begin} + bin.end, 2);
    co_await column.open(context, median.bucket);
    if (const auto middle = nearestBoundary(column, bin, median)) {
      splits.push_back(*middle);
      add({bin.begin, *middle});
      add({*middle, bin.end});
    }
    co_await context.checkpoint(32);
  }
  std::ranges::sort(splits);
}

Task<> EqualFrequency::findSplits(Context& context, OrderedColumn& column, std::uint32_t bins,
                                  std::vector<std::uint32_t>& splits) {
  splits.clear();
  const std::uint32_t rows = column.size();
  bins = std::min(bins, rows);
  column.expectToOpen(bins);
  for (std::uint64_t step = 1; step < bins; ++step) {
    const Quantile quantile(column, step * rows, bins);
    if (!column.openAtOnce(context, quantile.bucket))
      co_await column.open(context, quantile.bucket);
    const auto boundary = nearestBoundary(column, {0, rows}, quantile);
    if (boundary && (splits.empty() || splits.back() != *boundary)) splits.push_back(*boundary);
    co_await context.checkpoint(32);
  }
  if (splits.size() + 1 < bins) co_await splitLargestBins(context, column, bins, splits);
}

}  // namespace infogain
