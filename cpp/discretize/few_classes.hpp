#pragma once

#include <cstdint>
#include <type_traits>

namespace infogain {

/// Calls `work(count)`, with the count as a constant if it is 2. For the commonest targets a
/// loop over the classes then costs no more than its body.
template <class Work>
auto withFewClassesKnown(std::uint32_t count, Work work) {
  return count == 2 ? work(std::integral_constant<std::uint32_t, 2>()) : work(count);
}

}  // namespace infogain
