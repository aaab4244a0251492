#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rank/pair_table.hpp"
#include "search/selection.hpp"

namespace infogain {

/// A feature that may yet be picked.
struct Candidate {
  /// Its gain about the target.
  double gain;
  /// What the criterion has made of its pairs with the first `paired` picks.
  double total;
  std::uint32_t paired;
  std::uint32_t levels;
};

/// The features picked so far.
struct Picked {
  std::uint32_t count = 0;
  std::uint32_t rows = 0;
  /// The degrees of freedom of the first so many picks, from none. All are 0 without `adjust`.
  std::vector<double> freedom{0};
};

/// Scores a candidate by its pairs with the features picked so far.
struct Criterion {
  PairMeasure measure;
  /// A candidate's total before it has any pair.
  double (*start)(double gain);
  /// Its total with one more pair.
  double (*add)(double total, double value, double gainOfPick);
  /// Its score, once it is paired with every pick. Before that, the most that its score could be:
  /// the pairs of a candidate that cannot win are never counted.
  void (*score)(std::span<const std::uint32_t> indices, const Candidate* candidates,
                const Picked& picked, double* scores);
};

/// Makes a criterion's `score` from that of one candidate, which is too short to be worth a call.
template <double (*Score)(const Candidate&, const Picked&)>
void scoreEach(std::span<const std::uint32_t> indices, const Candidate* candidates,
               const Picked& picked, double* scores) {
  for (const std::uint32_t index : indices) scores[index] = Score(candidates[index], picked);
}

/// Picks the feature with the highest gain, and then the best by the criterion, one at a time.
Task<Selection> pickGreedily(Context& context, const SelectionRequest& request,
                             Criterion criterion);

}  // namespace infogain
