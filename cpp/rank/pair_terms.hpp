#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/memo.hpp"
#include "info/chance.hpp"
#include "info/fixed_point.hpp"
#include "info/x_log_x.hpp"

namespace infogain {

/// n ln n in fixed point, as fine as the number of rows allows.
class CellTerms {
 public:
  explicit CellTerms(std::uint32_t rows);

  [[nodiscard]] Fixed operator()(std::uint32_t count) const {
    return count < table_.size() ? table_[count] : toFixed(xLogX(count));
  }

  [[nodiscard, gnu::always_inline]] Fixed sum(std::span<const std::uint32_t> counts) const {
    if (table_.size() <= rows_) return sumOfLarge(counts);
    Fixed total = 0;
    for (const std::uint32_t count : counts) total += table_[count];
    return total;
  }

  [[nodiscard]] Fixed toFixed(double term) const { return point_.round(term); }

  /// The entropy of cells whose terms have this sum.
  [[nodiscard]] double entropy(Fixed sum) const { return perRow(whole_ - sum); }
  [[nodiscard]] double perRow(Fixed sum) const { return static_cast<double>(sum) * unitPerRow_; }

 private:
  [[nodiscard]] Fixed sumOfLarge(std::span<const std::uint32_t> counts) const;

  std::uint32_t rows_;
  FixedPoint point_;
  double unitPerRow_;
  Fixed whole_;
  std::vector<Fixed> table_;
};

/// The terms of one thread's sums. A cell is a level of X, a level of W and a class; a level is
/// the first two of these. What is summed is the cells' terms less the levels'.
class PairTerms {
 public:
  enum class Levels : std::uint8_t {
    /// Levels have no term, so the sum gives H(X,W).
    Ignored,
    /// n ln n, so the sum gives H(Y | X,W).
    Plain,
    /// That, and the level's share of the chance gain.
    WithChance,
  };

  PairTerms(const CellTerms& cellTerms, Levels levels, const ChanceGain& chance,
            std::uint32_t rows);

  [[nodiscard]] bool countsLevels() const { return levels_ != Levels::Ignored; }

  [[nodiscard]] Fixed level(std::uint32_t count) {
    if (levels_ == Levels::Plain) return cells(count);
    return withChance_.get(count, count, [&] { return levelWithChance(count); });
  }

  [[nodiscard, gnu::always_inline]] Fixed sumOfLevels(std::span<const std::uint32_t> counts) {
    if (levels_ == Levels::Ignored) return 0;
    return levels_ == Levels::Plain ? cells.sum(counts) : sumWithChance(counts);
  }

  const CellTerms& cells;

 private:
  [[nodiscard]] Fixed sumWithChance(std::span<const std::uint32_t> counts);
  [[nodiscard]] Fixed levelWithChance(std::uint32_t count) const;

  Levels levels_;
  const ChanceGain& chance_;
  Memo<Fixed> withChance_;
};

}  // namespace infogain
