#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "discretize/binner.hpp"
#include "discretize/distinct_values.hpp"
#include "run.hpp"

namespace infogain {
namespace {

TEST(Blocks, SortEqualsAPlainSort) {
  constexpr std::size_t block = Context::blockCells;
  for (const std::size_t size : {std::size_t{0}, block, block + 1, 3 * block, (5 * block) + 7}) {
    Random random(size);
    RawVector<double> values(size);
    for (double& value : values) value = random.below(size / 3);
    RawVector<double> expected = values;
    std::ranges::sort(expected);
    run(sort<double>, values);
    EXPECT_EQ(values, expected) << size;
  }
}

TEST(Blocks, DistinctValuesSurviveTheGrowthOfALargeIndex) {
  constexpr std::uint32_t count = 600'000;
  std::vector<double> values(2 * count);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = (i * 7919 % count) + 0.5;
  const auto distinct = run(distinctValues, values, count, false).value_or(DistinctValues{});
  ASSERT_EQ(distinct.values.size(), count);
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_EQ(distinct.codes[i] + 0.5, values[i]);
  EXPECT_FALSE(run(distinctValues, values, count - 1, false));
}

TEST(Blocks, AColumnSplitAmongThreadsGetsTheSameBins) {
  Random random(1);
  std::vector<std::uint32_t> codes(3'000'001);
  std::vector<double> values(codes.size());
  for (std::size_t row = 0; row < codes.size(); ++row) {
    codes[row] = random.below(3);
    values[row] = row % 11 == 0
                      ? missingNumber
                      : std::sqrt(random.below(1'000'000)) + (codes[row] * random.below(99));
  }
  const Target target{.classes = classesOf(codes)};
  const Column column{.rows = target.classes.rows(), .cells = Numbers{values}};
  const auto binsOn = [&](unsigned threads) {
    Binner binner;
    runToEnd(threads, [&](Context& context) -> Task<> {
      co_await context.parallelTasks({.items = 1, .cellsPerItem = column.rows},
                                     [&](Context& lane, std::size_t, unsigned) -> Task<> {
                                       EXPECT_EQ(lane.partsFor(column.rows), threads);
                                       co_await binner.bin(lane, column, target, {});
                                       co_await binner.findCodes(lane);
                                     });
    });
    const auto counts = runOn(binner.codes(), &Codes::levelCounts);
    EXPECT_TRUE(std::ranges::equal(counts, binner.counts().levelCounts()));
    return std::pair(binner.cuts(), counts);
  };
  const auto alone = binsOn(1);
  EXPECT_GT(alone.first.size(), 20);
  EXPECT_EQ(binsOn(3), alone);
}

}  // namespace
}  // namespace infogain
