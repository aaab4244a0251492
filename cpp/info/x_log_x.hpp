#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace infogain {

namespace detail {
inline constexpr std::uint32_t xLogXTableSize = 1U << 16U;
extern const std::array<double, xLogXTableSize> xLogXTable;
}  // namespace detail

/// n ln n. Every entropy here is a sum of these: n H = xLogX(n) - the sum of xLogX(count).
inline double xLogX(std::uint32_t n) {
  if (n < detail::xLogXTableSize) [[likely]]
    return detail::xLogXTable[n];
  return n * std::log(n);
}

}  // namespace infogain
