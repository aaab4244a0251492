#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace infogain {

/// A read-only array that keeps its memory alive, so that copying a column copies no cells.
template <class T>
class SharedArray : public std::span<const T> {
 public:
  SharedArray() = default;

  SharedArray(std::span<const T> items, std::shared_ptr<const void> owner)
      : std::span<const T>(items), owner_(std::move(owner)) {}

  template <class Allocator>
  SharedArray(std::vector<T, Allocator> items)  // NOLINT(google-explicit-constructor)
      : SharedArray(std::make_shared<const std::vector<T, Allocator>>(std::move(items))) {}

  SharedArray(const SharedArray&) = default;
  SharedArray(SharedArray&&) = default;
  SharedArray& operator=(SharedArray&&) = default;
  /// Between two slices of one array it skips the reference count, which threads contend for.
  SharedArray& operator=(const SharedArray& other) {  // NOLINT(*-self-assignment)
    std::span<const T>::operator=(other);
    if (owner_ != other.owner_) owner_ = other.owner_;
    return *this;
  }

  [[nodiscard]] const std::shared_ptr<const void>& owner() const { return owner_; }

  [[nodiscard]] SharedArray slice(std::size_t first, std::size_t count) const {
    return {this->subspan(first, count), owner_};
  }

 private:
  template <class Allocator>
  explicit SharedArray(const std::shared_ptr<const std::vector<T, Allocator>>& items)
      : SharedArray(*items, items) {}

  std::shared_ptr<const void> owner_;
};

}  // namespace infogain
