#pragma once

#include <memory>
#include <span>

namespace infogain {

/// Working memory that is written before it is read, so it is neither cleared nor copied.
template <class T>
class Scratch {
 public:
  /// Room for `count` items. What it held is lost.
  std::span<T> take(std::size_t count) {
    if (count > capacity_) {
      items_.reset();
      capacity_ = 0;
      items_ = std::make_unique_for_overwrite<T[]>(count);
      capacity_ = count;
    }
    return {items_.get(), count};
  }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t capacity_ = 0;
};

}  // namespace infogain
