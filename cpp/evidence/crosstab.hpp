#pragma once

#include <span>
#include <vector>

#include "discretize/target.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// A table of levels by classes in which a row may count for less than one. All its sums are exact,
/// so the order of rows and labels does not show. Reuse one to reuse its memory.
struct Crosstab {
  struct Cell {
    std::uint32_t level;
    std::uint32_t classCode;
    double rows;
  };

  /// From counts by class.
  void assign(const Contingency& counts, std::uint32_t classCount);

  /// From counts by `groups.strata`. A row of a group of m counts for 1 / (1 + (m - 1)
  /// correlation): each group is one vote if the correlation is 1, and each row is if it is 0.
  void assign(const Contingency& counts, std::uint32_t classCount, const Groups& groups,
              double correlation);

  /// From another table, with each level and class given a new number, or `missingCode` to leave it
  /// out. The levels' new numbers do not fall. An empty list changes nothing.
  void regroup(const Crosstab& from, std::span<const std::uint32_t> newLevels,
               std::span<const std::uint32_t> newClasses);

  /// Those that are not empty, by level and then by class.
  std::vector<Cell> cells;
  std::vector<double> levelSizes;
  std::vector<double> classSizes;
  double total = 0;

 private:
  void reset(std::size_t levelCount, std::size_t classCount);
  void add(std::uint32_t classCode, double rows);
  void endLevel(std::uint32_t level);

  /// The rows of each class in the level being filled, whose cells start at `levelStart_`.
  std::vector<double> open_;
  std::size_t levelStart_ = 0;
};

}  // namespace infogain
