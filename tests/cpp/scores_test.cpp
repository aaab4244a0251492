#include "info/scores.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "info/order_by_score.hpp"
#include "run.hpp"

namespace infogain {
namespace {

using Vector = std::vector<std::uint32_t>;

Scores scoresBetween(const Vector& x, const Vector& y, bool lastIsMissing = false) {
  const Codes codes{.values = raw(x),
                    .rows = static_cast<std::uint32_t>(x.size()),
                    .levels = std::ranges::max(x) + 1};
  const Classes classes = classesOf(y);
  Contingency counts;
  runOn(counts, &Contingency::count, codes, classes);
  return run(scoresOf, counts, classes, Extras::all(lastIsMissing));
}

TEST(Scores, MatchATableWorkedByHand) {
  // Level 0 holds three of class 0 and one of class 1. Level 1 holds four of class 1.
  const Scores scores = scoresBetween({0, 0, 0, 0, 1, 1, 1, 1}, {0, 0, 0, 1, 1, 1, 1, 1}, true);
  const double classEntropy = -((3.0 / 8) * std::log(3.0 / 8)) - ((5.0 / 8) * std::log(5.0 / 8));
  const double gain = classEntropy - (0.5 * (-(0.75 * std::log(0.75)) - (0.25 * std::log(0.25))));
  EXPECT_NEAR(scores.infoGain, gain, 1e-15);
  EXPECT_NEAR(scores.gainRatio, gain / std::log(2), 1e-15);
  EXPECT_NEAR(scores.symUncert, 2 * gain / (std::log(2) + classEntropy), 1e-15);
  EXPECT_NEAR(scores.missingGain, gain, 1e-15);
  EXPECT_NEAR(scores.cramersV, std::sqrt(4.8 / 8), 1e-15);
}

TEST(Scores, AreExactlyZeroWithoutAssociation) {
  const Scores scores = scoresBetween({0, 0, 0, 1, 1, 1, 2, 2, 2}, {0, 1, 2, 0, 1, 2, 0, 1, 2});
  EXPECT_EQ(scores.infoGain, 0);
  EXPECT_EQ(scores.adjustedUncert, 0);
  EXPECT_EQ(scores.cramersV, 0);
}

TEST(ChanceGain, IsTheMeanOverEveryShuffle) {
  const Vector x{0, 0, 0, 0, 0, 0, 0, 1, 1, 2};
  Vector y{0, 0, 0, 0, 0, 0, 1, 1, 1, 2};
  double sum = 0;
  int shuffles = 0;
  do {
    sum += scoresBetween(x, y).infoGain;
    ++shuffles;
  } while (std::ranges::next_permutation(y).found);
  EXPECT_NEAR(scoresBetween(x, y).chanceGain, sum / shuffles, 1e-13);
}

TEST(ChanceGain, TendsToTheDegreesOfFreedomOverTwiceTheRows) {
  const ChanceGain chance({{10'000'000, 1}, {20'000'000, 1}, {30'000'000, 1}});
  EXPECT_NEAR(2 * (chance.term(15'000'000) + chance.term(5'000'000) + chance.term(40'000'000)), 4,
              1e-5);
}

TEST(OrderByScore, KeepsTheOrderOfATieThatIsManyBlocksLong) {
  std::vector<double> scores(50'000);
  for (std::size_t i = 0; i < scores.size(); ++i)
    scores[i] = 0.5 + (1e-15 * static_cast<double>(i % 7));
  const Vector order = run(orderByScore, scores);
  EXPECT_EQ(order.size(), scores.size());
  EXPECT_TRUE(std::ranges::is_sorted(order));
}

TEST(OrderByScore, GivesTiesToTheEarlierColumn) {
  const std::vector scores{0.5, 0.0, 0.5 + 1e-13, -1.0, 0.7, 1e-13};
  EXPECT_EQ(run(orderByScore, scores), (Vector{4, 0, 2, 1, 5, 3}));
}

}  // namespace
}  // namespace infogain
