#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace infogain {

/// A number in fixed point. Sums of these are exact, so neither the order of rows, levels or
/// threads nor adding a term and taking it away again can change even the last bit.
using Fixed = std::int64_t;

/// Converts to and from a `Fixed` with a given number of bits after the point.
class FixedPoint {
 public:
  constexpr explicit FixedPoint(int fractionBits)
      : scale_(std::bit_cast<double>(static_cast<std::uint64_t>(1023 + fractionBits) << 52U)),
        step_(1 / scale_) {}

  [[nodiscard]] Fixed truncate(double number) const { return static_cast<Fixed>(number * scale_); }
  [[nodiscard]] Fixed round(double number) const {
    return static_cast<Fixed>(std::rint(number * scale_));
  }
  [[nodiscard]] double value(Fixed fixed) const { return static_cast<double>(fixed) * step_; }

 private:
  double scale_;
  double step_;
};

/// A sum in two words, for terms of any size: exact to 2^-52 a term, for totals below 2^43.
class OrderFreeSum {
 public:
  void add(double term, std::uint32_t times = 1) {
    const Fixed high = coarse.truncate(term);
    high_ += high * times;
    low_ += fine.truncate(term - coarse.value(high)) * times;
  }

  [[nodiscard]] double value() const { return coarse.value(high_) + fine.value(low_); }

 private:
  static constexpr FixedPoint coarse{20};
  static constexpr FixedPoint fine{52};

  Fixed high_ = 0;
  Fixed low_ = 0;
};

}  // namespace infogain
