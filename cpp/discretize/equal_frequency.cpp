#include "discretize/equal_frequency.hpp"

#include <algorithm>
#include <optional>
#include <queue>

namespace infogain {
namespace {

using Ranks = OrderedColumn::Ranks;

/// The boundary between distinct values, inside `bin`, that is nearest the rank `scaled / scale`.
Task<std::optional<std::uint32_t>> nearestBoundary(Context& context, OrderedColumn& column,
                                                   Ranks bin, std::uint64_t scaled,
                                                   std::uint64_t scale) {
  const auto rank = static_cast<std::uint32_t>(scaled / scale);
  const std::uint32_t bucket = column.bucketAt(rank);
  co_await column.open(context, bucket);
  const auto [lower, upper] = column.tiesAt(bucket, rank);
  const bool hasLower = lower > bin.begin;
  const bool hasUpper = upper < bin.end;
  if (hasLower && (!hasUpper || scaled - (lower * scale) <= (upper * scale) - scaled))
    co_return lower;
  co_return hasUpper ? std::optional(upper) : std::nullopt;
}

Task<> splitLargestBins(Context& context, OrderedColumn& column, std::uint32_t bins,
                        std::vector<std::uint32_t>& splits) {
  const auto comesLater = [](const Ranks& a, const Ranks& b) {
    return a.end - a.begin != b.end - b.begin ? a.end - a.begin < b.end - b.begin
                                              : a.begin > b.begin;
  };
  std::priority_queue<Ranks, std::vector<Ranks>, decltype(comesLater)> queue;
  for (std::size_t bin = 0; bin <= splits.size(); ++bin) {
    queue.push({bin == 0 ? 0 : splits[bin - 1], bin < splits.size() ? splits[bin] : column.size()});
  }
  while (splits.size() + 1 < bins && !queue.empty()) {
    const Ranks bin = queue.top();
    queue.pop();
    if (const auto middle =
            co_await nearestBoundary(context, column, bin, std::uint64_t{bin.begin} + bin.end, 2)) {
      splits.push_back(*middle);
      queue.push({bin.begin, *middle});
      queue.push({*middle, bin.end});
    }
  }
  std::ranges::sort(splits);
}

}  // namespace

Task<> equalFrequencySplits(Context& context, OrderedColumn& column, std::uint32_t bins,
                            std::vector<std::uint32_t>& splits) {
  splits.clear();
  const std::uint32_t rows = column.size();
  bins = std::min(bins, rows);
  column.expectToOpen(bins);
  for (std::uint64_t quantile = 1; quantile < bins; ++quantile) {
    const auto boundary =
        co_await nearestBoundary(context, column, {0, rows}, quantile * rows, bins);
    if (boundary && (splits.empty() || splits.back() != *boundary)) splits.push_back(*boundary);
  }
  if (splits.size() + 1 < bins) co_await splitLargestBins(context, column, bins, splits);
}

}  // namespace infogain
