#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "forward/design.hpp"
#include "forward/sums.hpp"

namespace infogain::forward {

/// Grows regression trees on the residuals of a fold's training rows. A tree is kept only as the
/// rows in each leaf, the held-out ones included. Reuse one to reuse its memory.
template <bool Single>
class Tree {
 public:
  struct Limits {
    std::uint32_t depth;
    float ridge;
    /// The gain that a split must have.
    float leastGain;
    /// About how many of a column's thresholds a node tries. Which ones goes round with `turn`, so
    /// the sum of many trees is smooth.
    std::uint32_t thresholds;
    std::uint32_t turn;
  };

  /// Places in the fold.
  struct Node {
    std::span<std::uint32_t> training;
    std::span<std::uint32_t> heldOut;
  };

  Tree(const Design& design, const Fold& fold, Layout<Single> layout);

  /// Returns the tree's gain. With `root`, the first split is at that column's median.
  float grow(const simd::Floats* residuals, const Limits& limits,
             std::optional<std::uint32_t> root = {});

  [[nodiscard]] const std::vector<Node>& leaves() const { return leaves_; }

 private:
  using Sum = Layout<Single>::Sum;

  struct Split {
    float gain;
    std::uint32_t column = 0;
    /// The bins up to this go left.
    std::uint32_t bin = 0;
    bool missingGoesLeft = false;
  };

  void count(std::span<const std::uint32_t> rows, simd::Floats* histogram) const;
  void countUnusual(std::span<const std::uint32_t> rows, simd::Floats* histogram) const;
  [[nodiscard]] Sum sumOf(const simd::Floats* histogram, const Design::Column& column) const;
  [[nodiscard]] std::optional<Split> bestSplit(const simd::Floats* histogram,
                                               std::uint32_t depth) const;
  [[nodiscard]] Split medianSplit(const simd::Floats* histogram, std::uint32_t column) const;
  std::size_t partition(std::span<std::uint32_t> rows, const Split& split);
  float divide(Node node, const std::optional<Split>& split, simd::Floats* histogram,
               std::uint32_t depth);

  const Design& design_;
  Layout<Single> layout_;
  std::size_t trainingCount_;
  const simd::Floats* residuals_ = nullptr;
  Limits limits_{};
  Rows rows_;
  Rows spare_;
  /// One for each depth.
  std::vector<simd::Floats> histograms_;
  std::vector<Node> leaves_;
};

}  // namespace infogain::forward
