#pragma once

#include <span>
#include <vector>

namespace infogain {

/// Scores for ordered bins that depend only on their sizes: what each would hold if the column were
/// a normal one. So no outlier or skew has any say. Reuse one, for most columns have the same
/// sizes.
class NormalScores {
 public:
  /// With `hasMissing` the last level is missing values, which score as the average row does.
  void set(std::span<const double> sizes, bool hasMissing);

  /// Each bin's mean, which finds a shift (van der Waerden).
  std::vector<double> shift;
  /// Its mean distance from 0, which finds a difference in spread.
  std::vector<double> spread;

 private:
  std::vector<double> sizes_;
};

}  // namespace infogain
