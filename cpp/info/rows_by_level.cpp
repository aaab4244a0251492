#include "info/rows_by_level.hpp"

namespace infogain {

Task<> RowsByLevel::sort(Context& context, const Codes& codes,
                         std::span<const std::uint32_t> ofRow) {
  co_await codes.countStored(context, ends_);
  std::uint32_t start = 0;
  co_await context.inBlocks(ends_.size(), [&](Block block) {
    for (std::uint32_t& rows : block.of(ends_)) start += std::exchange(rows, start);
  });
  renew(items_, codes.stored());
  co_await context.inBlocks(codes.stored(), [&](Block block) {
    codes.forEach(block, [ofRow, items = items_.data(), ends = ends_.data()](std::uint32_t row,
                                                                             std::uint32_t level) {
      items[ends[level]++] = ofRow.empty() ? row : ofRow[row];
    });
  });
}

}  // namespace infogain
