#include "rank/direction.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace infogain {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// A move of less than this share of the whole effect is a ripple, however sure it is.
constexpr double ripple = 0.1;
/// Only numbers that are not binned have more levels, and these passes over them cannot pause.
constexpr std::size_t mostBins = 20'000;

/// Calls `use(rows, mean)` for each bin that has rows. The mean is of the classes' places, which
/// for a numeric target are ranks, so that no outlier has a say.
template <class Use>
void forEachBin(const Contingency& counts, std::size_t bins, Use use) {
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double rows = counts.levelCounts()[bin];
    double sum = 0;
    for (const auto& cell : counts.cells(bin))
      sum += static_cast<double>(cell.classCode) * cell.rows;
    if (rows > 0) use(rows, sum / rows);
  }
}

/// Follows a row of intervals, and counts its runs: the stretches in which they only rise or fall.
class Runs {
 public:
  void add(double low, double high) {
    const int move = low > lowestHigh_ ? 1 : high < highestLow_ ? -1 : 0;
    if (move != 0) {
      if (move != last_) ++count_;
      last_ = move;
      highestLow_ = low;
      lowestHigh_ = high;
    }
    highestLow_ = std::max(highestLow_, low);
    lowestHigh_ = std::min(lowestHigh_, high);
  }

  [[nodiscard]] Direction direction() const {
    if (count_ == 1) return last_ > 0 ? Direction::Rising : Direction::Falling;
    if (count_ == 2) return last_ > 0 ? Direction::Dip : Direction::Peak;
    return count_ == 0 ? Direction::None : Direction::Mixed;
  }

 private:
  // Since the last move.
  double highestLow_ = -infinity;
  double lowestHigh_ = infinity;
  int last_ = 0;
  unsigned count_ = 0;
};

/// Two bins of one size are apart when their means differ by `2 sqrt(ln bins)` standard errors,
/// which luck seldom passes among that many bins.
Direction clearDirection(const Contingency& counts, std::size_t bins, double variance) {
  const double reach = std::sqrt(2 * std::log(std::max<std::size_t>(bins, 3)) * variance);
  double highestLow = -infinity;
  double lowestHigh = infinity;
  forEachBin(counts, bins, [&](double rows, double mean) {
    highestLow = std::max(highestLow, mean - (reach / std::sqrt(rows)));
    lowestHigh = std::min(lowestHigh, mean + (reach / std::sqrt(rows)));
  });
  if (highestLow <= lowestHigh) return Direction::None;
  Runs runs;
  forEachBin(counts, bins, [&](double rows, double mean) {
    const double margin = std::max(reach / std::sqrt(rows), ripple * (highestLow - lowestHigh) / 2);
    runs.add(mean - margin, mean + margin);
  });
  return runs.direction();
}

}  // namespace

Direction directionOf(const Contingency& counts, std::size_t bins, double designEffect) {
  // A sparse column has a level for zero even if no row has it.
  const std::size_t occupied = bins - std::ranges::count(counts.levelCounts().first(bins), 0);
  if (occupied < 2 || occupied > mostBins) return Direction::None;
  double rows = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    for (const auto& cell : counts.cells(bin)) {
      const double place = cell.classCode;
      rows += cell.rows;
      sum += place * cell.rows;
      squares += place * place * cell.rows;
    }
  }
  if (rows == 0) return Direction::None;
  const double overall = sum / rows;
  const double variance = designEffect * ((squares / rows) - (overall * overall));
  if (const Direction clear = clearDirection(counts, bins, variance); clear != Direction::None)
    return clear;

  // No two bins are clearly apart. They may still all go one way, or lean one way together.
  Runs runs;
  double before = 0;
  double slope = 0;
  double spread = 0;
  forEachBin(counts, bins, [&](double size, double mean) {
    runs.add(mean, mean);
    const double rank = before + ((size - rows) / 2);
    before += size;
    slope += size * rank * (mean - overall);
    spread += size * rank * rank;
  });
  const bool isOneWay =
      runs.direction() == Direction::Rising || runs.direction() == Direction::Falling;
  if (!isOneWay && slope * slope <= 4 * variance * spread) return Direction::Mixed;
  return slope > 0 ? Direction::Rising : Direction::Falling;
}

}  // namespace infogain
