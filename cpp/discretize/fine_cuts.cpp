#include "discretize/fine_cuts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "discretize/cuts.hpp"
#include "discretize/quantiles.hpp"

namespace infogain {
namespace {

/// A gap is a few times as wide as the middle half of the values, with more than a few beyond it.
constexpr std::size_t widthsOfAGap = 3;
constexpr std::uint32_t fewestBeyond = 5;

/// The cut in the first gap on one side of the middle: `direction` is 1 or -1.
std::optional<double> cutInGap(std::span<const double> values, double middle, double width,
                               double direction) {
  struct Step {
    std::uint32_t rows = 0;
    double nearest = std::numeric_limits<double>::infinity();
    double farthest = -std::numeric_limits<double>::infinity();
  };
  std::array<Step, 64> steps;
  std::uint32_t beyond = 0;
  for (const double value : values) {
    const double distance = direction * (value - middle) / width;
    if (!(distance > 0)) continue;
    Step& step = steps[static_cast<std::size_t>(std::min(distance, steps.size() - 1.0))];
    step = {step.rows + 1, std::min(step.nearest, direction * value),
            std::max(step.farthest, direction * value)};
    ++beyond;
  }
  double last = direction * middle;
  std::size_t empty = 0;
  for (const Step& step : steps) {
    if (step.rows == 0) {
      ++empty;
    } else if (empty < widthsOfAGap) {
      empty = 0;
      last = step.farthest;
      beyond -= step.rows;
    } else if (beyond >= std::max<std::size_t>(fewestBeyond, values.size() / 1000)) {
      return direction > 0 ? cutBetween(last, step.nearest) : cutBetween(-step.nearest, -last);
    } else {
      break;
    }
  }
  return std::nullopt;
}

}  // namespace

// The cube root balances what wide bins lose against what many gain by chance.
std::uint32_t fineBinCount(double rows) {
  return static_cast<std::uint32_t>(std::clamp(std::round(0.8 * std::cbrt(rows)), 5.0, 32.0));
}

Task<std::vector<double>> fineCuts(Context& context, Binner& binner) {
  co_await binner.bin(context, {Binning::Method::EqualFrequency, 4});
  const std::vector<double> quartiles = binner.cuts();
  co_await binner.cutAt(context, resolvingQuantiles(fineBinCount(binner.column().rows)));
  std::vector<double> cuts = binner.cuts();
  if (quartiles.size() < 3) co_return cuts;
  for (const double direction : {-1, 1}) {
    const auto cut = cutInGap(storedNumbers(binner.column()), quartiles[1],
                              quartiles[2] - quartiles[0], direction);
    co_await context.checkpoint(binner.column().rows);
    if (!cut) continue;
    // A quantile may have fallen in the same gap.
    const auto place = std::ranges::lower_bound(cuts, *cut);
    if (place == cuts.end() || *place != *cut) cuts.insert(place, *cut);
  }
  co_return cuts;
}

}  // namespace infogain
