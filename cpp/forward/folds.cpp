#include "forward/folds.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/sort.hpp"

namespace infogain::forward {
namespace {

/// Sums a random number for each level that a row has. The sum of a sparse column's unlisted rows
/// is put in once for all, so that it gives what the dense column would.
Task<std::vector<std::uint64_t>> hashRows(Context& context, const Problem& problem,
                                          std::uint64_t seed) {
  std::vector<std::uint64_t> keys(problem.outcome.rows());
  std::uint64_t shared = scramble(seed);
  std::uint64_t salt = 0;
  for (const Predictor& predictor : problem.predictors) {
    const Codes& codes = predictor.codes;
    salt = scramble(salt + 1);
    const std::uint64_t ofRest = codes.sparse ? scramble(salt + codes.sparse->rest) : 0;
    shared += ofRest;
    codes.forEach({0, codes.stored()},
                  [=, keyOf = keys.data()](std::uint32_t row, std::uint32_t level) {
                    keyOf[row] += scramble(salt + level) - ofRest;
                  });
    co_await context.checkpoint(codes.stored() + 1);
  }
  for (std::size_t row = 0; row < keys.size(); ++row) {
    const auto target = std::bit_cast<std::uint32_t>(problem.outcome.values[row]);
    keys[row] = scramble(keys[row] + shared + scramble(target));
  }
  co_return keys;
}

}  // namespace

Task<Dealer> Dealer::of(Context& context, const Problem& problem, std::uint64_t seed) {
  const Outcome& outcome = problem.outcome;
  const std::vector<std::uint64_t> keys = co_await hashRows(context, problem, seed);
  struct Group {
    double rows = 0;
    double target = 0;
    std::uint64_t key = 0;
  };
  std::vector<Group> groups(outcome.groups.empty() ? keys.size()
                                                   : std::ranges::max(outcome.groups) + 1);
  for (std::uint32_t row = 0; row < keys.size(); ++row) {
    Group& group = groups[outcome.groupOf(row)];
    ++group.rows;
    // Whole numbers add up alike in any order.
    group.target += std::round(outcome.values[row] * 1e6);
    group.key += keys[row];
  }
  Dealer dealer;
  dealer.seed_ = seed;
  for (std::uint32_t row = 0; row < keys.size(); ++row) {
    const Group& group = groups[outcome.groupOf(row)];
    dealer.places_.push_back(
        {group.target / group.rows, group.key, outcome.groupOf(row), keys[row]});
  }
  co_return dealer;
}

std::vector<Fold> Dealer::deal(std::span<const std::uint32_t> rows, std::uint32_t folds,
                               std::uint32_t repeats) const {
  Rows sorted(rows.begin(), rows.end());
  heapSort(sorted, {}, [&](std::uint32_t row) -> const Place& { return places_[row]; });
  const auto startsGroup = [&](std::size_t i) {
    return i == 0 || places_[sorted[i]].group != places_[sorted[i - 1]].group;
  };
  std::uint32_t groups = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) groups += startsGroup(i) ? 1 : 0;
  if (groups < 2) return {};
  folds = std::min(folds, groups);

  std::vector<Fold> dealt;
  Random random(seed_, rows.size());
  std::vector<std::uint32_t> turns(folds);
  std::iota(turns.begin(), turns.end(), 0);
  for (std::uint32_t repeat = 0; repeat < repeats; ++repeat) {
    // Each run of neighbouring groups goes one to a fold, in a random order.
    std::vector<std::uint32_t> foldAt(sorted.size());
    for (std::size_t i = 0, turn = folds - 1; i < sorted.size(); ++i) {
      if (startsGroup(i) && ++turn == folds) {
        random.sample(std::span(turns), folds);
        turn = 0;
      }
      foldAt[i] = turns[turn];
    }
    for (std::uint32_t index = 0; index < folds; ++index) {
      Fold& fold = dealt.emplace_back();
      for (const bool isHeldOut : {false, true}) {
        fold.trainingCount = fold.rows.size();
        for (std::size_t i = 0; i < sorted.size(); ++i) {
          if ((foldAt[i] == index) == isHeldOut) fold.rows.push_back(sorted[i]);
        }
      }
    }
  }
  return dealt;
}

}  // namespace infogain::forward
