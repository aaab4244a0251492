#include "relief/relief.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "run.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t rows = 701;

/// Mostly zeros, with missing values. Every third is taken as labels.
Column randomColumn(std::uint32_t index, bool sparse) {
  Random random(index);
  std::vector<std::uint32_t> places;
  std::vector<double> values;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const std::uint32_t draw = random.below(100);
    if (sparse && draw >= 30) continue;
    places.push_back(row);
    values.push_back(draw == 0 ? missingNumber : (draw < 30 ? std::sqrt(draw) - 2.5 : 0));
  }
  Column column{.kind = index % 3 == 0 ? Kind::Categorical : Kind::Numeric, .rows = rows};
  column.cells = Numbers{values};
  if (sparse) column.cells = SparseNumbers{places, values};
  return column;
}

std::vector<double> weightsOf(bool sparse, unsigned threads, std::optional<std::uint32_t> bins) {
  Columns columns;
  for (std::uint32_t index = 0; index < 12; ++index) columns.push_back(randomColumn(index, sparse));
  const Target target = run(makeTarget, randomColumn(bins ? 4 : 3, false), TargetBinning{bins});
  return runToEnd(threads,
                  [&](Context& context) { return relief::weights(context, columns, target, {}); });
}

TEST(Relief, FindsTheTargetAlikeInEveryLayoutAndOnAnyThreads) {
  for (const auto bins : {std::optional<std::uint32_t>(), std::optional(5U)}) {
    const std::vector<double> weights = weightsOf(false, 1, bins);
    EXPECT_EQ(std::ranges::max_element(weights) - weights.begin(), bins ? 4 : 3);
    EXPECT_EQ(weightsOf(false, 3, bins), weights);
    EXPECT_EQ(weightsOf(true, 3, bins), weights);
  }
}

}  // namespace
}  // namespace infogain
