#include "discretize/ordered_column.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "core/count_while.hpp"
#include "discretize/few_classes.hpp"

namespace infogain {

Task<> OrderedColumn::load(Context& context, const ClassedValues& input) {
  input_ = input;
  bucketCount_ = 0;
  reserveBuckets(0);
  std::fill_n(countsBefore_.begin(), input.classCount, 0);
  grouped_ = {};
  areOfFirstPass_ = true;
  searchesLeft_ = std::min<std::size_t>(input.values.size() / 128, 8);
  unlisted_ = std::reduce(input.unlistedZeros.begin(), input.unlistedZeros.end());
  ranksBeforeUnlisted_ = UINT32_MAX;
  sorter_.clear();

  return addBuckets(context, 0);
}

void OrderedColumn::loadCounted(std::span<const double> values, const Contingency& counts,
                                std::uint32_t classCount) {
  input_ = {.classCount = classCount};
  areOfFirstPass_ = false;
  bucketCount_ = values.size();
  reserveBuckets(1);
  // The missing values' counts go after the last bucket's, and not added to them.
  const auto rowOfCounts = [&](std::uint32_t row) {
    return std::span(countsBefore_).subspan(row * classCount, classCount);
  };
  std::fill_n(countsBefore_.begin(), (bucketCount_ + 2) * classCount, 0);
  for (std::uint32_t level = 0; level < counts.levelCounts().size(); ++level) {
    const auto after = rowOfCounts(level + 1);
    if (level < bucketCount_) {
      std::ranges::copy(rowOfCounts(level), after.begin());
      firstRanks_[level + 1] = firstRanks_[level] + counts.levelCounts()[level];
      sortedAt_[level] = &tied;
      tiedValues_[level] = values[level];
    }
    for (const auto& [code, rows] : counts.cells(level)) after[code] += rows;
  }
  gaps_ = rowOfCounts(bucketCount_ + 1);
}

Task<> OrderedColumn::addBuckets(Context& context, std::size_t depth) {
  BucketCounts& pass = passes_[depth];
  // Here and not in `load`, which then needs no coroutine of its own.
  if (depth == 0) {
    co_await pass.count(context, input_);
    gaps_ = pass.countsOf(pass.size());
  }
  const std::uint32_t centre = pass.centreBucket();
  const auto stride = std::max<std::uint32_t>(1, Context::blockCells / classCount());
  for (std::uint32_t bucket = 0; bucket < pass.size();) {
    reserveBuckets(pass.size() - bucket);
    const std::uint32_t end = std::min(bucket + stride, bucket <= centre ? centre : pass.size());
    const std::uint32_t first =
        std::exchange(bucket, addUncrowded(pass, {bucket, end}, pass.crowded()));
    co_await context.checkpoint((bucket - first + 1) * classCount());
    if (bucket == end && bucket != centre) continue;
    const std::uint32_t crowded = bucket++;
    const std::uint32_t rows = pass.rowsIn(crowded);
    if (rows == 0) continue;
    if (depth == 0 && crowded == centre) ranksBeforeUnlisted_ = size();

    // Most crowded buckets are one value many times.
    if (crowded != centre) co_await pass.findSoleValues(context);
    const auto value = pass.soleValue(crowded);
    if (!value && depth < deepest) {
      co_await splitCrowded(context, rows, depth + 1);
      continue;
    }
    addUncrowded(pass, {crowded, bucket}, rows);
    if (!value) continue;
    sortedAt_[bucketCount_ - 1] = &tied;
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
    std::uint32_t* const numbers = numbers_.data();
    std::uint32_t place = bucketCount_;
    std::uint32_t rank = firstRanks[place];
    std::uint32_t bucket = buckets.begin;
    // Few sums stay in registers, where the next bucket need not wait for them.
    auto sums = oneForEach(classCount, sums_);
    for (std::uint32_t code = 0; code < classCount; ++code)
      sums[code] = countsBefore[(place * classCount) + code];
    for (; bucket < buckets.end; ++bucket, counts += classCount) {
      std::uint32_t* const after = countsBefore + ((place + 1) * classCount);
      std::uint32_t rows = 0;
      for (std::uint32_t code = 0; code < classCount; ++code) {
        const std::uint32_t count = counts[code];
        rows += count;
        after[code] = sums[code] += count;
      }
      if (rows > crowded) break;
      numbers[place] = bucket;
      firstRanks[place + 1] = rank += rows;
      place += rows > 0 ? 1 : 0;
    }
    std::fill(sortedAt_.begin() + bucketCount_, sortedAt_.begin() + place, nullptr);
    bucketCount_ = place;
    return bucket;
  });
}

Task<> OrderedColumn::splitCrowded(Context& context, std::uint32_t rows, std::size_t depth) {
  areOfFirstPass_ = false;
  if (grouped_.empty()) co_await group(context);
  const std::span<std::uint32_t> grouped = rowNumbers(size(), rows);
  RawVector<std::uint32_t> numbers(rows);
  RawVector<double> values(rows);
  RawVector<std::uint32_t> classes(rows);
  co_await context.inBlocks(rows, [&](Block block) {
    for (const std::size_t i : block) {
      const std::uint32_t row = numbers[i] = grouped[i];
      values[i] = input_.values[row];
      classes[i] = input_.classes[row];
    }
  });
  const ClassedValues crowd{values, classes, classCount(), {}};
  co_await passes_[depth].count(context, crowd);
  co_await passes_[depth].group(context, grouped);
  co_await context.inBlocks(rows, [&](Block block) {
    for (std::uint32_t& position : block.of(grouped)) position = numbers[position];
  });
  co_await addBuckets(context, depth);
}

void OrderedColumn::reserveBuckets(std::uint32_t more) {
  const std::size_t count = bucketCount_ + more + 1;
  if (firstRanks_.size() < count) {
    sortedAt_.resize(count);
    tiedValues_.resize(count);
    numbers_.resize(count);
    firstRanks_.resize(count);
  }
  if (countsBefore_.size() < count * classCount()) countsBefore_.resize(count * classCount());
}

Task<> OrderedColumn::group(Context& context) {
  const std::size_t rows = input_.values.size();
  // Grouping writes all over this memory, so one block would bear the whole cost of touching it.
  if (groupedMemory_.capacity() < rows) groupedMemory_.assign(rows, 0);
  grouped_ = renew(groupedMemory_, rows);
  co_await passes_[0].group(context, grouped_);
}

std::span<std::uint32_t> OrderedColumn::rowNumbers(std::uint32_t firstRank,
                                                   std::uint32_t count) const {
  return grouped_.subspan(firstRank > ranksBeforeUnlisted_ ? firstRank - unlisted_ : firstRank,
                          count);
}

bool OrderedColumn::openAtOnce(Context& context, std::uint32_t bucket) {
  if (sortedAt_[bucket]) return true;
  if (grouped_.empty() && searchesLeft_ == 0) return false;
  const std::uint32_t count = rowsIn(bucket);
  const auto numbers =
      grouped_.empty() ? renew(found_, count) : rowNumbers(firstRank(bucket), count);
  if (grouped_.empty()) {
    --searchesLeft_;
    passes_[0].find(numbers_[bucket], numbers.data());
    context.spend(input_.values.size() / 8);
  }
  std::ranges::transform(numbers, sorter_.input(count).begin(),
                         [values = input_.values, classes = input_.classes](std::uint32_t row) {
                           return ClassedRow{values[row], classes[row]};
                         });
  sortedAt_[bucket] = sorter_.sort();
  context.spend(count);
  return true;
}

Task<> OrderedColumn::groupAndOpen(Context& context, std::uint32_t bucket) {
  co_await group(context);
  openAtOnce(context, bucket);
}

std::uint32_t OrderedColumn::bucketAt(std::uint32_t rank) const {
  return countWhile(std::span(firstRanks_).subspan(1, bucketCount_),
                    [=](std::uint32_t first) { return first <= rank; });
}

std::span<const ClassedRow> OrderedColumn::rowsOf(std::uint32_t bucket, Ranks ranks) const {
  assert(sortedAt_[bucket] && !isTied(bucket));
  const std::uint32_t begin = std::max(ranks.begin, firstRank(bucket));
  const std::uint32_t end = std::min(ranks.end, firstRank(bucket + 1));
  return {sortedAt_[bucket] + (begin - firstRank(bucket)), end - begin};
}

double OrderedColumn::valueAt(std::uint32_t bucket, std::uint32_t rank) const {
  return isTied(bucket) ? tiedValues_[bucket] : sortedAt_[bucket][rank - firstRank(bucket)].value;
}

OrderedColumn::Ranks OrderedColumn::tiesAt(std::uint32_t bucket, std::uint32_t rank) const {
  const Ranks whole{firstRank(bucket), firstRank(bucket + 1)};
  if (isTied(bucket)) return whole;
  const auto rows = rowsOf(bucket, whole);
  const std::uint32_t place = rank - whole.begin;
  const auto differs = [&](std::uint32_t other) {
    return other >= rows.size() || rows[other].value != rows[place].value;
  };
  if (differs(place - 1) && differs(place + 1)) return {rank, rank + 1};
  const auto ties = std::ranges::equal_range(rows, rows[place].value, {}, &ClassedRow::value);
  const auto begin = whole.begin + static_cast<std::uint32_t>(ties.begin() - rows.begin());
  return {begin, begin + static_cast<std::uint32_t>(ties.size())};
}

void OrderedColumn::startBins(Contingency& counts) {
  counts.reset(0);
  sums_.assign(2 * classCount(), 0);
}

// A bin's counts are the running counts at its end, less those of the bins before it.
void OrderedColumn::addBin(std::uint32_t bucket, std::uint32_t end, Contingency& counts) {
  const std::uint32_t classes = classCount();
  std::uint32_t* const earlier = sums_.data();
  std::uint32_t* const own = earlier + classes;
  if (end == firstRank(bucket + 1)) ++bucket;
  const std::uint32_t* const before = countsBefore(bucket);
  withFewClassesKnown(classes, [&](auto count) {
    for (std::uint32_t code = 0; code < count; ++code) own[code] = before[code] - earlier[code];
    const ClassedRow* const rows = end > firstRank(bucket) ? sortedAt_[bucket] : nullptr;
    for (const ClassedRow& row : std::span(rows, end - firstRank(bucket))) ++own[row.classCode];
    for (std::uint32_t code = 0; code < count; ++code) earlier[code] += own[code];
    counts.addLevel(count, [=](std::uint32_t code) { return own[code]; });
  });
}

void OrderedColumn::finishBins(Contingency& counts) {
  const std::uint32_t* const all = countsBefore(bucketCount_);
  counts.addLevel(classCount(), [&](std::uint32_t code) { return all[code] - sums_[code]; });
  addMissing(counts);
}

void OrderedColumn::addMissing(Contingency& counts) const {
  if (missing() > 0)
    counts.addLevel(classCount(), [this](std::uint32_t code) { return gaps_[code]; });
}

Task<> OrderedColumn::tabulate(Context& context, std::span<const std::uint32_t> splits,
                               Contingency& counts) {
  startBins(counts);
  co_await context.inBlocks(
      {splits.size(), classCount() + (input_.values.size() / (bucketCount_ + 1))},
      [&](Block block) {
        for (const std::uint32_t split : block.of(splits)) addBin(bucketAt(split), split, counts);
      });
  finishBins(counts);
}

Task<> OrderedColumn::tabulateValues(Context& context, RawVector<double>& values,
                                     Contingency& counts) {
  // Most buckets of such a column hold one value, and need no sorting.
  if (areOfFirstPass_) {
    co_await passes_[0].findSoleValues(context);
    for (std::uint32_t bucket = 0; bucket < bucketCount_; ++bucket) {
      const auto value = isTied(bucket) ? std::nullopt : passes_[0].soleValue(numbers_[bucket]);
      if (!value) continue;
      sortedAt_[bucket] = &tied;
      tiedValues_[bucket] = *value;
    }
  }
  std::size_t mostValues = 0;
  for (std::uint32_t bucket = 0; bucket < bucketCount_; ++bucket)
    mostValues += isTied(bucket) ? 1 : rowsIn(bucket);
  values.clear();
  values.reserve(mostValues);
  counts.reset(classCount());
  counts.reserve(mostValues + 1, size() + missing(), classCount());
  for (std::uint32_t bucket = 0; bucket < bucketCount_; ++bucket) {
    // Adding zero turns -0 into 0.
    if (isTied(bucket)) {
      values.push_back(tiedValues_[bucket] + 0.0);
      counts.addLevel(classCount(), [&](std::uint32_t code) {
        return countsBefore(bucket + 1)[code] - countsBefore(bucket)[code];
      });
    } else {
      if (!openAtOnce(context, bucket)) co_await open(context, bucket);
      const auto rows = rowsOf(bucket, {0, size()});
      for (std::size_t i = 0; i < rows.size(); ++i) {
        counts.add(rows[i].classCode, 1);
        if (i + 1 < rows.size() && rows[i + 1].value == rows[i].value) continue;
        values.push_back(rows[i].value + 0.0);
        counts.endLevel();
      }
      context.spend(8 * rows.size());
    }
    co_await context.checkpoint(classCount());
  }
  addMissing(counts);
}

}  // namespace infogain
