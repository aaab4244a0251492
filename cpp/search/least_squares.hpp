#pragma once

#include <cstdint>
#include <vector>

#include "search/correlations.hpp"

namespace infogain {

/// A least-squares fit to which regressors are added, and from which they are taken, each in time
/// that is the square of its size. It is a Cholesky factor of their correlations.
class LeastSquares {
 public:
  /// The target is the last of the correlated regressors.
  explicit LeastSquares(const Correlations& correlations) : correlations_(&correlations) {}

  /// A regressor that the others already span changes nothing, but is remembered.
  void add(std::uint32_t regressor);

  /// Takes away the regressors from `first` to before `last`.
  void remove(std::uint32_t first, std::uint32_t last);

  /// A state that `undo` can return to, if nothing is removed in between.
  struct Mark {
    std::size_t basis = 0;
    std::size_t spanned = 0;
  };
  [[nodiscard]] Mark mark() const { return {basis_.size(), spanned_.size()}; }
  void undo(Mark mark);

  /// How many regressors there are that the others do not span.
  [[nodiscard]] std::size_t rank() const { return basis_.size(); }

  /// The share of the target's variance that is left: 1 - R squared.
  [[nodiscard]] double unexplained() const;

 private:
  static std::size_t startOf(std::size_t row) { return row * (row + 1) / 2; }

  [[nodiscard]] bool isRoundingError(double residual);
  void removeRow(std::size_t removed);

  const Correlations* correlations_;
  std::vector<std::uint32_t> basis_;
  std::vector<std::uint32_t> spanned_;
  /// The lower triangle by rows, one for each of `basis_`, and the target's row below it.
  std::vector<double> factor_;
  std::vector<double> target_;
  std::vector<double> work_;
};

}  // namespace infogain
