#include "discretize/bucket_counts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/simd.hpp"
#include "discretize/few_classes.hpp"
#include "table/column.hpp"

namespace infogain {
namespace {

/// Finer buckets leave less to sort, but each costs a count a class.
std::uint32_t bucketsFor(std::size_t rows, std::uint32_t classCount) {
  const auto n = static_cast<double>(rows);
  const double enough =
      std::max(7 * std::sqrt(n), std::min(n / 12, std::max(32'000.0, n / 100)) / classCount);
  // A search of the counts cannot pause, and nor can the scan of a bucket.
  const double quick = std::max(2e6 / classCount, 4 * std::sqrt(n / classCount));
  return static_cast<std::uint32_t>(
      std::max(2.0, std::min({enough, quick, n / std::max(classCount, 5U)})));
}

void countClasses(const ClassedValues& input, const BucketMap& map, Block rows,
                  std::uint32_t* buckets, std::uint32_t* counts) {
  // A few at a time, so that all but the increment is done with SIMD and stays in cache.
  constexpr std::size_t few = 512;
  std::array<std::uint32_t*, few> cells;
  const std::uint32_t classCount = input.classCount;
  for (std::size_t begin = rows.first; begin < rows.last; begin += few) {
    const std::size_t size = std::min(few, rows.last - begin);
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

Task<> BucketCounts::count(Context& context, const ClassedValues& input) {
  input_ = input;
  const std::size_t rows = input.values.size();
  const auto zeros = input.unlistedZeros;
  const std::uint32_t wanted = bucketsFor(rows, input.classCount);
  const BucketMap map(input.values, wanted, zeros.empty() ? std::nullopt : std::optional(0.0));
  size_ = map.size();
  centreBucket_ = map.centreBucket();
  centre_ = map.centre();
  crowded_ = std::min(48 + (12 * rows / wanted), 24 + (rows / 5));
  changes_.clear();

  parts_ = std::min<std::size_t>(context.partsFor(rows), 1 + (rows / 8 / cells()));
  renew(buckets_, rows);
  counts_.assign(parts_ * cells(), 0);
  std::ranges::copy(zeros, &counts_[centreBucket_ * input.classCount]);
  co_await context.inParts(buckets_.size(), parts_, [&](Block block, unsigned part) {
    countClasses(input_, map, block, buckets_.data(), &counts_[part * cells()]);
  });
  for (std::size_t first = cells(); first < counts_.size(); first += cells()) {
    for (std::size_t cell = 0; cell < cells(); ++cell) counts_[cell] += counts_[first + cell];
  }
}

Task<> BucketCounts::findSoleValues(Context& context) {
  if (!changes_.empty()) co_return;
  lastValues_.assign(size_ + 1, missingNumber);
  changes_.assign(size_ + 1, 0);
  co_await context.inBlocks(buckets_.size(), [this](Block block) {
    countChanges(block.of(input_.values), buckets_.data() + block.first, lastValues_.data(),
                 changes_.data());
  });
}

std::optional<double> BucketCounts::soleValue(std::uint32_t bucket) const {
  if (bucket == centreBucket_) return centre_;
  return changes_[bucket] == 1 ? std::optional(lastValues_[bucket]) : std::nullopt;
}

void BucketCounts::find(std::uint32_t bucket, std::uint32_t* positions) const {
  using simd::Ints;
  const std::span<const std::uint32_t> buckets = buckets_;
  std::size_t row = 0;
  for (; row + 16 <= buckets.size(); row += 16) {
    std::array<Ints, 4> equal;
    for (std::size_t i = 0; i < 4; ++i)
      equal[i] =
          simd::load<Ints>(buckets.data() + row + (4 * i)) == static_cast<std::int32_t>(bucket);
    if (!simd::any(equal[0] | equal[1] | equal[2] | equal[3])) [[likely]]
      continue;
    // Each lane keeps one of its four bytes, so bit 4 a + b is lane a of vector b.
    const Ints mixed =
        (equal[0] & 0xff) | (equal[1] & 0xff00) | (equal[2] & 0xff0000) | (equal[3] << 24);
    for (std::uint32_t bits = simd::bitsOf(__builtin_bit_cast(simd::Bytes, mixed)); bits != 0;
         bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      *positions++ = row + (bit % 4 * 4) + (bit / 4);
    }
  }
  for (; row < buckets.size(); ++row) {
    if (buckets[row] == bucket) *positions++ = row;
  }
}

void BucketCounts::setCursors(std::uint32_t* positions) {
  const std::uint32_t buckets = size_ + 1;
  renew(cursors_, std::size_t{parts_} * buckets);
  const std::uint32_t unlisted =
      std::reduce(input_.unlistedZeros.begin(), input_.unlistedZeros.end());
  withFewClassesKnown(input_.classCount, [=, this, centre = centreBucket_](auto classCount) {
    const std::uint32_t* counts = counts_.data();
    std::uint32_t** const cursors = cursors_.data();
    std::uint32_t start = 0;
    for (std::uint32_t bucket = 0; bucket < buckets; ++bucket) {
      cursors[bucket] = positions + start;
      for (std::uint32_t code = 0; code < classCount; ++code) start += *counts++;
      if (bucket == centre) start -= unlisted;
    }
  });
  // The later parts' rows go before the first's, whose own counts are gone.
  for (std::size_t at = buckets; at < cursors_.size(); ++at) {
    const auto counts = std::span(counts_).subspan(at * input_.classCount, input_.classCount);
    cursors_[at] = cursors_[at % buckets];
    cursors_[at % buckets] += std::reduce(counts.begin(), counts.end());
  }
}

Task<> BucketCounts::group(Context& context, std::span<std::uint32_t> positions) {
  setCursors(positions.data());
  co_await context.inParts(buckets_.size(), parts_, [this](Block block, unsigned part) {
    std::uint32_t** const cursors = &cursors_[part * (size_ + 1)];
    const std::uint32_t* const buckets = buckets_.data();
#pragma unroll 4
    for (const std::size_t i : block) *cursors[buckets[i]]++ = i;
  });
}

}  // namespace infogain
