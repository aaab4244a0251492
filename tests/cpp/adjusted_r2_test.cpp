#include "search/adjusted_r2.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "core/random.hpp"

namespace infogain {
namespace {

Column columnOf(const std::vector<double>& values, Kind kind = Kind::Numeric) {
  return {
      .kind = kind, .rows = static_cast<std::uint32_t>(values.size()), .cells = Numbers{values}};
}

Task<std::vector<double>> score(Context& context, const Columns& columns, const Column& target,
                                const SubsetBatch& batch) {
  const auto evaluator = co_await AdjustedR2::make(context, columns, target);
  co_return co_await evaluator->of(context, batch);
}

std::vector<double> scoresOf(const Columns& columns, const Column& target,
                             const SubsetBatch& batch) {
  return runToEnd(3, [&](Context& context) { return score(context, columns, target, batch); });
}

TEST(AdjustedR2, MatchesAFitByHand) {
  // The correlation is 4/5.
  const auto scores = scoresOf({columnOf({1, 2, 3, 4})}, columnOf({1, 3, 2, 4}),
                               {.bases = {Subset{}}, .steps = {{0, 0}}});
  EXPECT_NEAR(scores[0], 1 - (1 - 0.64) * 3 / 2, 1e-14);
}

TEST(AdjustedR2, RemovingAnAttributeIsLikeNeverAddingIt) {
  constexpr std::uint32_t count = 30;
  const auto draws = [](std::uint32_t seed) {
    std::vector<double> values(3000);
    Random random(seed);
    for (double& value : values) value = random.below(12);
    return values;
  };
  // The last ten repeat the first ten, some as numbers where those are labels.
  Columns columns;
  for (std::uint32_t index = 0; index < count; ++index)
    columns.push_back(columnOf(draws(index % 20), index % 3 ? Kind::Numeric : Kind::Categorical));
  Subset all(count);
  std::iota(all.begin(), all.end(), 0U);

  SubsetBatch removing{.bases = {all}};
  SubsetBatch adding;
  for (std::uint32_t index = 0; index < count; ++index) {
    removing.steps.push_back({0, index});
    Subset rest = removing.subset(index);
    adding.steps.push_back({index, rest.back()});
    rest.pop_back();
    adding.bases.push_back(rest);
  }
  const auto removed = scoresOf(columns, columnOf(draws(99)), removing);
  const auto added = scoresOf(columns, columnOf(draws(99)), adding);
  for (std::uint32_t index = 0; index < count; ++index)
    EXPECT_NEAR(removed[index], added[index], 1e-12);
}

}  // namespace
}  // namespace infogain
