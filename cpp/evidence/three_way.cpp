#include "evidence/three_way.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <type_traits>
#include <utility>

#include "info/x_log_x.hpp"

namespace infogain {
namespace {

/// The rows times the entropy of these sizes.
double costOf(std::span<const std::uint32_t> sizes) {
  double cost = xLogX(std::reduce(sizes.begin(), sizes.end()));
  for (const std::uint32_t size : sizes) cost -= xLogX(size);
  return cost;
}

double filledCells(std::span<const std::uint32_t> counts) {
  return static_cast<double>(
      std::ranges::count_if(counts, [](std::uint32_t rows) { return rows > 0; }));
}

}  // namespace

Margin::Margin(std::vector<std::uint32_t> byClass, std::span<const std::uint32_t> classSizes)
    : counts(std::move(byClass)), levels(counts.size() / classSizes.size()), ratios(counts.size()) {
  std::vector<std::uint32_t> sizes(levels);
  for (std::size_t cell = 0; cell < counts.size(); ++cell) sizes[cell % levels] += counts[cell];
  occupied = filledCells(sizes);
  emptyCells = (occupied * classSizes.size()) - filledCells(counts);
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    if (counts[cell] > 0)
      ratios[cell] = counts[cell] / (sizes[cell % levels] * std::sqrt(classSizes[cell / levels]));
  }
  deviance = std::max(0.0, 2 * (costOf(sizes) + costOf(classSizes) - costOf(counts)));
}

ThreeWayTest::ThreeWayTest(std::span<const std::uint32_t> classSizes)
    : classes_(classSizes.size()),
      rows_(std::reduce(classSizes.begin(), classSizes.end())),
      classCost_(costOf(classSizes)) {}

// The approximation is n p(x,w) p(x,y) p(w,y) / (p(x) p(w) p(y)), scaled to sum to n. Before that
// scaling its deviance is the pair's G less each column's own.
template <class Count, class Levels>
[[gnu::noinline]] Deviance ThreeWayTest::boundOf(const std::uint32_t* table, Count classes,
                                                 const Margin& x, Levels xLevels, const Margin& w,
                                                 Levels wLevels) const {
  const unsigned size = xLevels * wLevels;
  double gain = classCost_;
  double total = 0;
  unsigned emptyCells = 0;
  for (unsigned i = 0; i < xLevels; ++i) {
    for (unsigned j = 0; j < wLevels; ++j) {
      std::uint32_t rows = 0;
      double ratio = 0;
      double terms = 0;
      for (unsigned k = 0; k < classes; ++k) {
        const std::uint32_t count = table[(k * size) + (i * wLevels) + j];
        rows += count;
        terms += xLogX(count);
        ratio += x.ratios[(k * xLevels) + i] * w.ratios[(k * wLevels) + j];
      }
      gain += terms - xLogX(rows);
      total += rows * ratio;
      emptyCells += rows == 0 ? 1 : 0;
    }
  }
  const double xFreedom = x.occupied - 1.0;
  const double wFreedom = w.occupied - 1.0;
  const double freedom = (((xFreedom * wFreedom) - emptyCells) * (classes_ - 1.0)) -
                         (x.emptyCells * wFreedom) - (w.emptyCells * xFreedom);
  // The logarithm of a total near 1 is just below the total less 1.
  const double logTotal = std::abs(total - 1) * std::sqrt(rows_) < 1 ? total - 1 : std::log(total);
  return {(2 * (gain + (rows_ * logTotal))) - x.deviance - w.deviance, std::max(1.0, freedom)};
}

Deviance ThreeWayTest::bound(const std::uint32_t* table, const Margin& x, const Margin& w) {
  constexpr std::integral_constant<unsigned, 2> two;
  return withFewLevelsKnown(x.levels, w.levels, [&](auto xLevels, auto wLevels) {
    return classes_ == two ? boundOf(table, two, x, xLevels, w, wLevels)
                           : boundOf(table, classes_, x, xLevels, w, wLevels);
  });
}

/// Scales the fit to one margin, whose cell for a class and two levels is found by the strides.
/// Gives how far off it was, as Pearson's statistic.
double ThreeWayTest::scale(std::span<const std::uint32_t> observed, unsigned classStride,
                           unsigned xStride, unsigned wStride, unsigned xLevels, unsigned wLevels) {
  const auto forEachCell = [&](auto use) {
    double* cell = fitted_.data();
    for (unsigned k = 0; k < classes_; ++k) {
      for (unsigned i = 0; i < xLevels; ++i) {
        double* const line = factors_.data() + (k * classStride) + (i * xStride);
        for (unsigned j = 0; j < wLevels; ++j) use(*cell++, line[j * wStride]);
      }
    }
  };
  factors_.assign(observed.size(), 0);
  forEachCell([](double cell, double& sum) { sum += cell; });
  double misfit = 0;
  for (std::size_t i = 0; i < observed.size(); ++i) {
    if (factors_[i] == 0) continue;
    const double factor = observed[i] / factors_[i];
    misfit += (observed[i] - factors_[i]) * (factor - 1);
    factors_[i] = factor;
  }
  forEachCell([](double& cell, double factor) { cell *= factor; });
  return misfit;
}

// Iterative proportional fitting (Deming and Stephan, 1940).
Deviance ThreeWayTest::fit(const std::uint32_t* table, const Margin& x, const Margin& w) {
  constexpr int mostRounds = 100;
  const unsigned size = x.levels * w.levels;
  joint_.assign(size, 0);
  for (unsigned k = 0; k < classes_; ++k)
    std::transform(joint_.begin(), joint_.end(), table + (k * size), joint_.begin(), std::plus());
  fitted_.assign(size * classes_, 1);
  for (int round = 0; round < mostRounds; ++round) {
    double misfit = scale(x.counts, x.levels, 1, 0, x.levels, w.levels);
    misfit += scale(w.counts, w.levels, 0, 1, x.levels, w.levels);
    misfit += scale(joint_, 0, w.levels, 1, x.levels, w.levels);
    if (misfit < 1e-3) break;
  }

  double halfG = 0;
  double pearson = 0;
  double possibleCells = 0;
  for (std::size_t cell = 0; cell < fitted_.size(); ++cell) {
    if (fitted_[cell] == 0) continue;
    ++possibleCells;
    if (table[cell] > 0) halfG += table[cell] * std::log(table[cell] / fitted_[cell]);
    pearson += (table[cell] - fitted_[cell]) * (table[cell] - fitted_[cell]) / fitted_[cell];
  }
  const double parameters = filledCells(joint_) + filledCells(x.counts) + filledCells(w.counts) -
                            x.occupied - w.occupied - classes_ + 1;
  // Both are too large on average by about the share of the rows that the margins use up.
  const double shrink = std::max(0.0, 1 - ((x.occupied + w.occupied - 1) / rows_));
  return {shrink * std::max(0.0, std::min(2 * halfG, pearson)), possibleCells - parameters};
}

}  // namespace infogain
