#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "core/shared_array.hpp"

namespace infogain::csv {

/// An array whose final size is only estimated. Unlike a vector, it leaves new room untouched and
/// gives back what it did not need without a copy.
template <class T>
class GrowingArray {
 public:
  [[nodiscard]] T* data() const { return items_.get(); }

  void resize(std::size_t count) {
    if (count > SIZE_MAX / sizeof(T)) throw std::bad_alloc();
    void* moved = std::realloc(items_.get(), std::max<std::size_t>(count, 1) * sizeof(T));
    if (!moved) throw std::bad_alloc();
    [[maybe_unused]] const T* freed = items_.release();
    items_.reset(static_cast<T*>(moved));
  }

  /// Hands over the first `count` items.
  SharedArray<T> release(std::size_t count) {
    resize(count);
    const std::shared_ptr<T> owner = std::move(items_);
    return {{owner.get(), count}, owner};
  }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };

  std::unique_ptr<T, Free> items_;
};

}  // namespace infogain::csv
