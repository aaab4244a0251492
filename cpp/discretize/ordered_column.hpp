#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "core/scratch.hpp"
#include "discretize/bucket_map.hpp"
#include "discretize/row_sorter.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// Numbers and the class of each.
struct ClassedValues {
  std::span<const double> values;
  std::span<const std::uint32_t> classes;
  std::uint32_t classCount = 0;
  /// For a sparse column, the zeros of each class that are not among `values`.
  std::span<const std::uint32_t> unlistedZeros;
};

/// A column that answers as if it were sorted, having sorted only what it was asked about.
///
/// One pass counts the classes in ordered buckets, which is all that most questions need. A
/// bucket's rows are gathered and sorted when something looks inside it. A *rank* is a position
/// in the sorted values; missing values have none. Reuse one to reuse its memory.
class OrderedColumn {
 public:
  using Row = ClassedRow;

  struct Ranks {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The input must outlive every question about it.
  void load(const ClassedValues& input);

  [[nodiscard]] std::uint32_t size() const { return firstRanks_[bucketCount_]; }
  [[nodiscard]] std::uint32_t classCount() const { return input_.classCount; }
  [[nodiscard]] std::uint32_t missing() const { return missing_; }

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
  [[nodiscard]] bool isTied(std::uint32_t bucket) const { return buckets_[bucket].sorted == tied; }

  /// The sorted rows of a bucket that is not tied, as far as they are within `ranks`.
  /// Valid until the next question.
  std::span<const Row> rowsOf(std::uint32_t bucket, Ranks ranks);

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t tied = none - 1;

  struct Bucket {
    /// Which list of rows is its own.
    std::uint32_t list;
    /// Where its rows are in `sorted_`, or `none`, or `tied`.
    std::uint32_t sorted;
  };

  /// The rows being put into buckets: the whole column, or a crowded bucket of it.
  struct Part;

  void distribute(const Part& part, int depth);
  void redistribute(std::uint32_t list, std::uint32_t rows, int depth);
  void reserveBuckets(std::uint32_t more);
  std::uint32_t addPlainBuckets(const std::uint32_t* counts, std::uint32_t firstList, Ranks buckets,
                                std::uint32_t crowded);
  void markTied(double value);
  void sortBucket(std::uint32_t bucket);
  void link();

  ClassedValues input_;
  /// The next three vectors only grow, and this says how much of them is in use.
  std::uint32_t bucketCount_ = 0;
  std::vector<Bucket> buckets_;
  std::vector<std::uint32_t> firstRanks_;
  std::vector<std::uint32_t> countsBefore_;
  std::vector<std::uint32_t> missingCounts_;
  std::uint32_t missing_ = 0;
  /// The value of each tied bucket, by its list.
  std::vector<double> tiedValues_;
  std::vector<Row> sorted_;
  std::uint32_t sortedCount_ = 0;
  RowSorter sorter_;

  /// Each bucket's rows are a linked list, made when the first is needed. Until then `next_`
  /// holds each row's list number.
  bool linked_ = false;
  std::vector<std::uint32_t> heads_;
  std::span<std::uint32_t> next_;
  Scratch<std::uint32_t> nextMemory_;

  struct Histogram {
    std::vector<std::uint32_t> counts;
    /// The last value seen in each bucket, and how often that changed.
    std::vector<double> lastValues;
    std::vector<std::uint32_t> changes;
  };
  static constexpr int deepest = 3;
  std::array<Histogram, deepest + 1> histograms_;
};

}  // namespace infogain
