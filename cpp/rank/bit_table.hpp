#pragma once

#include <span>
#include <vector>

#include "rank/bit_layout.hpp"

namespace infogain {

/// The bitsets of those columns of a table that they suit.
class BitTable {
 public:
  /// Call it once. The classes must outlive the table.
  Task<> pack(Context& context, std::span<const Codes* const> columns, const Classes& classes);

  [[nodiscard]] const BitLayout& layout() const { return layout_; }
  const BitColumn& operator[](std::size_t index) const { return columns_[index]; }

 private:
  BitLayout layout_;
  std::vector<BitColumn> columns_;
  RawVector<bits::Chunk> bitsets_;
  RawVector<std::uint32_t> margins_;
};

}  // namespace infogain
