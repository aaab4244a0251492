#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "core/context.hpp"

namespace infogain {

namespace detail {

template <class T>
struct NoClearing : std::allocator<T> {
  template <class Item>
  void construct(Item* item) {
    ::new (static_cast<void*>(item)) Item;
  }
};

}  // namespace detail

/// A vector that does not clear new items, for scratch memory and anything as long as a column.
template <class T>
using RawVector = std::vector<T, detail::NoClearing<T>>;

/// Gives it `count` items of no particular value, in the memory that it has if that is enough.
template <class T>
std::span<T> renew(RawVector<T>& items, std::size_t count) {
  if (count > items.capacity()) items = RawVector<T>();
  items.resize(count);
  return items;
}

/// Makes `count` items that are each of many bytes, which for a million takes a while.
template <class Items>
Task<> grow(Context& context, Items& items, std::size_t count) {
  items.reserve(count);
  co_await context.inBlocks({count, 8}, [&items](Block block) { items.resize(block.last); });
}

/// Destroys items that each hold memory of their own, which for a million takes a while.
template <class Items>
Task<> release(Context& context, Items& items) {
  co_await context.inBlocks({items.size(), 16},
                            [&items](Block block) { items.resize(items.size() - block.size()); });
}

/// Replaces each count with the sum of those before it.
template <class T>
void countsToStarts(RawVector<T>& counts) {
  std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), T{0});
}

template <class T>
Task<> moveToLarger(Context& context, RawVector<T>& items, std::size_t capacity) {
  RawVector<T> larger;
  larger.reserve(capacity);
  larger.resize(items.size());
  co_await context.inBlocks(items.size(), [&](Block block) {
    std::ranges::copy(block.of(items), block.of(larger).begin());
  });
  items = std::move(larger);
}

/// Await it between blocks of new items, if there may come to be `factor` times as many. A large
/// vector then grows here, with pauses. Doubling would also leave as much behind as it holds.
template <class T>
Task<> keepRoom(Context& context, RawVector<T>& items, double factor) {
  constexpr std::size_t largeBytes = 4U << 20U;
  constexpr double mostBytes = 2e9;
  const auto size = static_cast<double>(items.size());
  const auto capacity = static_cast<double>(items.capacity());
  if (items.size() < largeBytes / sizeof(T) || size * std::min(factor, 1.1) <= capacity) return {};
  const double wanted = std::min(size * std::clamp(1.1 * factor, 1.2, 16.0), mostBytes / sizeof(T));
  return wanted > capacity ? moveToLarger(context, items, static_cast<std::size_t>(wanted))
                           : Task<>();
}

}  // namespace infogain
