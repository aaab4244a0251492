#include "discretize/cuts.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <vector>

#include "core/random.hpp"
#include "run.hpp"

namespace infogain {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double largest = std::numeric_limits<double>::max();

TEST(CutBetween, IsTheMidpointAsAPersonWouldWriteIt) {
  EXPECT_EQ(cutBetween(3.3, 3.4), 3.35);
  EXPECT_EQ(cutBetween(1e308, 1.7e308), 1.35e308);
  EXPECT_FALSE(std::signbit(cutBetween(-1, 1)));
}

TEST(CutBetween, FallsBackWhereRoundingWouldNotPartTheValues) {
  EXPECT_EQ(cutBetween(1 + 0x1p-52, 1 + (3 * 0x1p-52)), 1 + (2 * 0x1p-52));
  EXPECT_EQ(cutBetween(1 + 0x1p-52, 1 + (2 * 0x1p-52)), 1 + 0x1p-52);
  EXPECT_EQ(cutBetween(5, infinity), 5);
  EXPECT_EQ(cutBetween(-infinity, 5), -largest);
  EXPECT_EQ(cutBetween(-infinity, infinity), -largest);
}

TEST(CutBetween, RoundsAsPrintingDoes) {
  Random random(1);
  for (int i = 0; i < 100'000; ++i) {
    const double scale = std::pow(10.0, static_cast<int>(random.below(26)) - 21);
    const double below = random.below(1U << 31U) * scale / 3;
    const double above = below + ((1'000 + random.below(1U << 30U)) * scale / 7);
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.14e", (below + above) / 2);
    ASSERT_EQ(cutBetween(below, above), std::strtod(text.data(), nullptr)) << text.data();
  }
}

TEST(EqualWidthCuts, AreEvenAndNeverOverflowOrRepeat) {
  EXPECT_EQ(equalWidthCuts(0, 0.5, 5), (std::vector{0.1, 0.2, 0.3, 0.4}));
  EXPECT_EQ(equalWidthCuts(-largest, largest, 2), std::vector{0.0});
  EXPECT_EQ(equalWidthCuts(1, 1 + 0x1p-52, 9), std::vector{1.0});
  EXPECT_TRUE(equalWidthCuts(3, 3, 4).empty());
}

TEST(ApplyCuts, ClosesBinsOnTheRightForAnyNumberOfCuts) {
  for (const std::uint32_t count : {0, 1, 5, 24, 25, 254, 255, 300, 70'000}) {
    std::vector<double> cuts;
    std::vector<double> values{std::nan(""), -infinity, infinity};
    std::vector<std::uint32_t> expected{count + 1, 0, count};
    for (std::uint32_t i = 0; i < count; ++i) {
      cuts.push_back(i);
      values.insert(values.end(), {i + 0.0, i + 0.5});
      expected.insert(expected.end(), {i, i + 1});
    }
    Codes codes{.rows = static_cast<std::uint32_t>(values.size())};
    codes.resize(values.size(), count + 2);
    applyCuts(values, {0, 2}, cuts, codes);
    applyCuts(values, {2, values.size()}, cuts, codes);
    EXPECT_EQ(codes.expand(), raw(expected)) << count;
  }
}

}  // namespace
}  // namespace infogain
