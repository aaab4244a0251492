#pragma once

#include <cstddef>
#include <span>

namespace infogain {

/// Some positions in a row, from `first` to before `last`. A `for` loop goes through them.
struct Block {
  struct Position {
    std::size_t value;
    std::size_t operator*() const { return value; }
    void operator++() { ++value; }
    bool operator==(const Position&) const = default;
  };

  std::size_t first;
  std::size_t last;

  [[nodiscard]] Position begin() const { return {first}; }
  [[nodiscard]] Position end() const { return {last}; }
  [[nodiscard]] std::size_t size() const { return last - first; }

  /// The items at these positions.
  template <class Items>
  [[nodiscard]] auto of(Items& items) const {
    return std::span(items.data() + first, size());
  }
};

}  // namespace infogain
