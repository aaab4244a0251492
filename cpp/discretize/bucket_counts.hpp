#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "core/raw_vector.hpp"
#include "discretize/bucket_map.hpp"

namespace infogain {

/// Numbers and the class of each.
struct ClassedValues {
  std::span<const double> values;
  std::span<const std::uint32_t> classes;
  std::uint32_t classCount = 0;
  /// For a sparse column, the zeros of each class that are not among `values`.
  std::span<const std::uint32_t> unlistedZeros;
};

/// One pass over some numbers: the bucket of each, and the classes in each bucket.
/// Reuse one to reuse its memory.
class BucketCounts {
 public:
  /// The input must outlive every question about it.
  Task<> count(Context& context, const ClassedValues& input);

  /// The number of buckets, some of them empty. Missing values are in one more.
  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// It holds one value at most, and any unlisted zeros.
  [[nodiscard]] std::uint32_t centreBucket() const { return centreBucket_; }

  /// With more rows than this, a bucket would be sorted for nearly any question.
  [[nodiscard]] std::uint32_t crowded() const { return crowded_; }

  [[nodiscard]] std::span<const std::uint32_t> countsOf(std::uint32_t bucket) const {
    return {&counts_[std::size_t{bucket} * input_.classCount], input_.classCount};
  }

  [[nodiscard]] std::uint32_t rowsIn(std::uint32_t bucket) const {
    return std::accumulate(countsOf(bucket).begin(), countsOf(bucket).end(), 0U);
  }

  /// Finds which buckets hold only one value, unless that is known. It takes another pass.
  Task<> findSoleValues(Context& context);

  /// The bucket's value, if it holds only one. Any but the centre needs `findSoleValues` first.
  [[nodiscard]] std::optional<double> soleValue(std::uint32_t bucket) const;

  /// Writes the positions in the input of one bucket's values. That is far quicker than `group`.
  void find(std::uint32_t bucket, std::uint32_t* positions) const;

  /// Writes the position of each value in the input, in the order of their buckets.
  Task<> group(Context& context, std::span<std::uint32_t> positions);

 private:
  [[nodiscard]] std::size_t cells() const { return std::size_t{size_ + 1} * input_.classCount; }

  void setCursors(std::uint32_t* positions);

  ClassedValues input_;
  std::uint32_t size_ = 0;
  std::uint32_t centreBucket_ = 0;
  double centre_ = 0;
  std::uint32_t crowded_ = 0;
  RawVector<std::uint32_t> buckets_;
  /// A tall column is counted in parts at once. The first counts are of all, and the rest of each
  /// part but the first.
  unsigned parts_ = 1;
  RawVector<std::uint32_t> counts_;
  /// The last value seen in each bucket, and how often that changed.
  std::vector<double> lastValues_;
  std::vector<std::uint32_t> changes_;
  /// For each part and bucket, where its next position goes.
  RawVector<std::uint32_t*> cursors_;
};

}  // namespace infogain
