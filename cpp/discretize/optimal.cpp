#include "discretize/optimal.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/sort.hpp"
#include "discretize/outcome.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t mostPrebins = 100;

// The rate of a label with a few rows is mostly luck. Joined by it, the names of customers would
// seem to foretell the target. So where labels are many, the rare ones stay together.
constexpr std::size_t manyLabels = 30;
constexpr std::uint32_t rareRows = 10;

/// Classes without an order offer one for the labels each: by that class's rate.
std::vector<std::optional<std::uint32_t>> classesToOrderBy(const OptimalGoal& goal) {
  constexpr std::size_t commonest = 8;
  if (goal.positive || !goal.values.empty()) return {goal.positive};
  std::vector<std::uint32_t> codes(goal.classes.size());
  std::iota(codes.begin(), codes.end(), 0);
  const auto end = codes.begin() + static_cast<std::ptrdiff_t>(std::min(commonest, codes.size()));
  std::ranges::partial_sort(codes, end, {}, [&](std::uint32_t code) {
    return std::pair(~goal.classes.counts[code], code);
  });
  return {codes.begin(), end};
}

}  // namespace

Task<std::vector<double>> OptimalBinner::findCuts(Context& context, const Column& column,
                                                  const OptimalGoal& goal) {
  binner_.load(column, goal.classes);
  co_await binner_.cutFinely(context, mostPrebins);
  const Contingency& counts = binner_.counts();
  const std::vector<double>& candidates = binner_.cuts();
  const auto values = goal.limits.trend == Trend::Any ? std::span<const double>() : goal.values;
  if (!values.empty()) co_await binner_.findCodes(context);
  co_await sumOutcome(context, counts, binner_.codes(), goal.positive, values);

  best_.reset(goal.classes.size());
  for (std::size_t prebin = 0; prebin <= candidates.size(); ++prebin) {
    best_.add(counts.cells(prebin), sums_[prebin]);
    best_.endPrebin();
    co_await context.checkpoint(goal.classes.size());
  }
  const Partition partition = co_await best_.find(context, goal.limits);
  std::vector<double> cuts;
  cuts.reserve(partition.splits.size());
  for (const std::uint32_t split : partition.splits) cuts.push_back(candidates[split - 1]);
  co_return cuts;
}

Task<Listing> OptimalBinner::joinLabels(Context& context, const LabelLevels& levels,
                                        std::span<const std::uint32_t> joined,
                                        const OptimalGoal& goal) {
  if (joined.empty()) co_return Listing{};
  co_await counts_.count(context, levels.codes(), goal.classes);
  std::vector<Item> items;
  std::vector<std::uint32_t> rare;
  for (const std::uint32_t& level : joined) {
    if (joined.size() > manyLabels && counts_.levelCounts()[level] < rareRows) {
      rare.push_back(level);
    } else {
      items.emplace_back(&level, 1);
    }
  }
  if (!rare.empty()) items.emplace_back(rare);

  Joining best;
  for (const auto& positive : classesToOrderBy(goal)) {
    co_await sumOutcome(context, counts_, levels.codes(), positive, goal.values);
    Joining joining = co_await joinInOrder(context, items, goal);
    if (best.items.empty() || joining.partition.cost < best.partition.cost)
      best = std::move(joining);
  }

  const auto& splits = best.partition.splits;
  Listing listing{.binCount = static_cast<std::uint32_t>(splits.size() + 1)};
  std::vector<std::uint32_t> bins(levels.size(), missingCode);
  for (std::uint32_t place = 0, bin = 0; place < best.items.size(); ++place) {
    if (bin < splits.size() && splits[bin] == place) ++bin;
    const Item own = best.items[place];
    if (own.data() == rare.data()) {
      listing.otherBin = bin;
    } else {
      bins[own.front()] = bin;
    }
  }
  co_await context.inBlocks({joined.size(), 8}, [&](Block block) {
    for (const std::uint32_t level : block.of(joined)) {
      if (bins[level] != missingCode) levels.list(level, bins[level], listing);
    }
  });
  co_return listing;
}

/// The outcome is whether a row is of the `positive` class, or else its value, or else 0.
Task<> OptimalBinner::sumOutcome(Context& context, const Contingency& counts, const Codes& codes,
                                 std::optional<std::uint32_t> positive,
                                 std::span<const double> values) {
  sums_.assign(counts.levelCounts().size(), 0);
  if (!values.empty()) {
    const std::vector<Moments> moments = co_await momentsByLevel(context, codes, values);
    // Scaled down, which keeps their order, so that no sum overflows.
    for (std::size_t level = 0; level < sums_.size(); ++level)
      sums_[level] = moments[level].mean * std::ldexp(moments[level].rows, -32);
    co_return;
  }
  co_await context.inBlocks({sums_.size(), 4}, [&](Block block) {
    for (const std::size_t level : block) {
      for (const auto& [code, rows] : counts.cells(level))
        sums_[level] += code == positive ? rows : 0;
    }
  });
}

/// Sorts the items by their mean outcome, and finds the best runs of them.
Task<OptimalBinner::Joining> OptimalBinner::joinInOrder(Context& context,
                                                        std::span<const Item> items,
                                                        const OptimalGoal& goal) {
  RawVector<Placed> order(items.size());
  std::vector<std::uint32_t> sizes(items.size());
  co_await context.inBlocks({items.size(), 4}, [&](Block block) {
    for (const std::uint32_t item : block) {
      double sum = 0;
      for (const std::uint32_t level : items[item]) {
        sum += sums_[level];
        sizes[item] += counts_.levelCounts()[level];
      }
      order[item] = {sum / sizes[item], item};
    }
  });
  co_await sort(context, order);

  // Too many items are first joined into prebins: those of one mean, and then to about equal size.
  const auto endsItsMean = [&](std::size_t place) {
    return place + 1 == order.size() || order[place].key != order[place + 1].key;
  };
  std::size_t means = 0;
  for (std::size_t place = 0; place < order.size(); ++place) means += endsItsMean(place) ? 1 : 0;
  const std::uint64_t allRows = std::reduce(sizes.begin(), sizes.end());
  std::uint64_t rows = 0;
  std::uint64_t lastStep = 0;
  std::vector<std::uint32_t> prebinEnds;
  Joining joining;
  best_.reset(goal.classes.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::uint32_t item = order[place].place;
    joining.items.push_back(items[item]);
    for (const std::uint32_t level : items[item]) best_.add(counts_.cells(level), 0);
    rows += sizes[item];
    const std::uint64_t step = rows * mostPrebins / allRows;
    if (items.size() <= mostPrebins ||
        (endsItsMean(place) && (means <= mostPrebins || step > lastStep))) {
      best_.endPrebin();
      prebinEnds.push_back(place + 1);
      lastStep = step;
    }
    co_await context.checkpoint(16 + items[item].size());
  }
  joining.partition = co_await best_.find(context, {goal.limits.mostBins, goal.limits.fewestRows});
  for (std::uint32_t& split : joining.partition.splits) split = prebinEnds[split - 1];
  co_return joining;
}

}  // namespace infogain
