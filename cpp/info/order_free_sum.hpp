#pragma once

#include <cstdint>

namespace infogain {

/// A sum in fixed point, so that the order of rows or levels cannot change even its last bit.
/// It is exact to 2^-52 a term, for totals below 2^43.
class OrderFreeSum {
 public:
  void add(double term, std::uint32_t times = 1) {
    const double scaled = term * 0x1p20;
    const auto high = static_cast<std::int64_t>(scaled);
    high_ += high * times;
    low_ += static_cast<std::int64_t>((scaled - static_cast<double>(high)) * 0x1p32) * times;
  }

  [[nodiscard]] double value() const {
    return (static_cast<double>(high_) + (static_cast<double>(low_) * 0x1p-32)) * 0x1p-20;
  }

 private:
  std::int64_t high_ = 0;
  std::int64_t low_ = 0;
};

}  // namespace infogain
