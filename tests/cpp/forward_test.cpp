#include "forward/forward.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "core/random.hpp"
#include "forward/folds.hpp"
#include "forward/loss.hpp"
#include "forward/tree.hpp"

namespace infogain::forward {
namespace {

constexpr std::uint32_t rows = 301;

/// Numbers with and without gaps, a flag, and labels of few and of many levels, twice over.
std::vector<Predictor> mixedPredictors(Random& random) {
  std::vector<Predictor> predictors;
  for (unsigned copy = 0; copy < 2; ++copy) {
    for (const std::uint32_t levels : {mostBins + 1, 16U, 2U, 5U, 70U}) {
      std::vector<std::uint32_t> codes(rows);
      for (std::uint32_t& code : codes) code = random.below(levels);
      Predictor& predictor =
          predictors.emplace_back(Predictor{.codes = {.rows = rows},
                                            .ordered = levels % 5 != 0,
                                            .hasMissing = levels > mostBins && levels != 70});
      predictor.codes.assign(codes, levels);
    }
  }
  return predictors;
}

Rows allRows() {
  Rows all(rows);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

TEST(Forward, FoldsHoldOutEveryRowOnceAndGroupsWhole) {
  Random random(1);
  const auto predictors = mixedPredictors(random);
  Outcome outcome{.classes = 2};
  for (std::uint32_t row = 0; row < rows; ++row) {
    outcome.values.push_back(static_cast<float>(random.below(2)));
    outcome.groups.push_back(random.below(40));
  }
  const Problem problem{predictors, outcome};
  const Dealer dealer =
      runToEnd(1, [&](Context& context) { return Dealer::of(context, problem, 1); });
  std::vector<unsigned> timesHeldOut(rows);
  for (const Fold& fold : dealer.deal(allRows(), 5, 2)) {
    EXPECT_EQ(fold.rows.size(), rows);
    std::set<std::uint32_t> heldOut;
    for (const std::uint32_t row : fold.heldOut()) {
      ++timesHeldOut[row];
      heldOut.insert(outcome.groups[row]);
    }
    EXPECT_EQ(heldOut.size(), 8U);
    for (const std::uint32_t row : fold.training())
      EXPECT_FALSE(heldOut.contains(outcome.groups[row]));
  }
  EXPECT_EQ(timesHeldOut, std::vector<unsigned>(rows, 2));
}

TEST(Forward, AStumpHasTheGainOfAPlainSearch) {
  Random random(2);
  const auto predictors = mixedPredictors(random);
  const Outcome outcome{.values = std::vector<float>(rows)};
  const Fold fold{allRows(), rows};
  const Design design({predictors, outcome}, {{0}}, fold);
  const auto levelOf = predictors[0].codes.expand();
  for (unsigned trial = 0; trial < 20; ++trial) {
    std::vector<simd::Floats> residuals(rows);
    for (auto& residual : residuals) residual = simd::Floats{random.below(7) - 3.0F, 1, 0, 0};
    const auto gainOf = [&](auto includes) {
      double sum = 0;
      double weight = 1;
      for (std::uint32_t row = 0; row < rows; ++row) {
        sum += includes(levelOf[row]) ? residuals[row][0] : 0;
        weight += includes(levelOf[row]) ? 1 : 0;
      }
      return sum * sum / weight;
    };
    double best = 0;
    for (std::uint32_t last = 0; last < mostBins; ++last) {
      for (const bool withMissing : {false, true}) {
        const auto isLeft = [&](std::uint32_t bin) {
          return bin == mostBins ? withMissing : bin <= last;
        };
        best = std::max(best, gainOf(isLeft) + gainOf(std::not_fn(isLeft)));
      }
    }
    Tree<true> tree(design, fold, Layout<true>(outcome));
    EXPECT_NEAR(tree.grow(residuals.data(), {.depth = 1, .ridge = 1, .thresholds = mostBins}),
                best - gainOf([](std::uint32_t) { return true; }), 1e-3);
  }
}

TEST(Forward, ATreeIsTheSameWhetherOrNotUsualBinsAreCounted) {
  Random random(5);
  auto predictors = mixedPredictors(random);
  for (const std::size_t index : {1, 6}) {
    std::vector<std::uint32_t> codes(rows, index);
    for (unsigned i = 0; i < rows / 10; ++i) codes[random.below(rows)] = random.below(16);
    predictors[index].codes.assign(codes, 16);
  }
  const Outcome outcome{.values = std::vector<float>(rows)};
  const Fold fold{allRows(), rows};
  const Design design({predictors, outcome}, {{2}, {1}, {7}, {6}}, fold);
  ASSERT_EQ(design.dense, (std::vector{0U, 2U}));
  Design plain = design;
  plain.dense = {0, 1, 2, 3};
  for (unsigned trial = 0; trial < 20; ++trial) {
    std::vector<simd::Floats> residuals(rows);
    for (auto& residual : residuals) residual = simd::Floats{random.below(7) - 3.0F, 1, 0, 0};
    const auto gainOf = [&](const Design& each) {
      return Tree<true>(each, fold, Layout<true>(outcome))
          .grow(residuals.data(), {.depth = 3, .ridge = 1, .thresholds = mostBins});
    };
    EXPECT_EQ(gainOf(design), gainOf(plain));
  }
}

TEST(Forward, AResidualIsWhatTheLossLeavesOfCertainty) {
  Random random(3);
  for (const std::uint32_t classes : {2U, 3U, 4U, mostClasses}) {
    const Outcome outcome{.classes = classes};
    const std::vector<float> targets(4, 1);
    std::vector<float> scores(4 * scoreStride(outcome));
    for (float& score : scores) score = (static_cast<float>(random.below(800)) / 100) - 4;
    std::vector<simd::Floats> residuals(4 * outcome.width());
    findResiduals(outcome, targets, scores.data(), residuals.data());
    EXPECT_NEAR(residuals[0][classes == 2 ? 0 : 1],
                1 - std::exp(-lossOf(outcome, 1, scores.data())), 1e-4);
  }
}

TEST(Forward, PicksWhatMakesTheTargetOnAnyThreads) {
  Random random(4);
  const auto predictors = mixedPredictors(random);
  const auto numbers = predictors[1].codes.expand();
  const auto labels = predictors[3].codes.expand();
  for (const std::uint32_t classes : {0U, 2U, 8U}) {
    Outcome outcome{.classes = classes, .entropy = 1};
    for (std::uint32_t row = 0; row < rows; ++row) {
      const std::uint32_t cell = (numbers[row] / 4) + (4 * (labels[row] % 2));
      outcome.values.push_back(static_cast<float>(classes == 2 ? (cell / 2 + cell / 4) % 2 : cell));
    }
    const Problem problem{predictors, outcome};
    const auto pickOn = [&](unsigned threads) {
      return runToEnd(threads,
                      [&](Context& context) { return selectForward(context, problem, {.k = 4}); });
    };
    const auto picks = pickOn(1);
    ASSERT_EQ(picks.size(), 2U) << classes;
    EXPECT_EQ((std::set{picks[0].predictor, picks[1].predictor}), (std::set{1U, 3U}));
    EXPECT_GT(picks[1].explained, 0.8);
    EXPECT_EQ(pickOn(3).back().explained, picks[1].explained);
  }
}

}  // namespace
}  // namespace infogain::forward
