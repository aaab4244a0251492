#include "discretize/ordered_column.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "core/count_while.hpp"
#include "discretize/few_classes.hpp"
#include "table/column.hpp"

namespace infogain {

struct OrderedColumn::Part {
  ClassedValues input;
  /// Receives each value's bucket.
  std::span<std::uint32_t> buckets;
  /// Where each value is in the column. Empty for the whole column.
  std::span<const std::uint32_t> rows;
};

namespace {

/// Finer buckets leave less to sort, but each costs a count a class.
std::uint32_t bucketsFor(std::size_t rows, std::uint32_t classCount) {
  const auto n = static_cast<double>(rows);
  const double enough = std::max(4.5 * std::sqrt(n), std::min(n / 12, 32'000.0) / classCount);
  return static_cast<std::uint32_t>(std::max(2.0, std::min(enough, n / classCount)));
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

void OrderedColumn::load(const ClassedValues& input) {
  input_ = input;
  bucketCount_ = 0;
  reserveBuckets(0);
  std::fill_n(countsBefore_.begin(), input.classCount, 0);
  sortedCount_ = 0;
  linked_ = false;
  heads_.clear();
  next_ = nextMemory_.take(input.values.size());
  distribute({.input = input, .buckets = next_}, 0);
}

void OrderedColumn::distribute(const Part& part, int depth) {
  const auto& [values, classes, classCount, zeros] = part.input;
  const std::uint32_t wanted = bucketsFor(values.size(), classCount);
  const BucketMap map(values, wanted, zeros.empty() ? std::nullopt : std::optional(0.0));

  auto& [counts, lastValues, changes] = histograms_[depth];
  const auto countsOf = [&](std::uint32_t bucket) {
    return &counts[std::size_t{bucket} * classCount];
  };
  counts.assign(std::size_t{map.size() + 1} * classCount, 0);
  countClasses(part.input, map, part.buckets.data(), counts.data());
  for (std::size_t code = 0; code < zeros.size(); ++code)
    countsOf(map.centreBucket())[code] += zeros[code];

  const auto firstList = static_cast<std::uint32_t>(heads_.size());
  heads_.resize(firstList + map.size() + 1, none);
  for (std::size_t i = 0; i < part.rows.size(); ++i) {
    next_[part.rows[i]] = std::exchange(heads_[firstList + part.buckets[i]], part.rows[i]);
  }
  if (depth == 0) {
    missingCounts_.assign(countsOf(map.size()), countsOf(map.size()) + classCount);
    missing_ = std::reduce(missingCounts_.begin(), missingCounts_.end());
  }

  // A bucket this full would be sorted for nearly any question. Most are one value many times.
  const std::size_t crowded = 48 + (12 * values.size() / wanted);
  changes.clear();
  for (std::uint32_t bucket = 0; bucket < map.size(); ++bucket) {
    const std::uint32_t centre = map.centreBucket();
    reserveBuckets(map.size() - bucket);
    bucket = addPlainBuckets(counts.data(), firstList,
                             {bucket, bucket <= centre ? centre : map.size()}, crowded);
    if (bucket == map.size()) break;

    const std::uint32_t rows = std::reduce(countsOf(bucket), countsOf(bucket) + classCount);
    if (rows == 0) continue;
    if (bucket != centre && changes.empty()) {
      lastValues.assign(map.size() + 1, missingNumber);
      changes.assign(map.size() + 1, 0);
      countChanges(values, part.buckets.data(), lastValues.data(), changes.data());
    }
    const bool isOneValue = bucket == centre || changes[bucket] == 1;
    if (!isOneValue && depth < deepest) {
      redistribute(firstList + bucket, rows, depth + 1);
      continue;
    }
    addPlainBuckets(counts.data(), firstList, {bucket, bucket + 1}, none);
    if (isOneValue) markTied(bucket == centre ? map.centre() : lastValues[bucket]);
  }
}

void OrderedColumn::reserveBuckets(std::uint32_t more) {
  const std::size_t count = bucketCount_ + more + 1;
  if (buckets_.size() < count) {
    buckets_.resize(count);
    firstRanks_.resize(count);
  }
  if (countsBefore_.size() < count * classCount()) countsBefore_.resize(count * classCount());
}

// Stops at the first crowded bucket and returns it. An empty one is written and then written over,
// which costs less than a branch.
std::uint32_t OrderedColumn::addPlainBuckets(const std::uint32_t* counts, std::uint32_t firstList,
                                             Ranks buckets, std::uint32_t crowded) {
  return withFewClassesKnown(classCount(), [&](auto classCount) {
    Bucket* const added = buckets_.data();
    std::uint32_t* const firstRanks = firstRanks_.data();
    std::uint32_t* const countsBefore = countsBefore_.data();
    std::uint32_t place = bucketCount_;
    std::uint32_t rank = firstRanks[place];
    std::uint32_t bucket = buckets.begin;
    for (; bucket < buckets.end; ++bucket) {
      const std::uint32_t* const own = counts + (bucket * classCount);
      std::uint32_t* const before = countsBefore + (place * classCount);
      std::uint32_t rows = 0;
      for (std::uint32_t code = 0; code < classCount; ++code) {
        rows += own[code];
        before[classCount + code] = before[code] + own[code];
      }
      if (rows > crowded) break;
      added[place] = {firstList + bucket, none};
      firstRanks[place + 1] = rank += rows;
      place += rows > 0 ? 1 : 0;
    }
    bucketCount_ = place;
    return bucket;
  });
}

void OrderedColumn::markTied(double value) {
  Bucket& last = buckets_[bucketCount_ - 1];
  last.sorted = tied;
  if (tiedValues_.size() < heads_.size()) tiedValues_.resize(heads_.size());
  tiedValues_[last.list] = value;
}

void OrderedColumn::redistribute(std::uint32_t list, std::uint32_t rows, int depth) {
  link();
  std::vector<double> values(rows);
  std::vector<std::uint32_t> classes(rows);
  std::vector<std::uint32_t> places(rows);
  std::vector<std::uint32_t> buckets(rows);
  for (std::uint32_t i = 0, row = heads_[list]; row != none; row = next_[row], ++i) {
    values[i] = input_.values[row];
    classes[i] = input_.classes[row];
    places[i] = row;
  }
  distribute(
      {.input = {values, classes, input_.classCount, {}}, .buckets = buckets, .rows = places},
      depth);
}

void OrderedColumn::link() {
  if (std::exchange(linked_, true)) return;
  std::uint32_t* const heads = heads_.data();
  const std::span<std::uint32_t> next = next_;
#pragma unroll 4
  for (std::uint32_t row = 0; row < next.size(); ++row)
    next[row] = std::exchange(heads[next[row]], row);
}

std::uint32_t OrderedColumn::bucketAt(std::uint32_t rank) const {
  return countWhile(std::span(firstRanks_).subspan(1, bucketCount_),
                    [=](std::uint32_t first) { return first <= rank; });
}

void OrderedColumn::sortBucket(std::uint32_t bucket) {
  link();
  const std::uint32_t count = firstRank(bucket + 1) - firstRank(bucket);
  if (sorted_.size() < sortedCount_ + count) sorted_.resize(sortedCount_ + count);
  const double* const values = input_.values.data();
  const std::uint32_t* const classes = input_.classes.data();
  const std::uint32_t* const next = next_.data();
  std::uint32_t row = heads_[buckets_[bucket].list];
  for (Row& gathered : sorter_.input(count)) {
    gathered = {values[row], classes[row]};
    row = next[row];
  }
  sorter_.sortInto(std::span(sorted_).subspan(sortedCount_, count));
  buckets_[bucket].sorted = sortedCount_;
  sortedCount_ += count;
}

std::span<const OrderedColumn::Row> OrderedColumn::rowsOf(std::uint32_t bucket, Ranks ranks) {
  if (buckets_[bucket].sorted == none) sortBucket(bucket);
  const std::uint32_t start = buckets_[bucket].sorted;
  const std::uint32_t begin = std::max(ranks.begin, firstRank(bucket));
  const std::uint32_t end = std::min(ranks.end, firstRank(bucket + 1));
  return std::span(sorted_).subspan(start + begin - firstRank(bucket), end - begin);
}

double OrderedColumn::valueAt(std::uint32_t rank) {
  const std::uint32_t bucket = bucketAt(rank);
  return isTied(bucket) ? tiedValues_[buckets_[bucket].list]
                        : rowsOf(bucket, {rank, rank + 1})[0].value;
}

OrderedColumn::Ranks OrderedColumn::tiesAt(std::uint32_t rank) {
  const std::uint32_t bucket = bucketAt(rank);
  const Ranks whole{firstRank(bucket), firstRank(bucket + 1)};
  if (isTied(bucket)) return whole;
  const auto rows = rowsOf(bucket, whole);
  const auto ties = std::ranges::equal_range(rows, rows[rank - whole.begin].value, {}, &Row::value);
  const auto begin = whole.begin + static_cast<std::uint32_t>(ties.begin() - rows.begin());
  return {begin, begin + static_cast<std::uint32_t>(ties.size())};
}

void OrderedColumn::tabulate(std::span<const std::uint32_t> splits, Contingency& counts) {
  counts.reset(classCount());
  std::uint32_t rank = 0;
  for (std::size_t bin = 0; bin <= splits.size(); ++bin) {
    const std::uint32_t end = bin < splits.size() ? splits[bin] : size();
    while (rank < end) {
      const std::uint32_t first = bucketAt(rank);
      const std::uint32_t last = bucketAt(end);
      if (rank == firstRank(first) && first < last) {
        for (std::uint32_t code = 0; code < classCount(); ++code) {
          counts.add(code, countsBefore(last)[code] - countsBefore(first)[code]);
        }
        rank = firstRank(last);
      } else {
        const auto rows = rowsOf(first, {rank, end});
        for (const Row& row : rows) counts.add(row.classCode, 1);
        rank += static_cast<std::uint32_t>(rows.size());
      }
    }
    counts.endLevel();
  }
  if (missing_ == 0) return;
  counts.add(missingCounts_);
  counts.endLevel();
}

}  // namespace infogain
