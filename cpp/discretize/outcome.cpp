#include "discretize/outcome.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "info/fixed_point.hpp"

namespace infogain {
namespace {

/// A level's values are summed as shares of its own range, so that their size costs no digits.
struct Sums {
  [[nodiscard]] double halfRange() const { return (greatest / 2) - (least / 2); }

  std::uint32_t rows = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();
  OrderFreeSum shares;
  OrderFreeSum squares;
};

Moments momentsOf(const Sums& sums) {
  if (sums.rows == 0) return {};
  if (sums.halfRange() == 0) return {sums.rows, sums.least, 0};
  const double share = sums.shares.value() / sums.rows;
  const double variance = (sums.squares.value() - (sums.rows * share * share)) / (sums.rows - 1);
  return {sums.rows, std::lerp(sums.least, sums.greatest, share),
          2 * std::sqrt(std::max(variance, 0.0)) * sums.halfRange()};
}

}  // namespace

std::optional<RawVector<double>> outcomeOf(const Target& target,
                                           std::optional<std::uint32_t> positive) {
  if (!positive && target.column.kind == Kind::Categorical) return std::nullopt;
  RawVector<double> outcome(target.classes.rows());
  if (positive) {
    std::ranges::transform(target.classes.codes, outcome.begin(),
                           [&](std::uint32_t code) { return code == *positive ? 1 : 0; });
  } else {
    // An infinity counts as the nearest finite value.
    const FiniteRange range = finiteRange(target.column).value_or(FiniteRange{});
    std::ranges::transform(storedNumbers(target.column), outcome.begin(), [&](double value) {
      return std::clamp(value, range.least, range.greatest);
    });
  }
  return outcome;
}

Task<std::vector<Moments>> momentsByLevel(Context& context, const Codes& codes,
                                          std::span<const double> outcome) {
  const RawVector<std::uint32_t> levels = codes.expand();
  std::vector<Sums> sums;
  co_await grow(context, sums, codes.levels);
  co_await context.inBlocks(levels.size(), [&](Block block) {
    for (const std::size_t row : block) {
      Sums& own = sums[levels[row]];
      ++own.rows;
      own.least = std::min(own.least, outcome[row]);
      own.greatest = std::max(own.greatest, outcome[row]);
    }
  });
  co_await context.inBlocks({levels.size(), 4}, [&](Block block) {
    for (const std::size_t row : block) {
      Sums& own = sums[levels[row]];
      if (own.halfRange() == 0) continue;
      const double share = ((outcome[row] / 2) - (own.least / 2)) / own.halfRange();
      own.shares.add(share);
      own.squares.add(share * share);
    }
  });
  std::vector<Moments> moments;
  moments.reserve(sums.size());
  co_await context.inBlocks({sums.size(), 8}, [&](Block block) {
    for (const Sums& own : block.of(sums)) moments.push_back(momentsOf(own));
  });
  co_return moments;
}

}  // namespace infogain
