#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

namespace infogain {

/// One thread's arena for many small arrays, for which threads would otherwise contend for the
/// allocator's lock. A page is freed when the last array in it is.
template <class T>
class Pages {
 public:
  std::shared_ptr<T> take(std::size_t count) {
    if (used_ + count > size_) {
      constexpr std::size_t largestPage = (16U << 10U) / sizeof(T);
      const std::size_t size = std::max(count, std::clamp<std::size_t>(2 * size_, 8, largestPage));
      page_ = std::make_shared_for_overwrite<T[]>(size);
      size_ = size;
      used_ = 0;
    }
    return {page_, page_.get() + std::exchange(used_, used_ + count)};
  }

 private:
  std::shared_ptr<T[]> page_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
};

}  // namespace infogain
