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

Steps eachLevel(const Contingency& counts) {
  const std::size_t levels = counts.levelCounts().size();
  return {levels, 1 + (counts.cells().size() / (levels + 1))};
}

}  // namespace

Task<double> missingGain(Context& context, const Contingency& counts, const Classes& y) {
  const std::size_t level = counts.levelCounts().size() - 1;
  const std::uint32_t missing = counts.levelCounts()[level];
  const auto cells = counts.cells(level);
  OrderFreeSum sum;
  co_await context.inBlocks(cells.size(), [&](Block block) {
    for (const auto& [code, rows] : block.of(cells))
      sum.add(xLogX(rows) + xLogX(y.counts[code] - rows) - xLogX(y.counts[code]));
  });
  const double split = xLogX(y.rows()) - xLogX(missing) - xLogX(y.rows() - missing);
  co_return clipped((sum.value() + split) / y.rows());
}

Task<double> cramersV(Context& context, const Contingency& counts, const Classes& y) {
  // Chi-squared is the sum of observed^2 / expected, less n, so empty cells add nothing.
  OrderFreeSum sum;
  std::uint32_t levels = 0;
  co_await context.inBlocks(eachLevel(counts), [&](Block block) {
    for (const std::size_t level : block) {
      const double levelRows = counts.levelCounts()[level];
      levels += levelRows > 0 ? 1 : 0;
      for (const auto& [code, rows] : counts.cells(level))
        sum.add(static_cast<double>(rows) * rows / (levelRows * y.counts[code]));
    }
  });
  const double chiSquaredPerRow = clipped(sum.value() - 1);
  co_return std::sqrt(share(chiSquaredPerRow, std::min(levels, y.occupied) - 1.0));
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

Task<Scores> plainScores(Context& context, const Contingency& counts, const Classes& y) {
  Scores scores;
  OrderFreeSum levels;
  OrderFreeSum cells;
  co_await context.inBlocks(eachLevel(counts), [&](Block block) {
    for (const std::size_t level : block) {
      const std::uint32_t levelRows = counts.levelCounts()[level];
      scores.levels += levelRows > 0 ? 1 : 0;
      if (levelRows < 2) continue;
      levels.add(xLogX(levelRows));
      for (const Contingency::Cell& cell : counts.cells(level)) cells.add(xLogX(cell.rows));
    }
  });
  scores.entropy = (xLogX(y.rows()) - levels.value()) / y.rows();
  scores.jointEntropy = (xLogX(y.rows()) - cells.value()) / y.rows();
  setPlainScores(scores, y.entropy);
  co_return scores;
}

Task<Scores> allScores(Context& context, const Contingency& counts, const Classes& y,
                       bool hasMissing) {
  Scores scores = co_await plainScores(context, counts, y);
  const auto levelCounts = counts.levelCounts();
  OrderFreeSum chance;
  // Of many levels nearly all have a size that was seen before, and those cost nothing.
  co_await context.inBlocks({levelCounts.size(), std::min<std::size_t>(y.chance->cost(), 2048)},
                            [&](Block block) {
                              for (const std::uint32_t rows : block.of(levelCounts))
                                chance.add(y.chance->term(rows));
                            });
  setAdjustedScores(scores, y.entropy, chance.value() / y.rows());
  if (hasMissing) scores.missingGain = co_await missingGain(context, counts, y);
  scores.cramersV = co_await cramersV(context, counts, y);
  co_return scores;
}

}  // namespace infogain
