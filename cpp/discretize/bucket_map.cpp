#include "discretize/bucket_map.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/simd.hpp"
#include "discretize/small_sort.hpp"

namespace infogain {
namespace {

std::int32_t highBits(double value) {
  return static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(value) >> 32U);
}

/// Some of the finite values, sorted. The golden ratio spreads them without falling into step
/// with any pattern in the rows.
std::span<const double> sortedSample(std::span<const double> values, std::span<double> room) {
  const std::size_t wanted = std::clamp<std::size_t>(values.size() / 50, 8, room.size());
  SmallSort sample;
  std::uint32_t fraction = 0;
  for (std::size_t tries = values.empty() ? 0 : 4 * wanted; tries > 0 && sample.size() < wanted;
       --tries) {
    fraction += 0x9e3779b9U;
    const double value = values[(std::uint64_t{fraction} * values.size()) >> 32U];
    if (std::isfinite(value)) sample.add(value);
  }
  if (sample.size() == 0) sample.add(0);
  sample.sort([&](std::uint32_t place, std::uint32_t added) { room[place] = sample[added]; });
  return room.first(sample.size());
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
  std::array<double, SmallSort::capacity> room;  // NOLINT(*-member-init)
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
    return static_cast<float>(highBits((2 * std::max(distance, 0.0)) + (2 * scale_)) -
                              highBits(scale_));
  };
  const float stepsBelow = stepsTo(centre_ - sample.front());
  const float stepsAbove = stepsTo(sample.back() - centre_);
  rate_ = static_cast<float>(buckets) / (stepsBelow + stepsAbove + 1);
  below_ = static_cast<std::int32_t>(stepsBelow * rate_) + 1;
  above_ = static_cast<std::int32_t>(stepsAbove * rate_) + 1;
}

void BucketMap::assign(std::span<const double> values, std::uint32_t* buckets) const {
  using simd::Doubles;
  using simd::Floats;
  using simd::Ints;
  // Adding this rounds a float to a whole number, which is then in its low bits.
  constexpr float rounder = 0x1.8p23F;
  constexpr auto rounderBits = std::bit_cast<std::int32_t>(rounder);
  const auto bucketsOf = [centre = centre_, scale = scale_, rate = rate_, origin = highBits(scale_),
                          centreBucket = below_,
                          last = static_cast<std::int32_t>(size()) - 1](const double* four) {
    const Doubles first = simd::load<Doubles>(four) - centre;
    const Doubles second = simd::load<Doubles>(four + 2) - centre;
    const Ints steps = simd::highHalves(__builtin_elementwise_abs(first) + scale,
                                        __builtin_elementwise_abs(second) + scale) -
                       origin;
    const Floats distance = (__builtin_convertvector(steps, Floats) * rate) + (rounder + 1);
    const Ints negative = simd::highHalves(first, second) >> 31;
    const Ints offset = ((__builtin_bit_cast(Ints, distance) - rounderBits) ^ negative) - negative;

    const Ints offCentre = simd::lowHalves(first != 0, second != 0);
    const Ints bucket = __builtin_elementwise_min(
        __builtin_elementwise_max((offset & offCentre) + centreBucket, Ints{}), Ints{} + last);
    const Ints isNaN =
        simd::lowHalves(first != first, second != second);  // NOLINT(misc-redundant-expression)
    return __builtin_elementwise_max(bucket, isNaN & (last + 1));
  };

  simd::mapByFours(values, buckets, bucketsOf);
}

}  // namespace infogain
