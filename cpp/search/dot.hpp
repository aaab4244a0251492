#pragma once

#include <cstddef>

#include "core/simd.hpp"

namespace infogain {

/// The sum of products, added in one order on every build.
inline double dot(const double* a, const double* b, std::size_t count) {
  const auto product = [=](std::size_t at) {
    return simd::load<simd::Doubles>(a + at) * simd::load<simd::Doubles>(b + at);
  };
  simd::Doubles even{};
  simd::Doubles odd{};
  std::size_t at = 0;
  for (; at + 4 <= count; at += 4) {
    even += product(at);
    odd += product(at + 2);
  }
  even += odd;
  double sum = even[0] + even[1];
  for (; at < count; ++at) sum += a[at] * b[at];
  return sum;
}

}  // namespace infogain
