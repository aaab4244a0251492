#include "info/chance_gain.hpp"

#include <algorithm>
#include <utility>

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

}  // namespace infogain
