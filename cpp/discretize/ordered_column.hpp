#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/scratch.hpp"
#include "discretize/bucket_counts.hpp"
#include "discretize/row_sorter.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// A column that answers as if it were sorted, having sorted only what it was asked about.
///
/// One pass counts the classes in ordered buckets, which is all that most questions need. A
/// bucket's rows are gathered and sorted when something looks inside it. A *rank* is a position
/// in the sorted values; missing values have none. Reuse one to reuse its memory.
class OrderedColumn {
 public:
  struct Ranks {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The input must outlive every question about it.
  void load(const ClassedValues& input);

  [[nodiscard]] std::uint32_t size() const { return firstRanks_[bucketCount_]; }
  [[nodiscard]] std::uint32_t classCount() const { return input_.classCount; }
  [[nodiscard]] std::uint32_t missing() const { return passes_[0].rowsIn(passes_[0].size()); }

  double valueAt(std::uint32_t rank);

  /// The ranks whose value equals the one at `rank`.
  Ranks tiesAt(std::uint32_t rank);

  /// Counts the bins that start at 0 and at each of `splits`, then any missing values.
  void tabulate(std::span<const std::uint32_t> splits, Contingency& counts);

  /// No bucket is empty, and no value is in two.
  [[nodiscard]] std::uint32_t buckets() const { return bucketCount_; }
  [[nodiscard]] std::uint32_t bucketAt(std::uint32_t rank) const;

  /// Also defined for the bucket after the last.
  [[nodiscard]] std::uint32_t firstRank(std::uint32_t bucket) const { return firstRanks_[bucket]; }

  /// The rows of each class in all earlier buckets. Also defined for the bucket after the last.
  [[nodiscard]] const std::uint32_t* countsBefore(std::uint32_t bucket) const {
    return &countsBefore_[std::size_t{bucket} * input_.classCount];
  }

  /// True if the bucket is known to hold one value, so that no cut falls inside it.
  [[nodiscard]] bool isTied(std::uint32_t bucket) const { return sortedAt_[bucket] == tied; }

  /// The sorted rows of a bucket that is not tied, as far as they are within `ranks`.
  /// Valid until the next question.
  std::span<const ClassedRow> rowsOf(std::uint32_t bucket, Ranks ranks);

 private:
  static constexpr std::uint32_t unsorted = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t tied = unsorted - 1;
  /// A crowded bucket is put into buckets again, this many times at most.
  static constexpr std::size_t deepest = 3;

  void addBuckets(std::size_t depth);
  std::uint32_t addUncrowded(const BucketCounts& pass, Ranks buckets, std::uint32_t crowded);
  void splitCrowded(std::uint32_t rows, std::size_t depth);
  void reserveBuckets(std::uint32_t more);
  std::span<std::uint32_t> rowNumbers(std::uint32_t firstRank, std::uint32_t count);
  void sortBucket(std::uint32_t bucket);

  ClassedValues input_;
  std::array<BucketCounts, deepest + 1> passes_;

  // An entry a bucket. These vectors only grow, and `bucketCount_` says how much is in use.
  std::uint32_t bucketCount_ = 0;
  std::vector<std::uint32_t> firstRanks_;
  std::vector<std::uint32_t> countsBefore_;
  /// Where its rows are in `sorted_`, or `unsorted`, or `tied`.
  std::vector<std::uint32_t> sortedAt_;
  std::vector<double> tiedValues_;

  /// The input's positions, grouped by bucket when that is first needed.
  std::span<std::uint32_t> grouped_;
  Scratch<std::uint32_t> groupedMemory_;
  /// Unlisted zeros have ranks, but no place in `grouped_`.
  std::uint32_t unlisted_ = 0;
  std::uint32_t ranksBeforeUnlisted_ = 0;

  std::vector<ClassedRow> sorted_;
  std::uint32_t sortedCount_ = 0;
  RowSorter sorter_;
};

}  // namespace infogain
