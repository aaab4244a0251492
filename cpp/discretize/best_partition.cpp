#include "discretize/best_partition.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "info/x_log_x.hpp"

namespace infogain {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

void BestPartition::reset(std::uint32_t classCount) {
  classCount_ = classCount;
  countsBefore_.assign(std::size_t{2} * classCount, 0);
  rowsBefore_.assign(2, 0);
  sumsBefore_.assign(2, 0);
}

void BestPartition::add(std::span<const Contingency::Cell> cells, double outcomeSum) {
  const auto counts = std::span(countsBefore_).last(classCount_);
  for (const auto& [code, rows] : cells) {
    counts[code] += rows;
    rowsBefore_.back() += rows;
  }
  sumsBefore_.back() += outcomeSum;
}

void BestPartition::endPrebin() {
  const std::size_t end = countsBefore_.size();
  countsBefore_.resize(end + classCount_);
  std::copy_n(&countsBefore_[end - classCount_], classCount_, &countsBefore_[end]);
  rowsBefore_.push_back(rowsBefore_.back());
  sumsBefore_.push_back(sumsBefore_.back());
}

Task<Partition> BestPartition::find(Context& context, BinLimits limits) {
  const std::uint32_t fewestRows = std::max(limits.fewestRows, 1U);
  const std::uint32_t mostBins =
      std::min({limits.mostBins, prebins(), rowsBefore_.back() / fewestRows});
  if (mostBins == 0) co_return Partition{};
  co_await findCosts(context, fewestRows);
  renew(ways_, mostBins * costs_.size());
  if (limits.trend == Trend::Any) co_return co_await search(context, mostBins, 0);
  if (limits.trend == Trend::Falling) co_return co_await search(context, mostBins, -1);
  Partition rising = co_await search(context, mostBins, 1);
  if (limits.trend == Trend::Rising) co_return rising;
  Partition falling = co_await search(context, mostBins, -1);
  co_return falling.cost < rising.cost ? std::move(falling) : std::move(rising);
}

Task<> BestPartition::findCosts(Context& context, std::uint32_t fewestRows) {
  const std::uint32_t edges = prebins() + 1;
  renew(costs_, std::size_t{edges} * edges);
  co_await context.inBlocks({prebins(), std::size_t{edges} * classCount_}, [&](Block block) {
    for (const std::uint32_t start : block) {
      const std::uint32_t* const before = &countsBefore_[std::size_t{start} * classCount_];
      for (std::uint32_t end = start + 1; end < edges; ++end) {
        const std::uint32_t* const after = &countsBefore_[std::size_t{end} * classCount_];
        const std::uint32_t rows = rowsBefore_[end] - rowsBefore_[start];
        double cost = rows < fewestRows ? infinity : xLogX(rows);
        for (std::uint32_t code = 0; code < classCount_; ++code)
          cost -= xLogX(after[code] - before[code]);
        costs_[placeOf(start, end)] = cost;
      }
    }
  });
}

/// The means, times `sign`, may not fall from one bin to the next.
Task<Partition> BestPartition::search(Context& context, std::uint32_t mostBins, double sign) {
  for (std::uint32_t end = 1; end <= prebins(); ++end) {
    for (std::uint32_t earlier = 0; earlier < mostBins; ++earlier)
      way(earlier, 0, end) = {earlier == 0 ? costs_[placeOf(0, end)] : infinity, 0};
  }
  for (std::uint32_t edge = 1; edge < prebins(); ++edge) {
    listNeighbours(edge, sign);
    for (const Neighbour& bin : starting_) way(0, edge, bin.otherEdge) = {infinity, 0};
    for (std::uint32_t earlier = 1; earlier < mostBins; ++earlier) crossEdge(edge, earlier);
    co_await context.checkpoint(std::size_t{prebins()} * (mostBins + 8));
  }
  co_return traceBest(mostBins);
}

/// Lists the bins that end at an edge and those that start there, each by rising mean.
void BestPartition::listNeighbours(std::uint32_t edge, double sign) {
  ending_.clear();
  starting_.clear();
  for (std::uint32_t other = 0; other <= prebins(); ++other) {
    const auto [start, end] = std::minmax(edge, other);
    if (start == end || costs_[placeOf(start, end)] == infinity) continue;
    const double mean = sign == 0 ? 0
                                  : sign * (sumsBefore_[end] - sumsBefore_[start]) /
                                        (rowsBefore_[end] - rowsBefore_[start]);
    (other < edge ? ending_ : starting_).push_back({mean, other});
  }
  if (sign == 0) return;
  const auto byMean = [](const Neighbour& a, const Neighbour& b) { return a.mean < b.mean; };
  std::ranges::sort(ending_, byMean);
  std::ranges::sort(starting_, byMean);
}

/// Each bin that starts at the edge follows the best of those that end there with no higher a mean.
void BestPartition::crossEdge(std::uint32_t edge, std::uint32_t earlierBins) {
  Way best{infinity, 0};
  auto before = ending_.begin();
  for (const auto& [mean, end] : starting_) {
    for (; before != ending_.end() && before->mean <= mean; ++before) {
      const double cost = way(earlierBins - 1, before->otherEdge, edge).cost;
      if (cost < best.cost) best = {cost, before->otherEdge};
    }
    way(earlierBins, edge, end) = {best.cost + costs_[placeOf(edge, end)], best.previousStart};
  }
}

Partition BestPartition::traceBest(std::uint32_t mostBins) {
  // A cut between two bins of one rate may gain this much by rounding.
  const double rounding = 1e-13 * xLogX(rowsBefore_.back());
  std::uint32_t end = prebins();
  Partition best{.cost = costs_[placeOf(0, end)]};
  std::uint32_t start = 0;
  for (std::uint32_t earlier = 1; earlier < mostBins; ++earlier) {
    for (std::uint32_t edge = 1; edge < end; ++edge) {
      if (costs_[placeOf(edge, end)] == infinity) continue;
      const double cost = way(earlier, edge, end).cost;
      if (cost >= best.cost - rounding) continue;
      best.cost = cost;
      best.splits.resize(earlier);
      start = edge;
    }
  }
  for (std::uint32_t earlier = best.splits.size(); earlier > 0; --earlier) {
    best.splits[earlier - 1] = start;
    end = std::exchange(start, way(earlier, start, end).previousStart);
  }
  return best;
}

}  // namespace infogain
