#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "discretize/ordered_column.hpp"

namespace infogain {

/// A class that is present in a run of ranks.
struct PresentClass {
  std::uint32_t code;
  /// Its rows at lower ranks than the run's.
  std::uint32_t before;
  std::uint32_t rows;
};

struct Segment {
  OrderedColumn::Ranks ranks;
  std::span<const PresentClass> classes;
};

/// Finds the split of a segment with the least *cost*, which is rows times class entropy summed
/// over its two sides. The leftmost wins a tie.
///
/// It is branch and bound over the column's buckets: a lower bound on the cost of any split inside
/// a run of buckets rules out nearly all of them, and only those left are sorted and scanned.
class BestSplit {
 public:
  struct Split {
    /// The first rank of the right side.
    std::uint32_t rank;
    double cost;
  };

  /// Where the best split may be: the least that it can cost there, and the fewest and most rows
  /// of each present class that it can have on its left.
  struct Prospect {
    double leastCost;
    std::span<const std::uint32_t> fewestLeft;
    std::span<const std::uint32_t> mostLeft;
  };

  /// The first step, which sorts nothing. It ignores splits that cost more than `ceiling`.
  void narrow(OrderedColumn& column, const Segment& segment, double ceiling);

  /// The work of that step.
  [[nodiscard]] std::size_t cellsSearched() const { return 4 * edgeCount_ * left_.size(); }

  /// The number of places that are left.
  [[nodiscard]] std::size_t prospects() const { return candidates_.size() + (hasBest() ? 1 : 0); }

  /// The likeliest come first. Valid until the next call.
  Prospect prospect(std::size_t index);

  /// The second step. Nothing if no split costs less than the ceiling.
  Task<std::optional<Split>> settle(Context& context);

  /// Each present class's rows to the left of a split.
  std::span<const std::uint32_t> leftCounts(std::uint32_t rank);

 private:
  /// Where a bucket starts, or the segment does or ends. Its terms are in `terms_`: for each
  /// present class the rows on the left, then xLogX of that plus xLogX of the rest.
  struct Edge {
    std::uint32_t bucket;
    std::uint32_t leftRows;
  };

  /// The buckets between two of `edges_`.
  struct Run {
    std::uint32_t low;
    std::uint32_t high;
  };

  /// A bucket that may hold the best split, and the least that a split inside it can cost.
  struct Candidate {
    std::uint32_t bucket;
    std::uint32_t rows;
    double bound;
  };

  template <class Count>
  std::span<Candidate> narrowToBuckets(std::uint32_t firstBucket, std::uint32_t lastBucket,
                                       Count classCount);
  void scan(std::uint32_t bucket);
  void scanRows(std::span<const ClassedRow> rows);
  void countLeftOf(std::uint32_t bucket, std::vector<std::uint32_t>& counts) const;
  [[nodiscard]] bool hasBest() const { return bestLeftRows_ < rows_; }
  /// With slack for rounding in the bounds.
  [[nodiscard]] double highestUsefulBound() const { return bestCost_ + (5 * tolerance_); }
  void consider(std::uint32_t leftRows, double cost);

  OrderedColumn* column_ = nullptr;
  Segment segment_{};
  std::uint32_t rows_ = 0;
  double tolerance_ = 0;
  double bestCost_ = 0;
  std::uint32_t bestLeftRows_ = 0;
  std::uint32_t edgeCount_ = 0;
  std::span<Candidate> candidates_;
  RawVector<Candidate> candidateMemory_;
  RawVector<Edge> edges_;
  RawVector<Run> runs_;
  RawVector<double> terms_;
  RawVector<double> blockTerms_;
  std::vector<std::uint32_t> left_;
  std::vector<std::uint32_t> mostLeft_;
  /// From a class's code to its place among the present ones.
  std::vector<std::uint32_t> placeOf_;
};

}  // namespace infogain
