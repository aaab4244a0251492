#include "discretize/ordered_column.hpp"

#include <algorithm>
#include <numeric>

#include "core/count_while.hpp"
#include "discretize/few_classes.hpp"

namespace infogain {

void OrderedColumn::load(const ClassedValues& input) {
  input_ = input;
  bucketCount_ = 0;
  reserveBuckets(0);
  std::fill_n(countsBefore_.begin(), input.classCount, 0);
  grouped_ = {};
  unlisted_ = std::reduce(input.unlistedZeros.begin(), input.unlistedZeros.end());
  ranksBeforeUnlisted_ = unsorted;
  sortedCount_ = 0;
  passes_[0].count(input);
  addBuckets(0);
}

void OrderedColumn::addBuckets(std::size_t depth) {
  BucketCounts& pass = passes_[depth];
  const std::uint32_t centre = pass.centreBucket();
  for (std::uint32_t bucket = 0; bucket < pass.size(); ++bucket) {
    reserveBuckets(pass.size() - bucket);
    bucket = addUncrowded(pass, {bucket, bucket <= centre ? centre : pass.size()}, pass.crowded());
    if (bucket == pass.size()) break;
    const std::uint32_t rows = pass.rowsIn(bucket);
    if (rows == 0) continue;
    if (depth == 0 && bucket == centre) ranksBeforeUnlisted_ = size();

    // Most crowded buckets are one value many times.
    const auto value = pass.soleValue(bucket);
    if (!value && depth < deepest) {
      splitCrowded(rows, depth + 1);
      continue;
    }
    addUncrowded(pass, {bucket, bucket + 1}, rows);
    if (!value) continue;
    sortedAt_[bucketCount_ - 1] = tied;
    tiedValues_[bucketCount_ - 1] = *value;
  }
}

// Stops at the first crowded bucket and returns it. An empty one is written and then written over,
// which costs less than a branch.
std::uint32_t OrderedColumn::addUncrowded(const BucketCounts& pass, Ranks buckets,
                                          std::uint32_t crowded) {
  return withFewClassesKnown(classCount(), [&](auto classCount) {
    const std::uint32_t* counts = pass.countsOf(buckets.begin).data();
    std::uint32_t* const firstRanks = firstRanks_.data();
    std::uint32_t* const countsBefore = countsBefore_.data();
    std::uint32_t place = bucketCount_;
    std::uint32_t rank = firstRanks[place];
    std::uint32_t bucket = buckets.begin;
    for (; bucket < buckets.end; ++bucket, counts += classCount) {
      std::uint32_t* const before = countsBefore + (place * classCount);
      std::uint32_t rows = 0;
      for (std::uint32_t code = 0; code < classCount; ++code) {
        const std::uint32_t count = counts[code];
        rows += count;
        before[classCount + code] = before[code] + count;
      }
      if (rows > crowded) break;
      firstRanks[place + 1] = rank += rows;
      place += rows > 0 ? 1 : 0;
    }
    std::fill(sortedAt_.begin() + bucketCount_, sortedAt_.begin() + place, unsorted);
    bucketCount_ = place;
    return bucket;
  });
}

void OrderedColumn::splitCrowded(std::uint32_t rows, std::size_t depth) {
  const std::span<std::uint32_t> grouped = rowNumbers(size(), rows);
  const std::vector<std::uint32_t> numbers(grouped.begin(), grouped.end());
  std::vector<double> values(rows);
  std::vector<std::uint32_t> classes(rows);
  for (std::uint32_t i = 0; i < rows; ++i) {
    values[i] = input_.values[numbers[i]];
    classes[i] = input_.classes[numbers[i]];
  }
  passes_[depth].count({values, classes, classCount(), {}});
  passes_[depth].group(grouped);
  for (std::uint32_t& position : grouped) position = numbers[position];
  addBuckets(depth);
}

void OrderedColumn::reserveBuckets(std::uint32_t more) {
  const std::size_t count = bucketCount_ + more + 1;
  if (firstRanks_.size() < count) {
    sortedAt_.resize(count);
    tiedValues_.resize(count);
    firstRanks_.resize(count);
  }
  if (countsBefore_.size() < count * classCount()) countsBefore_.resize(count * classCount());
}

std::span<std::uint32_t> OrderedColumn::rowNumbers(std::uint32_t firstRank, std::uint32_t count) {
  if (grouped_.empty()) {
    grouped_ = groupedMemory_.take(input_.values.size());
    passes_[0].group(grouped_);
  }
  return grouped_.subspan(firstRank > ranksBeforeUnlisted_ ? firstRank - unlisted_ : firstRank,
                          count);
}

void OrderedColumn::sortBucket(std::uint32_t bucket) {
  const std::uint32_t count = firstRank(bucket + 1) - firstRank(bucket);
  // Doubling all the way to a tall column's size would take three times its memory.
  if (sortedCount_ + count > input_.values.size() / 8) sorted_.reserve(input_.values.size());
  if (sorted_.size() < sortedCount_ + count) sorted_.resize(sortedCount_ + count);
  std::ranges::transform(rowNumbers(firstRank(bucket), count), sorter_.input(count).begin(),
                         [values = input_.values, classes = input_.classes](std::uint32_t row) {
                           return ClassedRow{values[row], classes[row]};
                         });
  sorter_.sortInto(std::span(sorted_).subspan(sortedCount_, count));
  sortedAt_[bucket] = sortedCount_;
  sortedCount_ += count;
}

std::uint32_t OrderedColumn::bucketAt(std::uint32_t rank) const {
  return countWhile(std::span(firstRanks_).subspan(1, bucketCount_),
                    [=](std::uint32_t first) { return first <= rank; });
}

std::span<const ClassedRow> OrderedColumn::rowsOf(std::uint32_t bucket, Ranks ranks) {
  if (sortedAt_[bucket] == unsorted) sortBucket(bucket);
  const std::uint32_t begin = std::max(ranks.begin, firstRank(bucket));
  const std::uint32_t end = std::min(ranks.end, firstRank(bucket + 1));
  return std::span(sorted_).subspan(sortedAt_[bucket] + begin - firstRank(bucket), end - begin);
}

double OrderedColumn::valueAt(std::uint32_t rank) {
  const std::uint32_t bucket = bucketAt(rank);
  return isTied(bucket) ? tiedValues_[bucket] : rowsOf(bucket, {rank, rank + 1})[0].value;
}

OrderedColumn::Ranks OrderedColumn::tiesAt(std::uint32_t rank) {
  const std::uint32_t bucket = bucketAt(rank);
  const Ranks whole{firstRank(bucket), firstRank(bucket + 1)};
  if (isTied(bucket)) return whole;
  const auto rows = rowsOf(bucket, whole);
  const auto ties =
      std::ranges::equal_range(rows, rows[rank - whole.begin].value, {}, &ClassedRow::value);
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
        for (const ClassedRow& row : rows) counts.add(row.classCode, 1);
        rank += static_cast<std::uint32_t>(rows.size());
      }
    }
    counts.endLevel();
  }
  if (missing() == 0) return;
  counts.add(passes_[0].countsOf(passes_[0].size()));
  counts.endLevel();
}

}  // namespace infogain
