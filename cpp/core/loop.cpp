#include "core/loop.hpp"

#include <algorithm>
#include <mutex>

namespace infogain {

bool Loop::runNext(unsigned thread) noexcept {
  if (exhausted()) return false;
  const std::size_t first = next_.fetch_add(stride_, std::memory_order_relaxed);
  if (first >= count_) return false;
  const std::size_t last = std::min(first + stride_, count_);
  std::size_t item = first;
  try {
    for (; item < last; ++item) body_(item, thread);
  } catch (...) {
    fail(item);
  }
  done_.fetch_add(last - first, std::memory_order_relaxed);
  return true;
}

void Loop::fail(std::size_t item) noexcept {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  stop();
  if (error_ && failedItem_ < item) return;
  error_ = std::current_exception();
  failedItem_ = item;
}

void Loop::rethrow() const {
  if (error_) std::rethrow_exception(error_);
}

}  // namespace infogain
