#pragma once

#include <vector>

#include "discretize/binner.hpp"
#include "evidence/clustering.hpp"
#include "evidence/independence.hpp"
#include "evidence/multiple_tests.hpp"
#include "evidence/roughness.hpp"

namespace infogain {

/// How sure it is that a column has to do with the target.
struct Evidence {
  double pValue = 1;
  /// For an ordered target, the share of its ranks' variance that the column explains.
  double explained = 0;
  /// The column's correlation within the target's groups.
  double clustering = 0;
  /// The share of the rows in the largest level that was tested.
  double commonest = 1;
};

/// Tests one column after another against a target. Its bins never look at the target, so there are
/// no cuts to allow for. Keep one a thread.
class ColumnTest {
 public:
  /// For numbers that `binner` has loaded. It leaves other bins there.
  Task<Evidence> ofOrder(Context& context, Binner& binner, const Target& target,
                         const Groups* groups);

  /// For the levels that `binner` has made, as labels.
  Task<Evidence> ofLabels(Context& context, Binner& binner, const Target& target,
                          const Groups* groups);

  /// Of the last column, whose labels were distinct numbers.
  [[nodiscard]] Roughness roughness(const Target& target, bool hasMissing) const;

 private:
  /// One way to look at a side of the table: by scores, or as labels after regrouping.
  struct View {
    double weight;
    std::span<const double> scores;
    std::span<const std::uint32_t> regrouping;
    /// Its levels are in order, so a narrow band of them is tested too.
    bool hasBands = false;
  };

  Task<Evidence> test(Context& context, Binner& binner, LevelOrder order, const Target& target,
                      const Groups* groups);
  void viewLevels(LevelOrder order);
  void viewClasses(const Target& target);
  double testBands(const View& y);

  Contingency counts_;
  Clustering clustering_;
  Crosstab table_;
  Crosstab regrouped_;
  std::vector<IndependenceTest> independence_;
  IndependenceTest band_;
  NormalScores levelScores_;
  NormalScores classScores_;
  std::vector<View> levelViews_;
  std::vector<View> classViews_;
  std::vector<std::uint32_t> coarseLevels_;
  std::vector<std::uint32_t> presence_;
  std::vector<std::uint32_t> coarseClasses_;
  std::vector<WeightedTest> tests_;
};

}  // namespace infogain
