#include "discretize/bucket_map.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/simd.hpp"

namespace infogain {
namespace {

constexpr std::size_t largestSample = 255;

std::int32_t highBits(double value) {
  return static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(value) >> 32U);
}

/// Some of the finite values, sorted. The golden ratio spreads them without falling into step
/// with any pattern in the rows.
std::span<const double> sortedSample(std::span<const double> values, std::span<double> room) {
  const std::size_t wanted = std::clamp<std::size_t>(values.size() / 256, 7, room.size());
  std::size_t count = 0;
  std::uint32_t fraction = 0;
  for (std::size_t tries = values.empty() ? 0 : 4 * wanted; tries > 0 && count < wanted; --tries) {
    fraction += 0x9e3779b9U;
    const double value = values[(std::uint64_t{fraction} * values.size()) >> 32U];
    if (std::isfinite(value)) room[count++] = value;
  }
  if (count == 0) room[count++] = 0;
  std::sort(room.begin(), room.begin() + static_cast<std::ptrdiff_t>(count));
  return room.first(count);
}

/// The half of a sorted sample that spans the least.
std::span<const double> densestHalf(std::span<const double> sample) {
  const std::size_t reach = sample.size() / 2;
  std::size_t best = 0;
  for (std::size_t i = 1; i + reach < sample.size(); ++i) {
    if (sample[i + reach] - sample[i] < sample[best + reach] - sample[best]) best = i;
  }
  return sample.subspan(best, reach + 1);
}

}  // namespace

BucketMap::BucketMap(std::span<const double> values, std::uint32_t buckets,
                     std::optional<double> centre) {
  std::array<double, largestSample> room;  // NOLINT(*-member-init)
  const auto sample = sortedSample(values, room);
  const auto dense = densestHalf(sample);
  const double middle = dense[dense.size() / 2];
  centre_ = centre.value_or(middle);

  const double farthest = std::max(centre_ - sample.front(), sample.back() - centre_);
  scale_ = std::max(dense.back() - dense.front(), std::abs(middle - centre_));
  if (scale_ == 0) scale_ = farthest == 0 ? 1 : farthest / 4;
  scale_ = std::min(scale_, std::numeric_limits<double>::max() / 4);

  // The buckets reach well past the sample, and the outer two take all that lies beyond.
  const auto stepsTo = [&](double distance) {
    return highBits((2 * std::max(distance, 0.0)) + (2 * scale_)) - highBits(scale_);
  };
  const std::int32_t stepsBelow = stepsTo(centre_ - sample.front());
  const std::int32_t stepsAbove = stepsTo(sample.back() - centre_);
  const auto steps =
      static_cast<std::uint32_t>(stepsBelow) + static_cast<std::uint32_t>(stepsAbove);
  shift_ = std::min(30, static_cast<int>(std::bit_width(steps / (2 * buckets))));
  below_ = (stepsBelow >> shift_) + 1;
  above_ = (stepsAbove >> shift_) + 1;
}

void BucketMap::assign(std::span<const double> values, std::uint32_t* buckets) const {
  using simd::Doubles;
  using simd::Ints;
  const auto bucketsOf = [*this, origin = highBits(scale_)](const double* four) {
    const Doubles first = simd::load<Doubles>(four) - centre_;
    const Doubles second = simd::load<Doubles>(four + 2) - centre_;
    const Ints distance = simd::highHalves(__builtin_elementwise_abs(first) + scale_,
                                           __builtin_elementwise_abs(second) + scale_);
    const Ints steps = (((distance & INT32_MAX) - origin) >> shift_) + 1;

    const Ints high = simd::highHalves(first, second);
    const Ints negative = high >> 31;
    const Ints magnitude = high & INT32_MAX;
    const Ints atCentre = (magnitude | simd::lowHalves(first, second)) == 0;
    const Ints isNaN = magnitude > highBits(std::numeric_limits<double>::infinity());

    Ints offset = ((steps ^ negative) - negative) & ~atCentre;
    offset = __builtin_elementwise_min(offset, Ints{} + above_);
    offset = __builtin_elementwise_max(offset, Ints{} - below_) + below_;
    return __builtin_elementwise_max(offset, isNaN & static_cast<std::int32_t>(size()));
  };

  const std::size_t whole = values.size() / 4 * 4;
  for (std::size_t i = 0; i < whole; i += 4) simd::store(buckets + i, bucketsOf(&values[i]));
  if (whole == values.size()) return;
  std::array<double, 4> tail{};
  std::ranges::copy(values.subspan(whole), tail.begin());
  const Ints last = bucketsOf(tail.data());
  for (std::size_t i = whole; i < values.size(); ++i) buckets[i] = last[i - whole];
}

}  // namespace infogain
