#include "core/loop.hpp"

#include <algorithm>
#include <mutex>

namespace infogain {

bool Loop::runNext(Claim& claim) noexcept {
  if (claim.isEmpty()) {
    if (exhausted()) return false;
    claim.item = std::min(next_.fetch_add(stride_, std::memory_order_relaxed), count_);
    claim.end = std::min(claim.item + stride_, count_);
  }
  if (claim.isEmpty() || abandoned_) return false;
  const std::size_t first = claim.item;
  try {
    while (!claim.isEmpty() && body_(claim.item, claim.thread)) ++claim.item;
  } catch (...) {
    fail(claim.item);
    claim.item = claim.end;
  }
  done_.fetch_add(claim.item - first, std::memory_order_relaxed);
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
