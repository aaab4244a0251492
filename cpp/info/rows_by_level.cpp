#include "info/rows_by_level.hpp"

namespace infogain {

Task<> RowsByLevel::sort(Context& context, const Codes& codes,
                         std::span<const std::uint32_t> ofRow) {
  co_await codes.countStored(context, ends_);
  countsToStarts(ends_);
  renew(items_, codes.stored());
  co_await context.inBlocks(codes.stored(), [&](Block block) {
    codes.forEach(block, [ofRow, items = items_.data(), ends = ends_.data()](std::uint32_t row,
                                                                             std::uint32_t level) {
      items[ends[level]++] = ofRow.empty() ? row : ofRow[row];
    });
  });
}

}  // namespace infogain
