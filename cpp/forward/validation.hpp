#pragma once

#include <span>
#include <vector>

#include "forward/boosting.hpp"

namespace infogain::forward {

/// A set of terms, and how it predicts rows that it was not fitted on.
struct Model {
  Terms terms;
  /// Means over the repeats. The residuals are by the rows of the problem, and 0 in any that the
  /// folds lack.
  Errors errors;
  /// `tableLoss` in each fold.
  std::vector<double> foldLosses;
  /// Which of the `Stages` did best.
  std::size_t stage = 0;
};

/// Cross-validation on fixed folds.
class Validation {
 public:
  Validation(const Problem& problem, std::vector<Fold> folds)
      : problem_(problem), folds_(std::move(folds)) {}

  [[nodiscard]] const std::vector<Fold>& folds() const { return folds_; }
  [[nodiscard]] const Rows& rows() const { return folds_.front().rows; }

  Task<std::vector<Model>> fit(Context& context, const std::vector<Terms>& sets,
                               std::size_t capacity) const;

  /// The log of the ratio of two models' held-out likelihoods, in nats.
  [[nodiscard]] double logRatio(const Model& larger, const Model& smaller) const;

  /// The test of Clark and West (2007): whether the change in the predictions points the way of the
  /// smaller model's errors. It measures its own variance, by whole groups, so a few outliers or a
  /// few large groups cannot make it large.
  struct RobustTest {
    /// Half the squared z score.
    double evidence;
    /// The standard error of `logRatio`, roughly.
    double error;
  };
  [[nodiscard]] RobustTest robustTest(const Model& larger, const Model& smaller) const;

 private:
  const Problem& problem_;
  std::vector<Fold> folds_;
};

}  // namespace infogain::forward
