#include "info/chance_gain.hpp"

#include <algorithm>
#include <cmath>

#include "info/order_free_sum.hpp"
#include "info/x_log_x.hpp"

namespace infogain {
namespace {

/// The mean of n ln(n / mean), where n is how many of `a` rows fall in a class of `b` by chance.
/// It walks the hypergeometric law out from its mode, each weight from the last, until they vanish.
double expectedCellTerm(double rows, double a, double b) {
  constexpr double negligible = 1e-17;
  const double mean = a * b / rows;
  const double logMean = std::log(mean);
  const double others = rows - a - b;
  double weights = 0;
  double sum = 0;
  const auto add = [&](double n, double weight) {
    weights += weight;
    // n - mean averages to zero. Taking it off keeps the terms small and of one sign.
    sum += weight * (xLogX(static_cast<std::uint32_t>(n)) - (n * logMean) - (n - mean));
  };

  const double mode = std::floor((a + 1) * (b + 1) / (rows + 2));
  // A weight is exactly zero past either end of the law's range.
  for (double n = mode, weight = 1; weight > negligible; n += 1) {
    add(n, weight);
    weight *= (a - n) * (b - n) / ((n + 1) * (others + n + 1));
  }
  for (double n = mode, weight = 1;; n -= 1) {
    weight *= n * (others + n) / ((a - n + 1) * (b - n + 1));
    if (weight <= negligible) break;
    add(n - 1, weight);
  }
  return sum / weights;
}

}  // namespace

ChanceGain::ChanceGain(std::span<const std::uint32_t> classCounts) {
  std::vector<std::uint32_t> sizes(classCounts.begin(), classCounts.end());
  std::ranges::sort(sizes);
  for (const std::uint32_t size : sizes) {
    if (size == 0) continue;
    rows_ += size;
    if (classSizes_.empty() || classSizes_.back().rowsEach != size)
      classSizes_.push_back({size, 0});
    ++classSizes_.back().classes;
  }
  constexpr std::uint32_t largestTable = 1U << 15U;
  small_ = std::vector<std::atomic<double>>(std::min(rows_, largestTable));
}

double ChanceGain::of(std::span<const std::uint32_t> levelCounts) const {
  OrderFreeSum sum;
  for (const std::uint32_t count : levelCounts) sum.add(term(count));
  return sum.value() / rows_;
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
