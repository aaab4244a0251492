#include "info/scores.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/error.hpp"
#include "info/fixed_point.hpp"
#include "info/x_log_x.hpp"

namespace infogain {
namespace {

double clipped(double gain) { return gain < scoreTolerance ? 0 : gain; }

/// For a gain over its upper bound, which rounding can carry just past 1.
double shareOf(double gain, double most) { return gain == 0 ? 0 : std::min(1.0, gain / most); }

/// What the scores need of a table's levels.
struct Sums {
  /// Adds `times` levels that are alike.
  void add(std::uint32_t levelRows, std::span<const Contingency::Cell> own,
           std::uint32_t times = 1) {
    if (levelRows == 0) return;
    occupied += times;
    levels.add(xLogX(levelRows), times);
    if (extras.chance) chance.add(y.chance->term(levelRows), times);
    for (const auto& [code, rows] : own) {
      cells.add(xLogX(rows), times);
      // Chi-squared is the sum of observed^2 / expected, less n, so empty cells add nothing.
      if (extras.cramersV)
        chiSquared.add(
            static_cast<double>(rows) * rows / (static_cast<double>(levelRows) * y.counts[code]),
            times);
    }
  }

  /// Most levels of free text or IDs have one row, and those differ only in their class.
  void add(const Contingency& counts, Block some) {
    std::array<std::uint32_t, 16> singles{};
    for (const std::size_t level : some) {
      const std::uint32_t levelRows = counts.levelCounts()[level];
      if (levelRows == 1 && y.size() <= singles.size()) {
        ++singles[counts.cells(level)[0].classCode];
      } else {
        add(levelRows, counts.cells(level));
      }
    }
    for (std::uint32_t code = 0; code < std::min<std::size_t>(y.size(), singles.size()); ++code) {
      const Contingency::Cell cell{code, 1};
      if (singles[code] > 0) add(1, {&cell, 1}, singles[code]);
    }
  }

  const Classes& y;
  Extras extras;
  std::uint32_t occupied = 0;
  OrderFreeSum levels;
  OrderFreeSum cells;
  OrderFreeSum chiSquared;
  OrderFreeSum chance;
};

double missingGain(const Contingency& counts, const Classes& y) {
  const std::uint32_t missing = counts.levelCounts().back();
  OrderFreeSum sum;
  for (const auto& [code, rows] : counts.cells(counts.levelCounts().size() - 1))
    sum.add(xLogX(rows) + xLogX(y.counts[code] - rows) - xLogX(y.counts[code]));
  const double split = xLogX(y.rows()) - xLogX(missing) - xLogX(y.rows() - missing);
  return clipped((sum.value() + split) / y.rows());
}

}  // namespace

double Scores::* scoreNamed(std::string_view name) {
  const auto named = std::ranges::find(namedScores, name, &NamedScore::name);
  if (named == namedScores.end()) {
    throw Error("invalid-option", "There is no score named \"" + std::string(name) + "\".");
  }
  return named->member;
}

void setPlainScores(Scores& scores, double classEntropy) {
  scores.infoGain = clipped(scores.entropy + classEntropy - scores.jointEntropy);
  scores.gainRatio = shareOf(scores.infoGain, scores.entropy);
  scores.symUncert = shareOf(scores.infoGain, (scores.entropy + classEntropy) / 2);
}

void setAdjustedScores(Scores& scores, double classEntropy, double chanceGain) {
  scores.chanceGain = clipped(chanceGain);
  scores.adjustedGain = clipped(scores.infoGain - chanceGain);
  scores.share = shareOf(scores.adjustedGain, classEntropy);
  scores.adjustedUncert =
      shareOf(scores.adjustedGain, ((scores.entropy + classEntropy) / 2) - chanceGain);
}

Task<Scores> scoresOf(Context& context, const Contingency& counts, const Classes& y,
                      Extras extras) {
  const auto levelCounts = counts.levelCounts();
  // Of many levels nearly all have a size that was seen before, whose chance term costs nothing.
  const std::size_t chanceCost = extras.chance ? std::min<std::size_t>(y.chance->cost(), 1024) : 0;
  const Steps eachLevel{levelCounts.size(),
                        1 + (counts.cells().size() / levelCounts.size()) + chanceCost};
  Sums sums{.y = y, .extras = extras};
  co_await context.inBlocks(eachLevel, [&](Block block) { sums.add(counts, block); });

  Scores scores{.entropy = (xLogX(y.rows()) - sums.levels.value()) / y.rows(),
                .jointEntropy = (xLogX(y.rows()) - sums.cells.value()) / y.rows(),
                .levels = sums.occupied};
  setPlainScores(scores, y.entropy);
  if (extras.chance) setAdjustedScores(scores, y.entropy, sums.chance.value() / y.rows());
  if (extras.cramersV)
    scores.cramersV = std::sqrt(
        shareOf(clipped(sums.chiSquared.value() - 1), std::min(sums.occupied, y.occupied) - 1.0));
  if (extras.missingGain) scores.missingGain = missingGain(counts, y);
  co_return scores;
}

}  // namespace infogain
