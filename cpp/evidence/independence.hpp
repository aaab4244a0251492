#pragma once

#include <span>
#include <vector>

#include "evidence/crosstab.hpp"

namespace infogain {

struct TestResult {
  double pValue = 1;
  /// If a side has scores, the share of their variance that the other side explains beyond chance.
  double explained = 0;
};

/// Tests whether a table's levels and classes are independent. The p-value is that of shuffling the
/// rows, in closed form. Keep one for each test of a run of columns: it remembers what follows
/// from the margins, which most columns share.
class IndependenceTest {
 public:
  /// A side with a score for each level is tested for a trend in those. A side with none is tested
  /// for any difference among its levels. A p-value above `unremarkable` is only rough.
  TestResult operator()(const Crosstab& table, std::span<const double> levelScores,
                        std::span<const double> classScores, double unremarkable);

 private:
  /// The levels or the classes.
  struct Side {
    void set(std::span<const double> levelSizes, std::span<const double> rawScores, double total);

    std::vector<double> sizes;
    std::vector<double> given;
    /// With mean 0 and variance 1. Two levels always have them, and labels do not.
    std::vector<double> scores;
    /// The levels that have a row, less one.
    double freedom = 0;
  };

  [[nodiscard]] TestResult ofTrend(const Crosstab& table) const;
  TestResult ofMeans(const Crosstab& table, bool levelsHaveScores);
  TestResult ofCounts(const Crosstab& table);

  Side levels_;
  Side classes_;
  std::vector<double> sums_;
  double unremarkable_ = 0;
  struct {
    std::vector<double> levelSizes;
    std::vector<double> classSizes;
    double mean = 0;
    double freedom = 0;
  } lawOfG_;
};

}  // namespace infogain
