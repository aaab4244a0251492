#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/raw_vector.hpp"
#include "discretize/bucket_counts.hpp"
#include "discretize/row_sorter.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// A column that answers as if it were sorted, having sorted only what it was asked about.
///
/// One pass counts the classes in ordered buckets, which is all that most questions need. To look
/// inside a bucket, `open` it first. A *rank* is a position in the sorted values; missing values
/// have none. Reuse one to reuse its memory.
class OrderedColumn {
 public:
  struct Ranks {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The input must outlive every question about it.
  Task<> load(Context& context, const ClassedValues& input);

  /// In place of that, for a column that is counted already: it has a level for each of its rising
  /// `values`, and then one for any missing.
  void loadCounted(std::span<const double> values, const Contingency& counts,
                   std::uint32_t classCount);

  [[nodiscard]] std::uint32_t size() const { return firstRanks_[bucketCount_]; }
  [[nodiscard]] std::uint32_t classCount() const { return input_.classCount; }
  [[nodiscard]] std::uint32_t missing() const { return std::reduce(gaps_.begin(), gaps_.end()); }

  /// Gathers and sorts a bucket's rows, unless it is open already or is tied.
  Task<> open(Context& context, std::uint32_t bucket) {
    return openAtOnce(context, bucket) ? Task<>() : groupAndOpen(context, bucket);
  }
  /// The same, unless that takes a pass that must be able to pause.
  bool openAtOnce(Context& context, std::uint32_t bucket);

  /// Says that about this many buckets are to be opened. A few are found by a search each, and more
  /// by grouping all rows.
  void expectToOpen(std::size_t buckets) {
    searchesLeft_ = buckets > searchesLeft_ ? 0 : searchesLeft_;
  }

  /// `bucket` is the rank's, and is open.
  [[nodiscard]] double valueAt(std::uint32_t bucket, std::uint32_t rank) const;

  /// The ranks whose value equals that one.
  [[nodiscard]] Ranks tiesAt(std::uint32_t bucket, std::uint32_t rank) const;

  /// Counts the bins that start at 0 and at each of `splits`, then any missing values. A bucket
  /// with a split inside it is open.
  Task<> tabulate(Context& context, std::span<const std::uint32_t> splits, Contingency& counts);

  // The same a bin at a time. A bin ends at a rank that is in `bucket`, or just past it.
  void startBins(Contingency& counts);
  void addBin(std::uint32_t bucket, std::uint32_t end, Contingency& counts);
  void finishBins(Contingency& counts);

  /// The same with a level for each distinct number, which it lists.
  Task<> tabulateValues(Context& context, RawVector<double>& values, Contingency& counts);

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
  [[nodiscard]] bool isTied(std::uint32_t bucket) const { return sortedAt_[bucket] == &tied; }

  /// The sorted rows of an open bucket that is not tied, as far as they are within `ranks`.
  [[nodiscard]] std::span<const ClassedRow> rowsOf(std::uint32_t bucket, Ranks ranks) const;

 private:
  static constexpr ClassedRow tied{};
  /// A crowded bucket is put into buckets again, this many times at most.
  static constexpr std::size_t deepest = 3;

  Task<> addBuckets(Context& context, std::size_t depth);
  std::uint32_t addUncrowded(const BucketCounts& pass, Ranks buckets, std::uint32_t crowded);
  Task<> splitCrowded(Context& context, std::uint32_t rows, std::size_t depth);
  void reserveBuckets(std::uint32_t more);
  Task<> group(Context& context);
  [[nodiscard]] std::span<std::uint32_t> rowNumbers(std::uint32_t firstRank,
                                                    std::uint32_t count) const;
  [[nodiscard]] std::uint32_t rowsIn(std::uint32_t bucket) const {
    return firstRank(bucket + 1) - firstRank(bucket);
  }
  Task<> groupAndOpen(Context& context, std::uint32_t bucket);
  void addMissing(Contingency& counts) const;

  ClassedValues input_;
  std::array<BucketCounts, deepest + 1> passes_;

  // An entry a bucket. These vectors only grow, and `bucketCount_` says how much is in use.
  std::uint32_t bucketCount_ = 0;
  std::vector<std::uint32_t> firstRanks_;
  RawVector<std::uint32_t> countsBefore_;

  /// Its sorted rows, or null if it is not open, or `tied`.
  std::vector<const ClassedRow*> sortedAt_;
  std::vector<double> tiedValues_;
  /// Its number in the pass that counted it.
  std::vector<std::uint32_t> numbers_;
  /// Whether `numbers_` are all of the first pass, which can say which buckets hold one value.
  bool areOfFirstPass_ = false;
  /// The missing values of each class.
  std::span<const std::uint32_t> gaps_;

  /// The running count of each class, while buckets are added or bins are counted.
  RawVector<std::uint32_t> sums_;

  /// The input's positions, grouped by bucket when that is first needed.
  std::span<std::uint32_t> grouped_;
  RawVector<std::uint32_t> groupedMemory_;
  std::size_t searchesLeft_ = 0;
  RawVector<std::uint32_t> found_;
  /// Unlisted zeros have ranks, but no place in `grouped_`.
  std::uint32_t unlisted_ = 0;
  std::uint32_t ranksBeforeUnlisted_ = 0;

  RowSorter sorter_;
};

}  // namespace infogain
