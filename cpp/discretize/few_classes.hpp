#pragma once

#include <cstdint>
#include <type_traits>

namespace infogain {

/// Calls `work(count)`, with the count as a constant if it is 2 or 3. For the commonest targets a
/// loop over the classes then costs no more than its body.
template <class Work>
auto withFewClassesKnown(std::uint32_t count, Work work) {
  if (count == 2) return work(std::integral_constant<std::uint32_t, 2>());
  if (count == 3) return work(std::integral_constant<std::uint32_t, 3>());
  return work(count);
}

}  // namespace infogain
