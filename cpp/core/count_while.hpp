#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace infogain {

/// How many items pass a test that all later ones fail once one does. It is a binary search
/// without branches, which unpredictable questions would defeat.
template <class T, class Test>
std::uint32_t countWhile(std::span<T> items, Test passes) {
  if (items.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = items.size(); count > 1; count -= count / 2) {
    first += (count / 2) & (0 - static_cast<std::size_t>(passes(items[first + (count / 2) - 1])));
  }
  return static_cast<std::uint32_t>(first) + (passes(items[first]) ? 1 : 0);
}

}  // namespace infogain
