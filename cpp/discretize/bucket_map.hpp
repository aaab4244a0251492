#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace infogain {

/// Sends numbers to buckets in a way that keeps their order.
///
/// Buckets are evenly spaced near a centre, where a sample of the values is densest, and widen
/// with the distance from it, for a double's own bits are a free log scale. That one shape suits
/// bells, skew and heavy tails. The centre has a bucket to itself, which takes care of a column
/// that is mostly one value. A poor fit costs time, never exactness.
class BucketMap {
 public:
  /// Makes about `buckets` buckets.
  BucketMap(std::span<const double> values, std::uint32_t buckets, std::optional<double> centre);

  /// The number of buckets for values. NaN goes to one more, numbered `size()`.
  [[nodiscard]] std::uint32_t size() const { return below_ + 1 + above_; }
  [[nodiscard]] std::uint32_t centreBucket() const { return below_; }
  [[nodiscard]] double centre() const { return centre_; }

  void assign(std::span<const double> values, std::uint32_t* buckets) const;

 private:
  double centre_ = 0;
  /// Buckets double in width at about this distance from the centre.
  double scale_ = 1;
  /// Buckets for each step of a distance's high bits.
  float rate_ = 0;
  std::int32_t below_ = 1;
  std::int32_t above_ = 1;
};

}  // namespace infogain
