#pragma once

#include <cstdint>
#include <span>

#include "info/level_sizes.hpp"
#include "rank/pair_terms.hpp"

namespace infogain {

/// The chance gain of one column about another. Unlike a target, the other keeps changing, so
/// terms are remembered in a fixed amount of memory. Keep one a thread.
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

}  // namespace infogain
