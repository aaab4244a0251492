#include "info/scores.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/error.hpp"
#include "info/order_free_sum.hpp"
#include "info/x_log_x.hpp"

namespace infogain {
namespace {

double clipped(double gain) { return gain < scoreTolerance ? 0 : gain; }

/// For a gain over its upper bound, which rounding can carry just past 1.
double share(double gain, double most) { return gain == 0 ? 0 : std::min(1.0, gain / most); }

}  // namespace

double missingGain(const Contingency& counts, const Classes& y) {
  const std::size_t level = counts.levelCounts().size() - 1;
  const std::uint32_t missing = counts.levelCounts()[level];
  OrderFreeSum sum;
  for (const auto& [code, rows] : counts.cells(level)) {
    sum.add(xLogX(rows) + xLogX(y.counts[code] - rows) - xLogX(y.counts[code]));
  }
  const double split = xLogX(y.rows()) - xLogX(missing) - xLogX(y.rows() - missing);
  return clipped((sum.value() + split) / y.rows());
}

double cramersV(const Contingency& counts, const Classes& y) {
  // Chi-squared is the sum of observed^2 / expected, less n, so empty cells add nothing.
  OrderFreeSum sum;
  std::uint32_t levels = 0;
  for (std::size_t level = 0; level < counts.levelCounts().size(); ++level) {
    const double levelRows = counts.levelCounts()[level];
    levels += levelRows > 0 ? 1 : 0;
    for (const auto& [code, rows] : counts.cells(level)) {
      sum.add(static_cast<double>(rows) * rows / (levelRows * y.counts[code]));
    }
  }
  const double chiSquaredPerRow = clipped(sum.value() - 1);
  return std::sqrt(share(chiSquaredPerRow, std::min(levels, y.occupied) - 1.0));
}

double Scores::* scoreNamed(std::string_view name) {
  const auto named = std::ranges::find(namedScores, name, &NamedScore::name);
  if (named == namedScores.end()) {
    throw Error("invalid-option", "There is no score named \"" + std::string(name) + "\".");
  }
  return named->member;
}

void setPlainScores(Scores& scores, double classEntropy) {
  scores.infoGain = clipped(scores.entropy + classEntropy - scores.jointEntropy);
  scores.gainRatio = share(scores.infoGain, scores.entropy);
  scores.symUncert = share(scores.infoGain, (scores.entropy + classEntropy) / 2);
}

void setAdjustedScores(Scores& scores, double classEntropy, double chanceGain) {
  scores.chanceGain = clipped(chanceGain);
  scores.adjustedGain = clipped(scores.infoGain - chanceGain);
  scores.adjustedUncert =
      share(scores.adjustedGain, ((scores.entropy + classEntropy) / 2) - chanceGain);
}

Scores plainScores(const Contingency& counts, const Classes& y) {
  OrderFreeSum cells;
  for (const Contingency::Cell& cell : counts.cells()) {
    if (cell.rows > 1) cells.add(xLogX(cell.rows));
  }
  Scores scores{.entropy = entropyOf(counts.levelCounts()),
                .jointEntropy = (xLogX(y.rows()) - cells.value()) / y.rows()};
  setPlainScores(scores, y.entropy);
  return scores;
}

Scores allScores(const Contingency& counts, const Classes& y, bool hasMissing) {
  Scores scores = plainScores(counts, y);
  setAdjustedScores(scores, y.entropy, y.chance->of(counts.levelCounts()));
  if (hasMissing) scores.missingGain = missingGain(counts, y);
  scores.cramersV = cramersV(counts, y);
  return scores;
}

}  // namespace infogain
