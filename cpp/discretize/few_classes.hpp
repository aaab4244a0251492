#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "core/raw_vector.hpp"

namespace infogain {

/// Calls `work(count)`, with the count as a constant if it is 2 or 3. For the commonest targets a
/// loop over the classes then costs no more than its body.
template <class Work>
auto withFewClassesKnown(std::uint32_t count, Work work) {
  if (count == 2) return work(std::integral_constant<std::uint32_t, 2>());
  if (count == 3) return work(std::integral_constant<std::uint32_t, 3>());
  return work(count);
}

/// Room for an item a class: in `scratch` or, if their number is a constant, in registers.
template <class Count, class T>
auto oneForEach(Count count, RawVector<T>& scratch) {
  if constexpr (std::is_integral_v<Count>) {
    return renew(scratch, count);
  } else {
    return std::array<T, Count::value>();
  }
}

}  // namespace infogain
