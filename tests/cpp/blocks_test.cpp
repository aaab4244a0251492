#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "core/random.hpp"
#include "core/sort.hpp"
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
  Codes codes{.rows = 2 * count};
  ASSERT_EQ(run(codeDistinct, values, count, false, codes).value_or(Levels{}).values.size(), count);
  const auto levels = codes.expand();
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_EQ(levels[i] + 0.5, values[i]);
  EXPECT_FALSE(run(codeDistinct, values, count - 1, false, codes));
}

TEST(Blocks, SmallWholeNumbersAreCodedAsOthersAre) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const std::array<double, 8> rare{0, 1, 2, 7, 254, 255, 256, missingNumber};
    const std::uint32_t usual = 1 + random.below(4);
    std::vector<double> values(1 + random.below(trial % 10 == 0 ? 40'000 : 600));
    for (double& value : values) value = random.below(usual);
    for (int i = 0; i < 3; ++i)
      values[random.below(values.size())] = rare[random.below(rare.size())];

    const auto coded = [&](double shift) {
      std::vector<double> shifted = values;
      for (double& value : shifted) value += shift;
      Codes codes{.rows = static_cast<std::uint32_t>(values.size())};
      Levels levels = run(codeDistinct, shifted, 1000, false, codes).value_or(Levels{});
      for (double& value : levels.values) value -= shift;
      return std::tuple(levels.missing, levels.values, codes.levels, codes.expand());
    };
    ASSERT_EQ(coded(0), coded(0.5)) << trial;
  }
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
                                       binner.load(column, target.classes);
                                       co_await binner.bin(lane, {});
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
