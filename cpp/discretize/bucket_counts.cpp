#include "discretize/bucket_counts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "discretize/bucket_map.hpp"
#include "discretize/few_classes.hpp"
#include "table/column.hpp"

namespace infogain {
namespace {

/// Finer buckets leave less to sort, but each costs a count a class.
std::uint32_t bucketsFor(std::size_t rows, std::uint32_t classCount) {
  const auto n = static_cast<double>(rows);
  const double enough =
      std::max(7 * std::sqrt(n), std::min(n / 12, std::max(32'000.0, n / 100)) / classCount);
  return static_cast<std::uint32_t>(std::max(2.0, std::min(enough, n / std::max(classCount, 5U))));
}

void countClasses(const ClassedValues& input, const BucketMap& map, std::uint32_t* buckets,
                  std::uint32_t* counts) {
  // A block at a time, so that all but the increment is done with SIMD and stays in cache.
  constexpr std::size_t block = 512;
  std::array<std::uint32_t*, block> cells;
  const std::uint32_t classCount = input.classCount;
  for (std::size_t begin = 0; begin < input.values.size(); begin += block) {
    const std::size_t size = std::min(block, input.values.size() - begin);
    const std::uint32_t* const classes = input.classes.data() + begin;
    std::uint32_t* const own = buckets + begin;
    map.assign(input.values.subspan(begin, size), own);
    for (std::size_t i = 0; i < size; ++i) cells[i] = counts + (own[i] * classCount) + classes[i];
#pragma unroll 8
    for (std::size_t i = 0; i < size; ++i) ++*cells[i];
  }
}

void countChanges(std::span<const double> values, const std::uint32_t* buckets, double* lastValues,
                  std::uint32_t* changes) {
#pragma unroll 4
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != lastValues[buckets[i]]) {
      lastValues[buckets[i]] = values[i];
      ++changes[buckets[i]];
    }
  }
}

}  // namespace

void BucketCounts::count(const ClassedValues& input) {
  input_ = input;
  const auto& [values, classes, classCount, zeros] = input;
  const std::uint32_t wanted = bucketsFor(values.size(), classCount);
  const BucketMap map(values, wanted, zeros.empty() ? std::nullopt : std::optional(0.0));
  size_ = map.size();
  centreBucket_ = map.centreBucket();
  centre_ = map.centre();
  crowded_ = std::min(48 + (12 * values.size() / wanted), 24 + (values.size() / 5));

  buckets_ = bucketMemory_.take(values.size());
  counts_.assign(std::size_t{size_ + 1} * classCount, 0);
  changes_.clear();
  countClasses(input, map, buckets_.data(), counts_.data());
  for (std::size_t code = 0; code < zeros.size(); ++code)
    counts_[(centreBucket_ * classCount) + code] += zeros[code];
}

std::optional<double> BucketCounts::soleValue(std::uint32_t bucket) {
  if (bucket == centreBucket_) return centre_;
  if (changes_.empty()) {
    lastValues_.assign(size_ + 1, missingNumber);
    changes_.assign(size_ + 1, 0);
    countChanges(input_.values, buckets_.data(), lastValues_.data(), changes_.data());
  }
  return changes_[bucket] == 1 ? std::optional(lastValues_[bucket]) : std::nullopt;
}

void BucketCounts::group(std::span<std::uint32_t> positions) {
  std::uint32_t** const cursors = cursors_.take(size_ + 1).data();
  const std::uint32_t unlisted =
      std::reduce(input_.unlistedZeros.begin(), input_.unlistedZeros.end());
  withFewClassesKnown(input_.classCount,
                      [&, size = size_, centre = centreBucket_](auto classCount) {
                        const std::uint32_t* counts = counts_.data();
                        std::uint32_t start = 0;
                        for (std::uint32_t bucket = 0; bucket <= size; ++bucket) {
                          cursors[bucket] = positions.data() + start;
                          for (std::uint32_t code = 0; code < classCount; ++code)
                            start += *counts++;
                          if (bucket == centre) start -= unlisted;
                        }
                      });
  const std::span<const std::uint32_t> buckets = buckets_;
#pragma unroll 4
  for (std::uint32_t i = 0; i < buckets.size(); ++i) *cursors[buckets[i]]++ = i;
}

}  // namespace infogain
