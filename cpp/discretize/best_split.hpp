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

  /// Nothing if no split costs less than `ceiling`.
  std::optional<Split> find(OrderedColumn& column, const Segment& segment, double ceiling);

  /// For the segment last searched, each present class's rows to the left of a split.
  std::span<const std::uint32_t> leftCounts(std::uint32_t rank);

 private:
  /// Where a bucket starts, or the segment does or ends.
  struct Edge {
    std::uint32_t bucket;
    std::uint32_t leftRows;
    /// For each present class: its rows on the left, then xLogX of that plus xLogX of the rest.
    const double* terms;
  };

  struct Candidate {
    double bound;
    std::uint32_t bucket;
  };

  Edge edgeAt(std::uint32_t bucket, double* terms);
  [[nodiscard]] double boundBetween(const Edge& low, const Edge& high) const;
  void search(const Edge& low, const Edge& high, double bound, double* spareTerms);
  void scan(std::uint32_t bucket);
  void startAt(std::uint32_t bucket);
  void consider(std::uint32_t leftRows, double cost);
  [[nodiscard]] std::uint32_t leftOfEdge(const std::uint32_t* countsBefore,
                                         const PresentClass& present) const;

  OrderedColumn* column_ = nullptr;
  Segment segment_{};
  std::uint32_t rows_ = 0;
  double tolerance_ = 0;
  double bestCost_ = 0;
  std::uint32_t bestLeftRows_ = 0;
  std::vector<Candidate> candidates_;
  Scratch<double> terms_;
  std::vector<std::uint32_t> left_;
  /// From a class's code to its place among the present ones.
  std::vector<std::uint32_t> placeOf_;
};

}  // namespace infogain
