#include "evidence/roughness.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace infogain {

// Von Neumann's (1941) ratio: the variance between neighbours, over that among all the numbers.
Roughness roughnessOf(const Crosstab& table, std::size_t levels,
                      std::span<const double> classScores) {
  const std::span<const double> classSizes = table.classSizes;
  const double n = table.total;
  // Each level is a point: its mean score of a numeric target, or its shares of the classes, scaled
  // so that one row varies by 1 in each of `freedom` directions.
  const bool byScore = !classScores.empty();
  const double freedom =
      byScore ? 1 : std::ranges::count_if(classSizes, [](double size) { return size > 0; }) - 1;
  double variance = 0;
  for (std::size_t code = 0; byScore && code < classSizes.size(); ++code)
    variance += classSizes[code] * classScores[code] * classScores[code] / n;
  const auto coordinateOf = [&](const Crosstab::Cell& cell) {
    const double share = cell.rows / table.levelSizes[cell.level];
    if (byScore) return std::pair(0U, share * classScores[cell.classCode] / std::sqrt(variance));
    return std::pair(cell.classCode, share / std::sqrt(classSizes[cell.classCode] / n));
  };

  std::vector<double> last(classSizes.size());
  std::span<const Crosstab::Cell> rest = table.cells;
  std::span<const Crosstab::Cell> lastCells;
  double lastSize = 0;
  double lastSquare = 0;
  double lastMoment = 0;
  double neighbours = 0;
  double excess = 0;
  double excessVariance = 0;
  double between = 0;
  double betweenWeight = 0;
  double among = 0;
  double amongWeight = 0;
  while (!rest.empty() && rest.front().level < levels) {
    const std::uint32_t level = rest.front().level;
    const double size = table.levelSizes[level];
    const auto own = rest.first(
        std::ranges::find_if(rest, [=](const auto& cell) { return cell.level != level; }) -
        rest.begin());
    rest = rest.subspan(own.size());
    double product = 0;
    for (const auto& cell : own) {
      const auto [axis, coordinate] = coordinateOf(cell);
      product += coordinate * last[axis];
    }
    for (const auto& cell : lastCells) last[byScore ? 0 : cell.classCode] = 0;
    double square = 0;
    // The sum of its rows' own squares.
    double moment = 0;
    for (const auto& cell : own) {
      const auto [axis, coordinate] = coordinateOf(cell);
      square += coordinate * ((2 * last[axis]) + coordinate);
      last[axis] += coordinate;
      moment += coordinate * coordinate * size * size / cell.rows;
    }

    among += (size * (square - (byScore ? 0 : 1))) - freedom;
    amongWeight += size * (1 - (size / n));
    if (lastSize > 0) {
      const double weight = size * lastSize / (size + lastSize);
      const double apart = weight * (square + lastSquare - (2 * product));
      between += apart - freedom;
      betweenWeight += 2 * weight;
      ++neighbours;
      // What shuffling the rows of just these two would give. Where a rare class is common, that is
      // far more than the whole table suggests, so both must be passed.
      const double both = size + lastSize;
      const double pooled = (size * size * square) + (lastSize * lastSize * lastSquare) +
                            (2 * size * lastSize * product);
      const double chance = (moment + lastMoment - (pooled / both)) / std::max(both - 1, 1.0);
      excess += apart - chance;
      excessVariance += 3 * chance * chance / freedom;
    }
    lastCells = own;
    lastSize = size;
    lastSquare = square;
    lastMoment = moment;
  }
  among += freedom;
  if (excessVariance <= 0 || among <= 0) return {};
  return {
      between / betweenWeight / (among / amongWeight),
      std::min(between / std::sqrt(3 * neighbours * freedom), excess / std::sqrt(excessVariance))};
}

}  // namespace infogain
