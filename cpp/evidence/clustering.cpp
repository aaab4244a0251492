#include "evidence/clustering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "discretize/levels.hpp"
#include "info/fixed_point.hpp"

namespace infogain {

/// What a pair of rows in each group counts for: the square of the weight that a test would give
/// those rows at an assumed correlation (Williams, 1982). So no large group drowns the others.
class Clustering::Weights {
 public:
  Weights(std::span<const std::uint32_t> groupSizes, double correlation)
      : sizes(groupSizes), correlation_(correlation) {
    // Scaled to keep every sum within the range of fixed point.
    const double largest = std::ranges::max(sizes);
    scale_ = 1 / std::max(1.0, largest * ofSize(largest) / 1000);
    OrderFreeSum all;
    OrderFreeSum squared;
    for (std::size_t group = 0; group < sizes.size(); ++group) {
      const double own = (*this)[group] * sizes[group] * (sizes[group] - 1.0);
      all.add(own);
      squared.add((*this)[group] * own / scale_);
    }
    pairs = all.value();
    error = pairs > 0 ? std::sqrt(2 * squared.value() * scale_) / pairs : 0;
  }

  double operator[](std::size_t group) const { return scale_ * ofSize(sizes[group]); }

  std::span<const std::uint32_t> sizes;
  /// The weight of all the pairs within groups.
  double pairs = 0;
  /// The standard error of a correlation that is really 0.
  double error = 0;

 private:
  [[nodiscard]] double ofSize(double size) const {
    const double designEffect = 1 + (std::max(size - 1, 0.0) * correlation_);
    return 1 / (designEffect * designEffect);
  }

  double correlation_;
  double scale_ = 1;
};

double Clustering::ofScores(std::span<const double> scores, const Weights& weights) {
  const double mean = std::inner_product(scores.begin(), scores.end(), sizes_.begin(), 0.0) /
                      std::reduce(sizes_.begin(), sizes_.end());
  sums_.assign(weights.sizes.size(), 0);
  squares_.assign(weights.sizes.size(), 0);
  for (std::size_t level = 0; level < scores.size(); ++level) {
    const double score = scores[level] - mean;
    for (const auto& [group, rows] : byGroup_.cells(level)) {
      sums_[group] += rows * score;
      squares_[group] += rows * score * score;
    }
  }
  OrderFreeSum products;
  OrderFreeSum most;
  for (std::size_t group = 0; group < sums_.size(); ++group) {
    products.add(weights[group] * ((sums_[group] * sums_[group]) - squares_[group]));
    most.add(weights[group] * (weights.sizes[group] - 1.0) * squares_[group]);
  }
  return most.value() > 1e-9 ? products.value() / most.value() : 0;
}

/// Of being in each level or not: the average over the levels, or the most of any that is not rare.
double Clustering::ofLevels(const Weights& weights, bool averaged) const {
  constexpr double fewestRows = 20;
  const double total = std::reduce(sizes_.begin(), sizes_.end());
  OrderFreeSum allProducts;
  OrderFreeSum allMost;
  double highest = 0;
  for (std::size_t level = 0; level < sizes_.size(); ++level) {
    if (sizes_[level] == 0 || sizes_[level] == total) continue;
    OrderFreeSum both;
    OrderFreeSum either;
    for (const auto& [group, rows] : byGroup_.cells(level)) {
      both.add(weights[group] * rows * (rows - 1.0));
      either.add(weights[group] * rows * (weights.sizes[group] - 1.0));
    }
    const double share = sizes_[level] / total;
    const double byChance = share * share * weights.pairs;
    const double products = both.value() - (2 * share * either.value()) + byChance;
    const double most = ((1 - (2 * share)) * either.value()) + byChance;
    allProducts.add(products / share / weights.pairs);
    allMost.add(most / share / weights.pairs);
    if (sizes_[level] >= fewestRows && either.value() > 0)
      highest = std::max(highest, products / most);
  }
  if (!averaged) return highest;
  return allMost.value() > 0 ? allProducts.value() / allMost.value() : 0;
}

Task<double> Clustering::of(Context& context, const Codes& codes, LevelOrder order,
                            const Classes& groups, std::optional<double> targetClustering) {
  if (groups.occupied == groups.rows()) co_return 0;
  co_await byGroup_.count(context, codes, groups);
  sizes_.assign(byGroup_.levelCounts().begin(), byGroup_.levelCounts().end());
  if (order.isOrdered) scores_.set(sizes_, order.hasMissing);

  // The weights depend on the correlation, so a first estimate sets those of the second.
  double correlation = 0.5;
  for (int round = 0; round < 2; ++round) {
    const Weights weights(groups.counts, correlation * targetClustering.value_or(1));
    correlation = order.isOrdered ? ofScores(scores_.shift, weights) : ofLevels(weights, true);
    co_await context.checkpoint(byGroup_.cells().size());
    // Most columns vary freely, and should lose no power to the error of an estimate.
    if (targetClustering && correlation < 2 * weights.error) correlation = 0;
    if (round == 1) {
      // Some other side of the column may be more clustered, such as its gaps. The highest of many
      // estimates is too high, so only what is beyond their error counts.
      const double other = std::max(order.isOrdered ? ofScores(scores_.spread, weights) : 0,
                                    ofLevels(weights, false));

      correlation = std::max(correlation, other - (4 * weights.error * (1 - other)));
    }
    correlation = correlation > 1 - 1e-6 ? 1 : std::max(correlation, 0.0);
  }
  co_return correlation;
}

Task<Groups> groupsOf(Context& context, RawVector<std::uint32_t> codes, std::uint32_t count,
                      const Target& target) {
  const Classes& classes = target.tested();
  Groups groups{.members = co_await Classes::of(context, std::move(codes), count)};
  for (const double size : groups.members.counts) groups.meanSize += size * size;
  groups.meanSize /= classes.rows();

  RawVector<double> keys(classes.rows());
  co_await context.inBlocks(keys.size(), [&](Block block) {
    for (const std::size_t row : block)
      keys[row] =
          (groups.members.counts[groups.members.codes[row]] * static_cast<double>(classes.size())) +
          classes.codes[row];
  });
  Codes strata;
  const Column keyColumn{.rows = classes.rows(), .cells = Numbers{std::move(keys)}};
  for (const Levels levels = co_await codeLevels(context, keyColumn, strata);
       const double key : levels.values) {
    const auto whole = static_cast<std::uint64_t>(key);
    groups.strataMeanings.push_back({static_cast<std::uint32_t>(whole % classes.size()),
                                     static_cast<std::uint32_t>(whole / classes.size())});
  }
  groups.strata = co_await Classes::of(context, strata.expand(), strata.levels);

  const Codes y{.values = classes.codes, .rows = classes.rows(), .levels = classes.size()};
  Clustering clustering;
  groups.targetClustering = co_await clustering.of(context, y, {.isOrdered = target.isOrdered()},
                                                   groups.members, std::nullopt);
  co_return groups;
}

Task<Groups> groupsOf(Context& context, const Column& column, const Target& target) {
  Codes levels;
  const bool hasMissing = (co_await codeLevels(context, column, levels)).missing > 0;
  RawVector<std::uint32_t> codes = levels.expand();
  std::uint32_t count = levels.levels;
  if (hasMissing) {
    const std::uint32_t missing = --count;
    for (std::uint32_t& code : codes) code = code == missing ? count++ : code;
  }
  co_return co_await groupsOf(context, std::move(codes), count, target);
}

}  // namespace infogain
