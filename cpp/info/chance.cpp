#include "info/chance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/random.hpp"
#include "info/expected_cell.hpp"

namespace infogain {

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

bool isWithinChance(double excess, double chanceGain, std::uint32_t rows) {
  return excess <= 4 * std::sqrt(chanceGain / rows);
}

}  // namespace infogain
