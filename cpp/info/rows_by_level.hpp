#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "core/raw_vector.hpp"
#include "info/codes.hpp"

namespace infogain {

/// Something about each row that some codes store, in the order of the rows' levels. It serves
/// tables that would be mostly empty. Reuse one to reuse its memory.
class RowsByLevel {
 public:
  /// A counting sort of `ofRow[row]` or, if that is empty, of the rows' numbers.
  Task<> sort(Context& context, const Codes& codes, std::span<const std::uint32_t> ofRow);

  /// Calls `add(item)` for each item of a level and then `endLevel(level)`, for every level.
  template <class Add, class EndLevel>
  Task<> walk(Context& context, Add add, EndLevel endLevel) const {
    std::uint32_t walked = 0;
    co_await context.inBlocks(items_.size() + ends_.size(), [&](Block steps) {
      std::uint32_t level = walked;
      for (const std::size_t step : steps) {
        if (step - level < ends_[level]) {
          add(items_[step - level]);
        } else {
          endLevel(level++);
        }
      }
      walked = level;
    });
  }

 private:
  RawVector<std::uint32_t> items_;
  RawVector<std::uint32_t> ends_;
};

}  // namespace infogain
