#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/context.hpp"

namespace infogain {

/// The best few of the items that it is offered.
template <class T, class IsBetter>
class BestFew {
 public:
  BestFew(std::size_t most, IsBetter isBetter) : most_(most), isBetter_(isBetter) {}

  /// The item that another must beat, or null while there is room.
  [[nodiscard]] const T* toBeat() const {
    return heap_.size() < most_ || heap_.empty() ? nullptr : heap_.data();
  }

  void offer(const T& item) {
    if (toBeat() && !isBetter_(item, *toBeat())) return;
    heap_.push_back(item);
    std::ranges::push_heap(heap_, isBetter_);
    if (heap_.size() <= most_) return;
    std::ranges::pop_heap(heap_, isBetter_);
    heap_.pop_back();
  }

  /// Best first. Call it once.
  Task<std::vector<T>> inOrder(Context& context) {
    co_await context.inBlocks({heap_.size(), 16}, [&](Block block) {
      for (const std::size_t done : block)
        std::ranges::pop_heap(std::span(heap_).first(heap_.size() - done), isBetter_);
    });
    co_return std::move(heap_);
  }

 private:
  std::size_t most_;
  IsBetter isBetter_;
  /// The worst is on top.
  std::vector<T> heap_;
};

}  // namespace infogain
