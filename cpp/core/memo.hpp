#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace infogain {

/// A direct-mapped cache: each place remembers the last value put there. Key 0 has the value 0.
template <class Value>
class Memo {
 public:
  explicit Memo(std::size_t places) : entries_(std::bit_ceil(places)), mask_(entries_.size() - 1) {}

  template <class Compute>
  Value get(std::size_t place, std::uint64_t key, Compute compute) {
    Entry& entry = entries_[place & mask_];
    if (entry.key != key) [[unlikely]]
      entry = {key, compute()};
    return entry.value;
  }

 private:
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  std::vector<Entry> entries_;
  std::size_t mask_;
};

}  // namespace infogain
