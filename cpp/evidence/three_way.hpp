#pragma once

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace infogain {

/// Calls `work(xLevels, wLevels)`, with constants if both are 2, 3 or 4. Its loops then unroll.
template <class Work>
auto withFewLevelsKnown(unsigned xLevels, unsigned wLevels, Work work) {
  const auto withBoth = [&]<unsigned Levels>() {
    return work(std::integral_constant<unsigned, Levels>(),
                std::integral_constant<unsigned, Levels>());
  };
  if (xLevels == 4 && wLevels == 4) return withBoth.template operator()<4>();
  if (xLevels == 3 && wLevels == 3) return withBoth.template operator()<3>();
  if (xLevels == 2 && wLevels == 2) return withBoth.template operator()<2>();
  return work(xLevels, wLevels);
}

/// A column's table against the classes, and what a pair's test needs of it.
struct Margin {
  /// `byClass` has the rows in each level, for one class after another.
  Margin(std::vector<std::uint32_t> byClass, std::span<const std::uint32_t> classSizes);

  std::vector<std::uint32_t> counts;
  unsigned levels;
  /// Those that have a row, and their cells that have none.
  unsigned occupied = 0;
  unsigned emptyCells = 0;
  /// Each count, over its level's size and the root of its class's.
  std::vector<double> ratios;
  /// The column's own effect, as a G statistic.
  double deviance = 0;
};

struct Deviance {
  double value = 0;
  double freedom = 0;
};

/// How badly a pair's table is fitted by a log-linear model with no three-way term, in which the
/// two columns' effects on the classes only add up. A table has, for each class and each level of
/// X, the rows in each level of W. Reuse one to reuse its memory.
class ThreeWayTest {
 public:
  explicit ThreeWayTest(std::span<const std::uint32_t> classSizes);

  /// A quick bound: a value that is no less than `fit`'s, on no more degrees of freedom. It is that
  /// of Kirkwood's approximation, which is a model of the same kind (Wan and others, 2010).
  Deviance bound(const std::uint32_t* table, const Margin& x, const Margin& w);

  /// The lesser of G and Pearson's statistic, of which either may be too large in a thin table.
  Deviance fit(const std::uint32_t* table, const Margin& x, const Margin& w);

 private:
  template <class Count, class Levels>
  Deviance boundOf(const std::uint32_t* table, Count classes, const Margin& x, Levels xLevels,
                   const Margin& w, Levels wLevels) const;
  double scale(std::span<const std::uint32_t> observed, unsigned classStride, unsigned xStride,
               unsigned wStride, unsigned xLevels, unsigned wLevels);

  unsigned classes_;
  double rows_ = 0;
  /// The rows times the classes' entropy.
  double classCost_ = 0;
  std::vector<std::uint32_t> joint_;
  std::vector<double> fitted_;
  std::vector<double> factors_;
};

}  // namespace infogain
