#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "core/raw_vector.hpp"

namespace infogain {

/// A place to sort by its key. The earlier place wins a tie.
struct Placed {
  double key;
  std::uint32_t place;

  bool operator<(const Placed& other) const {
    return key != other.key ? key < other.key : place < other.place;
  }
};

/// For a list that is short or seldom sorted. `std::sort` is ten times the code, for each type.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void heapSort(Items&& items, Less less = {}, Key key = {}) {
  std::ranges::make_heap(items, less, key);
  std::ranges::sort_heap(items, less, key);
}

/// Sorts each block, and then merges them.
template <class T>
Task<> sort(Context& context, RawVector<T>& items) {
  co_await context.inBlocks(items.size(), [&](Block block) {
    std::sort(items.data() + block.first, items.data() + block.last);
  });
  RawVector<T> merged;
  for (std::size_t run = Context::blockCells; run < items.size(); run *= 2) {
    merged.resize(items.size());
    std::size_t taken = 0;
    co_await context.inBlocks(items.size(), [&](Block block) {
      const std::size_t first = block.first / (2 * run) * (2 * run);
      const std::size_t middle = std::min(first + run, items.size());
      const std::size_t end = std::min(middle + run, items.size());
      std::size_t left = block.first == first ? first : taken;
      std::size_t right = middle + (block.first - left);
      for (T& item : block.of(merged)) {
        const bool fromLeft = right == end || (left < middle && !(items[right] < items[left]));
        item = items[fromLeft ? left : right];
        left += fromLeft ? 1 : 0;
        right += fromLeft ? 0 : 1;
      }
      taken = left;
    });
    items.swap(merged);
  }
}

}  // namespace infogain
