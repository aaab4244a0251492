#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rank/pair_terms.hpp"

namespace infogain {

/// Levels that have the same number of rows.
struct EqualLevels {
  std::uint32_t rowsEach;
  std::uint32_t levels;
};

/// By rising size, without those that hold no row or every row, which gain nothing by chance.
/// There are at most sqrt(2 rows) of them, however many levels there are.
using LevelSizes = std::vector<EqualLevels>;

/// Fills `sizes`, which is empty.
void findLevelSizes(std::span<const std::uint32_t> levelCounts, std::uint32_t rows,
                    LevelSizes& sizes);

/// The chance gain of one column about another. Unlike a target, the other keeps changing, so
/// terms are remembered in a fixed amount of memory. Keep one a thread.
class PairChance {
 public:
  explicit PairChance(std::uint32_t rows);

  /// `pivot` is a number that stands for the sizes `w`. It is quickest if that seldom changes.
  double of(const LevelSizes& x, const LevelSizes& w, std::uint32_t pivot) {
    double sum = 0;
    for (const auto& [size, levels] : x) {
      const std::uint64_t key = (std::uint64_t{pivot} << 32U) | size;
      sum += levels * levelTerms_.get(size, key, [&] { return levelTerm(size, w); });
    }
    return sum / rows_;
  }

 private:
  double levelTerm(std::uint32_t size, const LevelSizes& w);

  std::uint32_t rows_;
  Memo<double> levelTerms_;
  Memo<double> cellTerms_;
};

}  // namespace infogain
