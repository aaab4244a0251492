#include "core/loop.hpp"

#include <algorithm>
#include <mutex>

namespace infogain {

bool Loop::runNext(Hand& hand) noexcept {
  if (hand.isEmpty()) {
    if (exhausted()) return false;
    hand.item = std::min(next_.fetch_add(stride_, std::memory_order_relaxed), count_);
    hand.end = std::min(hand.item + stride_, count_);
  }
  if (hand.isEmpty() || abandoned_) return false;
  const std::size_t first = hand.item;
  try {
    while (!hand.isEmpty() && body_(hand.item, hand.thread)) ++hand.item;
  } catch (...) {
    fail(hand.item);
    hand.item = hand.end;
  }
  done_.fetch_add(hand.item - first, std::memory_order_relaxed);
  return true;
}

void Loop::fail(std::size_t item) noexcept {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  next_ = count_;
  if (error_ && failedItem_ < item) return;
  error_ = std::current_exception();
  failedItem_ = item;
}

void Loop::rethrow() const {
  if (error_) std::rethrow_exception(error_);
}

}  // namespace infogain
