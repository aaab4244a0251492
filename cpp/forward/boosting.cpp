#include "forward/boosting.hpp"

#include <algorithm>

#include "forward/design.hpp"
#include "forward/loss.hpp"
#include "forward/tree.hpp"

namespace infogain::forward {
namespace {

using simd::Floats;

/// How trees are grown in a stage. The early ones are cautious, and the late ones fit what is left.
struct Pace {
  std::uint32_t depth;
  std::uint32_t thresholds;
  float rate;
  /// Holds a leaf towards 0, as rows of this weight with no residual would.
  float ridge;
};

Pace paceFor(const Outcome& outcome, std::size_t rows, std::size_t stage) {
  const bool isSmall = rows < 400;
  const std::uint32_t depth = (isSmall ? 3 : 4) + (outcome.classes > 4 ? 1 : 0);
  const float ridge = outcome.classes == 0 ? 15.0F : (outcome.classes == 2 ? 6.0F : 1.0F);
  const bool isLast = stage == 2;
  return {.depth = stage == 0 ? depth - 1 : depth,
          .thresholds = isSmall ? 4U : 16U,
          .rate = isSmall && !isLast ? 0.2F : 0.3F,
          .ridge = isLast ? ridge / 4 : ridge};
}

template <bool Single>
class Booster {
 public:
  Booster(const Problem& problem, const Terms& terms, const Fold& fold)
      : outcome_(problem.outcome),
        fold_(fold),
        layout_(outcome_),
        stride_(scoreStride(outcome_)),
        design_(problem, terms, fold),
        trees_{{{design_, fold, layout_}, {design_, fold, layout_}}},
        targets_(fold.rows.size() + 3),
        scores_(targets_.size() * stride_),
        residuals_(targets_.size() * layout_.width()) {
    for (std::uint32_t column = 0; column < terms.size(); ++column) {
      if (terms[column].interacts) roots_.push_back(column);
    }
    for (std::size_t i = 0; i < fold.rows.size(); ++i) targets_[i] = outcome_.values[fold.rows[i]];
    const std::vector<float> constant = constantScores(outcome_, trainingTargets());
    for (std::size_t i = 0; i < scores_.size(); i += stride_)
      std::ranges::copy(constant, &scores_[i]);
  }

  void addTree(std::uint32_t round, const Pace& pace) {
    findResiduals(outcome_, trainingTargets(), scores_.data(), residuals_.data());
    const typename Tree<Single>::Limits limits{.depth = pace.depth,
                                               .ridge = pace.ridge,
                                               .leastGain = dispersion(),
                                               .thresholds = pace.thresholds,
                                               .turn = round};
    Tree<Single>* best = trees_.data();
    const float gain = best->grow(residuals_.data(), limits);
    if (!roots_.empty() &&
        trees_[1].grow(residuals_.data(), limits, roots_[round % roots_.size()]) > gain)
      ++best;
    for (const auto& leaf : best->leaves()) step(leaf, pace);
  }

  Errors heldOutErrors() {
    const std::size_t first = fold_.trainingCount;
    const auto targets = std::span(targets_).subspan(first, fold_.heldOut().size());
    const float* scores = &scores_[first * stride_];
    findResiduals(outcome_, targets, scores, residuals_.data());
    Errors errors{.residuals = {residuals_.data(), &residuals_[targets.size() * layout_.width()]}};
    for (const float target : targets) {
      const double loss = lossOf(outcome_, target, scores);
      errors.loss += loss;
      errors.tableLoss +=
          outcome_.classWeights.empty() ? loss : tableLossOf(outcome_, target, scores);
      scores += stride_;
    }
    return errors;
  }

 private:
  [[nodiscard]] std::span<const float> trainingTargets() const {
    return std::span(targets_).first(fold_.trainingCount);
  }

  /// The variance of a residual of weight 1.
  [[nodiscard]] float dispersion() const {
    if (outcome_.classes > 0) return 1;
    Floats squares{};
    for (std::size_t i = 0; i < fold_.trainingCount; ++i) squares += residuals_[i] * residuals_[i];
    return squares[0] / squares[1];
  }

  /// Moves a leaf's scores by a share of Newton's step.
  void step(const Tree<Single>::Node& leaf, const Pace& pace) {
    const std::uint32_t width = layout_.width();
    typename Layout<Single>::Sum steps{};
    typename Layout<Single>::Sum weights{};
    for (const std::uint32_t row : leaf.training) {
      const Floats* const residual = &residuals_[row * width];
      layout_.add(steps.data(), residual);
      for (std::uint32_t i = 0; !Single && i < width; ++i) {
        // Whether or not the row is of the class, this is p (1 - p).
        const Floats size = __builtin_elementwise_abs(residual[i]);
        weights[i] += size * (1 - size);
      }
    }
    if constexpr (Single) weights[0] += steps[0][1];
    // For a rare class, Newton's step goes much too far.
    const Floats longest = Floats{} + (outcome_.classes == 0 ? 1e9F : 1.5F);
    for (std::uint32_t i = 0; i < width; ++i) {
      const Floats full = pace.rate * steps[i] / (weights[i] + pace.ridge);
      steps[i] = full > longest ? longest : (full < -longest ? -longest : full);
    }
    for (const auto rows : {leaf.training, leaf.heldOut}) {
      float* const scores = scores_.data();
      for (const std::uint32_t row : rows) {
        if constexpr (Single) {
          scores[row] += steps[0][0];
        } else {
          float* own = scores + (4 * row * width);
          for (std::uint32_t i = 0; i < width; ++i, own += 4)
            simd::store(own, simd::load<Floats>(own) + steps[i]);
        }
      }
    }
  }

  const Outcome& outcome_;
  const Fold& fold_;
  Layout<Single> layout_;
  std::uint32_t stride_;
  Design design_;
  /// A greedy tree, and one that starts from a term that interacts.
  std::array<Tree<Single>, 2> trees_;
  std::vector<std::uint32_t> roots_;
  // These follow the fold's rows, with room for three more.
  std::vector<float> targets_;
  std::vector<float> scores_;
  std::vector<Floats> residuals_;
};

template <bool Single>
Task<Stages> boostAs(Context& context, const Problem& problem, const Terms& terms, const Fold& fold,
                     std::size_t rounds) {
  Booster<Single> booster(problem, terms, fold);
  Stages stages;
  constexpr std::array<std::size_t, 3> tenthsDone{3, 6, 10};
  std::uint32_t round = 0;
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const Pace pace = paceFor(problem.outcome, fold.trainingCount, stage);
    for (; round < rounds * tenthsDone[stage] / 10; ++round) {
      booster.addTree(round, pace);
      co_await context.checkpoint(fold.rows.size() * terms.size());
    }
    stages[stage] = booster.heldOutErrors();
  }
  co_return stages;
}

}  // namespace

std::size_t capacityFor(std::size_t terms) {
  std::size_t capacity = 6;
  while (capacity < std::min<std::size_t>(terms, 48)) capacity *= 2;
  return capacity;
}

Task<Stages> boost(Context& context, const Problem& problem, const Terms& terms, const Fold& fold,
                   std::size_t capacity) {
  const std::size_t rounds = terms.empty() ? 0 : 14 + capacity;
  return problem.outcome.outputs() == 1 ? boostAs<true>(context, problem, terms, fold, rounds)
                                        : boostAs<false>(context, problem, terms, fold, rounds);
}

}  // namespace infogain::forward
