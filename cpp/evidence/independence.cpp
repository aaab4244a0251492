#include "evidence/independence.hpp"

#include <algorithm>
#include <cmath>

#include "evidence/saddlepoint.hpp"
#include "info/chance.hpp"
#include "info/distributions.hpp"
#include "info/fixed_point.hpp"

namespace infogain {
namespace {

/// What the moments of a statistic need to know of one side, as a projection of the rows.
struct Projection {
  double rank;
  /// The sum of its squared diagonal. It is large if a few rows weigh much.
  double leverages;
};

Projection ofLabels(std::span<const double> sizes, double freedom, double n) {
  OrderFreeSum sum;
  for (const double size : sizes) {
    // A level that weighs less than a row has no more leverage than one row.
    if (size > 0) sum.add((1 - (size / n)) * (1 - (size / n)) / std::max(size, 1.0));
  }
  return {freedom, sum.value()};
}

Projection ofScores(std::span<const double> sizes, std::span<const double> scores, double n) {
  double sum = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i)
    sum += sizes[i] * (scores[i] * scores[i]) * (scores[i] * scores[i]);
  return {1, sum / (n * n)};
}

/// The law of a sum of squared correlations between two sides: a beta curve with the exact mean and
/// variance over all shuffles (Kazi-Aoual and others, 1995). For normal scores that is the F test.
class SquaredCorrelations {
 public:
  SquaredCorrelations(Projection x, Projection y, double n) : most_(std::min(x.rank, y.rank)) {
    const auto spread = [n](Projection side) {
      return side.rank * std::max(0.0, n - 1 - side.rank);
    };
    const auto excess = [n](Projection side) {
      return (n * (n + 1) * side.leverages) - ((n - 1) * side.rank * (side.rank + 2));
    };
    mean_ = x.rank * y.rank / (n - 1);
    variance_ = (2 * spread(x) * spread(y) / ((n - 1) * (n - 1) * (n + 1) * (n - 2))) +
                (excess(x) * excess(y) / ((n + 1) * n * (n - 1) * (n - 2) * (n - 3)));
  }

  [[nodiscard]] double tail(double value, double unremarkable) const {
    const double mean = mean_ / most_;
    const double size = (mean_ * (most_ - mean_) / variance_) - 1;
    const bool isTestable = variance_ > 1e-9 * mean_ * mean_ && size > 0 && value > 0;
    if (!isTestable) return 1;
    const double freedom = 2 * mean_ * mean_ / variance_;
    const double rough = normalTail(chiSquaredAsNormal(value * freedom / mean_, freedom));
    return rough > 2 * unremarkable ? rough
                                    : betaTail(value / most_, mean * size, (1 - mean) * size);
  }

  [[nodiscard]] double beyondChance(double value) const {
    return mean_ < most_ ? (value - mean_) / (most_ - mean_) : 0;
  }

 private:
  double most_;
  double mean_;
  double variance_;
};

}  // namespace

void IndependenceTest::Side::set(std::span<const double> levelSizes,
                                 std::span<const double> rawScores, double total) {
  if (std::ranges::equal(levelSizes, sizes) && std::ranges::equal(rawScores, given)) return;
  sizes.assign(levelSizes.begin(), levelSizes.end());
  given.assign(rawScores.begin(), rawScores.end());
  freedom =
      static_cast<double>(std::ranges::count_if(sizes, [](double size) { return size > 0; })) - 1;
  scores.assign(freedom == 1 ? sizes.size() : rawScores.size(), 0);
  if (freedom == 1) {
    // Written so that swapping the two levels changes only the sign.
    double sign = -1;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (sizes[i] > 0) scores[i] = (sign = -sign) * std::sqrt((total - sizes[i]) / sizes[i]);
    }
    return;
  }
  double mean = 0;
  double variance = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) mean += sizes[i] * rawScores[i] / total;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    scores[i] = rawScores[i] - mean;
    variance += sizes[i] * scores[i] * scores[i] / total;
  }
  if (!scores.empty() && variance < 1e-12) freedom = 0;
  const double scale = 1 / std::sqrt(variance);
  for (double& score : scores) score *= scale;
}

TestResult IndependenceTest::operator()(const Crosstab& table, std::span<const double> levelScores,
                                        std::span<const double> classScores, double unremarkable) {
  if (table.total < 4) return {};
  unremarkable_ = unremarkable;
  levels_.set(table.levelSizes, levelScores, table.total);
  classes_.set(table.classSizes, classScores, table.total);
  if (levels_.freedom < 1 || classes_.freedom < 1) return {};
  if (!levels_.scores.empty() && !classes_.scores.empty()) return ofTrend(table);
  if (!levels_.scores.empty() && levels_.freedom > 1) return ofMeans(table, true);
  if (!classes_.scores.empty() && classes_.freedom > 1) return ofMeans(table, false);
  return ofCounts(table);
}

/// The correlation of the two sides' scores.
TestResult IndependenceTest::ofTrend(const Crosstab& table) const {
  const double n = table.total;
  OrderFreeSum products;
  const auto productOf = [this](const Crosstab::Cell& cell) {
    return levels_.scores[cell.level] * classes_.scores[cell.classCode];
  };
  for (const auto& cell : table.cells) products.add(cell.rows * productOf(cell));
  const double sum = products.value();
  const double correlation = sum / n;
  const double explained = correlation * correlation;
  const double rough = 2 * normalTail(std::abs(correlation) * std::sqrt(n - 1));
  if (rough > unremarkable_) return {rough, explained};

  // If nothing is left without its most telling row, that one row is all the evidence.
  const double sign = sum > 0 ? 1 : -1;
  double mostOfARow = 0;
  for (const auto& cell : table.cells)
    mostOfARow = std::max(mostOfARow, sign * productOf(cell) * std::min(cell.rows, 1.0));
  if (std::abs(std::abs(sum) - mostOfARow) < std::sqrt(n) / 2) return {0.5, 0};
  double beyond = std::abs(sum) * std::sqrt(1 - (1 / n));
  if (levels_.freedom == 1 && classes_.freedom == 1) {
    // A 2 x 2 table moves in steps, of which this is half.
    const auto width = [](const Side& side) {
      return std::ranges::max(side.scores) - std::ranges::min(side.scores);
    };
    beyond -= width(levels_) * width(classes_) / 2;
    if (beyond < std::sqrt(n) / 2) return {0.5, explained};
  }
  const Saddlepoint point({levels_.sizes, levels_.scores}, {classes_.sizes, classes_.scores},
                          std::copysign(beyond, sum));
  return {std::min(1.0, 2 * point.tail()), explained};
}

/// How much the mean score of one side differs among the labels of the other.
TestResult IndependenceTest::ofMeans(const Crosstab& table, bool levelsHaveScores) {
  const double n = table.total;
  const Side& scored = levelsHaveScores ? levels_ : classes_;
  const Side& labels = levelsHaveScores ? classes_ : levels_;
  sums_.assign(labels.sizes.size(), 0);
  for (const auto& [level, code, rows] : table.cells)
    sums_[levelsHaveScores ? code : level] += rows * scored.scores[levelsHaveScores ? level : code];

  const auto sumOfSquares = [&](bool tamed) {
    OrderFreeSum squares;
    for (std::size_t label = 0; label < sums_.size(); ++label) {
      if (labels.sizes[label] == 0) continue;
      double square = sums_[label] * sums_[label] / labels.sizes[label];
      // A small label with a few extreme scores is far likelier than its square says.
      if (constexpr double one = 1; tamed && square > 4) {
        const Saddlepoint point({std::span(labels.sizes).subspan(label, 1), {&one, 1}},
                                {scored.sizes, scored.scores}, sums_[label]);
        square = std::min(square, point.deviance());
      }
      squares.add(square);
    }
    return squares.value() / n;
  };
  const SquaredCorrelations law(ofScores(scored.sizes, scored.scores, n),
                                ofLabels(labels.sizes, labels.freedom, n), n);
  const double squares = sumOfSquares(false);
  const double pValue = law.tail(squares, unremarkable_);
  return {pValue > unremarkable_ ? pValue : law.tail(sumOfSquares(true), unremarkable_),
          law.beyondChance(squares)};
}

/// Any difference in the counts. Pearson's statistic has exact moments, but rare cells give it a
/// long tail. G has a short tail, but no simple variance. So both must agree.
TestResult IndependenceTest::ofCounts(const Crosstab& table) {
  const double n = table.total;
  const auto overExpected = [&](const Crosstab::Cell& cell) {
    return cell.rows * n / (table.levelSizes[cell.level] * table.classSizes[cell.classCode]);
  };
  OrderFreeSum pearson;
  for (const auto& cell : table.cells) pearson.add(cell.rows * overExpected(cell) / n);
  const SquaredCorrelations law(ofLabels(levels_.sizes, levels_.freedom, n),
                                ofLabels(classes_.sizes, classes_.freedom, n), n);
  const double pValue = law.tail(pearson.value() - 1, unremarkable_);
  if (pValue > unremarkable_) return {pValue};

  OrderFreeSum halfG;
  for (const auto& cell : table.cells) halfG.add(cell.rows * std::log(overExpected(cell)));
  if (table.levelSizes != lawOfG_.levelSizes || table.classSizes != lawOfG_.classSizes) {
    lawOfG_ = {table.levelSizes, table.classSizes,
               2 * n * chanceGainOf(table.levelSizes, table.classSizes),
               std::max(1.0, varianceOfG(table.levelSizes, table.classSizes) / 2)};
  }
  // A chi-squared curve of the right variance, moved to the right mean.
  const double excess = (2 * halfG.value()) - lawOfG_.mean;
  const double freedom = lawOfG_.freedom;
  return {std::max(pValue, chiSquaredTail(excess + freedom, freedom))};
}

}  // namespace infogain
