#include "info/chance.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/random.hpp"
#include "info/expected_cell.hpp"

namespace infogain {

namespace {

/// How many levels have each whole size. One of 2.25 rows is three quarters of a level of 2, and a
/// quarter of one of 3.
std::map<double, double> wholeSizes(std::span<const double> sizes, double divisor) {
  // Shares in whole steps add up alike in any order.
  constexpr double steps = 1024;
  std::map<double, double> counts;
  for (const double size : sizes) {
    const double scaled = std::round(size / divisor * steps) / steps;
    const double whole = std::floor(scaled);
    if (whole > 0) counts[whole] += 1 - (scaled - whole);
    if (scaled > whole) counts[whole + 1] += scaled - whole;
  }
  return counts;
}

}  // namespace

ChanceGain::ChanceGain(LevelSizes classSizes) : classSizes_(std::move(classSizes)) {
  for (const auto& [rowsEach, classes] : classSizes_) rows_ += rowsEach * classes;
  constexpr std::uint32_t largestTable = 1U << 15U;
  small_ = std::vector<std::atomic<double>>(std::min(rows_, largestTable));
}

double ChanceGain::fill(std::uint32_t levelCount) const {
  if (levelCount == 0 || levelCount == rows_ || classSizes_.front().rowsEach == rows_) return 0;
  if (levelCount < small_.size()) {
    const double value = compute(levelCount);
    small_[levelCount].store(value, std::memory_order_relaxed);
    return value;
  }
  {
    const std::scoped_lock lock(largeMutex_);
    if (const auto known = large_.find(levelCount); known != large_.end()) return known->second;
  }
  const double value = compute(levelCount);
  const std::scoped_lock lock(largeMutex_);
  return large_[levelCount] = value;
}

double ChanceGain::compute(std::uint32_t levelCount) const {
  double sum = 0;
  for (const auto& [rowsEach, classes] : classSizes_) {
    sum += classes * expectedCellTerm(rows_, levelCount, rowsEach);
  }
  return sum;
}

PairChance::PairChance(std::uint32_t rows)
    : rows_(rows),
      levelTerms_(std::min(rows + 1, 1U << 15U)),
      cellTerms_(std::min(rows, 1U << 12U) * 32) {}

double PairChance::levelTerm(std::uint32_t size, const LevelSizes& w) {
  double sum = 0;
  for (const auto& [otherSize, levels] : w) {
    const std::uint32_t least = std::min(size, otherSize);
    const std::uint32_t most = std::max(size, otherSize);
    sum += levels * cellTerms_.get(scramble(least) + most, (std::uint64_t{least} << 32U) | most,
                                   [&] { return expectedCellTerm(rows_, least, most); });
  }
  return sum;
}

double chanceGainOf(std::span<const double> levelSizes, std::span<const double> classSizes,
                    double designEffect) {
  const double rows = std::round(std::reduce(classSizes.begin(), classSizes.end()) / designEffect);
  const auto classes = wholeSizes(classSizes, designEffect);
  double sum = 0;
  for (const auto& [levelSize, levelCount] : wholeSizes(levelSizes, designEffect)) {
    for (const auto& [classSize, classCount] : classes) {
      if (std::max(levelSize, classSize) < rows)
        sum += levelCount * classCount * expectedCellTerm(rows, levelSize, classSize);
    }
  }
  return sum == 0 ? 0 : sum / rows;
}

// Each cell is taken as a Poisson count. Its term is a part that is linear in the count and a rest,
// and the two curves here follow those. Fixed margins take out what is additive in the slopes.
double varianceOfG(std::span<const double> levelSizes, std::span<const double> classSizes) {
  const double rows = std::reduce(classSizes.begin(), classSizes.end());
  const auto classes = wholeSizes(classSizes, 1);
  std::vector<double> classSlopes(classes.size());
  double variance = 0;
  double meanSlope = 0;
  for (const auto& [levelSize, levelCount] : wholeSizes(levelSizes, 1)) {
    const double levelShare = levelSize / rows;
    double levelSlope = 0;
    for (double* classSlope = classSlopes.data(); const auto& [classSize, classCount] : classes) {
      const double expected = levelShare * classSize;
      const double slope = 2 * std::log1p(1 / (std::numbers::e * expected));
      const double rest = 2 * expected * expected / ((expected * expected) + 0.5);
      variance +=
          levelCount * classCount *
          ((rest * (1 - levelShare) * (1 - (classSize / rows))) + (expected * slope * slope));
      levelSlope += classCount * classSize / rows * slope;
      *classSlope++ += levelCount * levelShare * slope;
    }
    variance -= levelCount * levelSize * levelSlope * levelSlope;
    meanSlope += levelCount * levelShare * levelSlope;
  }
  for (const double* slope = classSlopes.data(); const auto& [classSize, classCount] : classes) {
    variance -= classCount * classSize * *slope * *slope;
    ++slope;
  }
  return variance + (rows * meanSlope * meanSlope);
}

}  // namespace infogain
