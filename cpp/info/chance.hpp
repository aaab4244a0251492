// All that is known about the gain that luck gives.
#pragma once

#include <tsl/robin_map.h>

#include <atomic>
#include <cmath>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "core/memo.hpp"
#include "info/level_sizes.hpp"

namespace infogain {

/// The mean information gain over all shuffles of a fixed Y (Vinh, Epps and Bailey, 2010).
/// A level of X adds a term that depends only on its row count, so one table serves every X.
/// It fills as it is used, from any thread.
class ChanceGain {
 public:
  explicit ChanceGain(LevelSizes classSizes);

  /// Roughly what a term costs the first time, in cells.
  [[nodiscard]] std::size_t cost() const { return 8 * classSizes_.size(); }

  /// A level's share of it, times the number of rows.
  [[nodiscard]] double term(std::uint32_t levelCount) const {
    if (levelCount < small_.size()) {
      const double known = small_[levelCount].load(std::memory_order_relaxed);
      if (known > 0) return known;
    }
    return fill(levelCount);
  }

 private:
  double fill(std::uint32_t levelCount) const;
  [[nodiscard]] double compute(std::uint32_t levelCount) const;

  std::uint32_t rows_ = 0;
  LevelSizes classSizes_;
  mutable std::vector<std::atomic<double>> small_;
  mutable tsl::robin_map<std::uint32_t, double> large_;
  mutable std::mutex largeMutex_;
};

/// The same for one feature about another. Unlike a target, the other keeps changing, so terms are
/// cached in a fixed amount of memory. Keep one a thread.
class PairChance {
 public:
  explicit PairChance(std::uint32_t rows);

  /// Adds the terms of some of one column's sizes to `sum`, which is the gain times the rows.
  /// `pivot` is a number that stands for the sizes `w`. It is quickest if that seldom changes.
  double add(double sum, std::span<const EqualLevels> x, const LevelSizes& w, std::uint32_t pivot) {
    for (const auto& [size, levels] : x) {
      const std::uint64_t key = (std::uint64_t{pivot} << 32U) | size;
      sum += levels * levelTerms_.get(size, key, [&] { return levelTerm(size, w); });
    }
    return sum;
  }

 private:
  double levelTerm(std::uint32_t size, const LevelSizes& w);

  std::uint32_t rows_;
  Memo<double> levelTerms_;
  Memo<double> cellTerms_;
};

/// An upper bound on a column's chance gains about some others, summed. It takes each side's
/// degrees of freedom: the levels less one, summed over its columns.
inline double mostChanceGain(double freedom, double othersFreedom, std::uint32_t rows) {
  return freedom * othersFreedom / (rows - 1.0);
}

/// The chance gain of a table with these margins, which need not be whole, once each is divided by
/// `designEffect`: what luck gives if that many rows are worth one.
double chanceGainOf(std::span<const double> levelSizes, std::span<const double> classSizes,
                    double designEffect = 1);

/// Roughly the variance of the G statistic of such a table. If it is well filled, that is twice the
/// degrees of freedom.
double varianceOfG(std::span<const double> levelSizes, std::span<const double> classSizes);

/// The standard deviation of a gain from luck alone, given its mean and the independent rows.
inline double chanceDeviation(double chanceGain, double rows) {
  return std::sqrt(chanceGain / rows);
}

}  // namespace infogain
