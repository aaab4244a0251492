#include "search/subset_search.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/random.hpp"

namespace infogain {
namespace {

using Mode = SubsetSearch::Mode;
using Direction = SubsetSearch::Direction;
using Evaluate = std::function<double(const Subset&)>;

struct Outcome {
  std::vector<Subset> all;
  SubsetSearch::Best best;
};

Outcome outcomeOf(const SubsetSearch::Plan& plan, const Evaluate& evaluate) {
  SubsetSearch search(plan);
  std::vector<Subset> all;
  while (!search.done()) {
    std::vector<double> scores;
    scores.reserve(search.batch().size());
    for (std::size_t i = 0; i < search.batch().size(); ++i)
      scores.push_back(evaluate(all.emplace_back(search.batch().subset(i))));
    search.tell(scores);
  }
  return {all, search.best()};
}

/// Scores without ties that tend to rise towards half the attributes.
Evaluate landscape(std::uint64_t seed, double attributes) {
  return [=](const Subset& subset) {
    std::uint64_t hash = seed;
    for (const std::uint32_t member : subset) hash = scramble(hash + member + 1);
    return static_cast<double>(hash >> 11U) * 0x1p-53 -
           0.05 * std::abs(static_cast<double>(subset.size()) - attributes / 2);
  };
}

/// Best-first search as a textbook has it, with a set of everything seen.
std::vector<Subset> plainSearch(std::uint32_t attributes, bool forward, unsigned patience,
                                const Evaluate& evaluate) {
  Subset start;
  for (std::uint32_t i = 0; i < attributes && !forward; ++i) start.push_back(i);
  std::vector<Subset> all;
  if (!forward) all.push_back(start);
  double best = forward ? -1e300 : evaluate(start);
  std::set<Subset> seen{{}};
  std::map<double, Subset, std::greater<>> open{{best, start}};
  for (unsigned fruitless = 0; fruitless < patience && !open.empty();) {
    const Subset base = open.extract(open.begin()).mapped();
    ++fruitless;
    for (std::uint32_t attribute = 0; attribute < attributes; ++attribute) {
      Subset next = base;
      toggle(next, attribute);
      if ((next.size() > base.size()) != forward || !seen.insert(next).second) continue;
      const double score = evaluate(all.emplace_back(next));
      open.emplace(score, next);
      if (score > best) fruitless = 0;
      best = std::max(best, score);
    }
  }
  return all;
}

TEST(SubsetSearch, StepsAsThePlainSearchDoes) {
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    const std::uint32_t attributes = seed == 0 ? 9000 : 1 + seed % 11;
    const Evaluate evaluate = landscape(seed, std::min(attributes, 11U));
    for (const Mode mode : {Mode::Greedy, Mode::BestFirst}) {
      for (const bool forward : {true, seed == 0}) {
        const Direction direction = forward ? Direction::Forward : Direction::Backward;
        ASSERT_EQ(outcomeOf({attributes, mode, direction, {}}, evaluate).all,
                  plainSearch(attributes, forward, mode == Mode::Greedy ? 1 : 5, evaluate));
      }
    }
  }
}

TEST(SubsetSearch, EnumeratesBySizeThenPosition) {
  const Outcome outcome = outcomeOf({.attributes = 4, .mode = Mode::Exhaustive, .sizes = {2, 4}},
                                    [](const Subset& subset) { return subset.back(); });
  const std::vector<Subset> expected{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}, {0, 1, 2, 3}};
  EXPECT_EQ(outcome.all, expected);
  EXPECT_EQ(outcome.best.subset, (Subset{0, 3}));
}

TEST(SubsetSearch, CarriesOnAcrossBatches) {
  const Outcome outcome =
      outcomeOf({.attributes = 18, .mode = Mode::Exhaustive, .sizes = {9}}, landscape(1, 18));
  EXPECT_EQ(outcome.all.size(), 48620U);
  EXPECT_EQ(std::ranges::adjacent_find(outcome.all, std::greater_equal<>()), outcome.all.end());
}

TEST(SubsetSearch, NeverLetsNaNWin) {
  const auto evaluate = [](const Subset& subset) { return subset[0] == 0 ? NAN : -INFINITY; };
  EXPECT_EQ(outcomeOf({.attributes = 3}, evaluate).best.subset, Subset{1});
  EXPECT_TRUE(outcomeOf({.attributes = 1}, evaluate).best.subset.empty());
}

TEST(SubsetSearch, RefusesTooManySubsets) {
  EXPECT_THROW(SubsetSearch({.attributes = 40, .mode = Mode::Exhaustive, .sizes = {20}}), Error);
}

}  // namespace
}  // namespace infogain
