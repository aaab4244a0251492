#pragma once

#include <span>

namespace infogain {

/// Some rows in levels, with a score for each level.
struct ScoredLevels {
  std::span<const double> sizes;
  std::span<const double> scores;
};

/// The far tail of a sum over rows of a fixed score times a random one, by the saddlepoint
/// approximation (Daniels, 1954). Unlike a normal curve it stays true for rare values and rare
/// classes, where the sum is skewed.
class Saddlepoint {
 public:
  /// Each row of `fixed` draws a score from the rows of `drawn`, whose mean is 0 and variance 1.
  /// `sum` is not 0, and the tail is the one on its side.
  Saddlepoint(ScoredLevels fixed, ScoredLevels drawn, double sum);

  /// Twice the log-likelihood ratio: what the square of a normal deviate would be.
  [[nodiscard]] double deviance() const { return 2 * exponent_; }

  /// The chance of a sum at least this far out.
  [[nodiscard]] double tail() const;

 private:
  double exponent_ = 0;
  /// The saddlepoint, in standard deviations of the tilted sum.
  double tilt_ = 0;
};

}  // namespace infogain
