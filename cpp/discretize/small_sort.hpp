#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/simd.hpp"
#include "table/column.hpp"

namespace infogain {

/// Sorts a few numbers by counting, for each, how many are less. That is quadratic, but it has
/// no branch to mispredict, and mispredictions are most of what a small sort costs.
class SmallSort {
 public:
  static constexpr std::uint32_t capacity = 128;

  void add(double value) { values_[size_++] = value; }
  double operator[](std::uint32_t added) const { return values_[added]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// Calls `put(place in sorted order, place among those added)` for each value.
  template <class Put>
  void sort(Put put) {
    using simd::Doubles;
    // Padding that is less than nothing.
    for (std::uint32_t i = size_; i < size_ + 4; ++i) values_[i] = missingNumber;
    std::array<std::uint8_t, capacity> equals{};
    for (std::uint32_t i = 0; i < size_; i += 4) {
      const auto first = simd::load<Doubles>(&values_[i]);
      const auto second = simd::load<Doubles>(&values_[i + 2]);
      simd::Longs firstBelow{};
      simd::Longs secondBelow{};
#pragma unroll 4
      for (std::uint32_t j = 0; j < size_; ++j) {
        firstBelow -= values_[j] < first;
        secondBelow -= values_[j] < second;
      }
      const simd::Ints below = simd::lowHalves(firstBelow, secondBelow);
#pragma unroll
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        if (i + lane < size_) put(below[lane] + equals[below[lane]]++, i + lane);
      }
    }
  }

 private:
  std::array<double, capacity + 4> values_;
  std::uint32_t size_ = 0;
};

}  // namespace infogain
