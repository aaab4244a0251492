#pragma once

#include <tsl/robin_map.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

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

}  // namespace infogain
