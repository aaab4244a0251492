#include "info/classes.hpp"

#include <algorithm>
#include <utility>

#include "info/order_free_sum.hpp"
#include "info/x_log_x.hpp"

namespace infogain {

double entropyOf(std::span<const std::uint32_t> counts) {
  std::uint32_t rows = 0;
  OrderFreeSum sum;
  for (const std::uint32_t count : counts) {
    rows += count;
    if (count > 1) sum.add(xLogX(count));
  }
  return rows == 0 ? 0 : (xLogX(rows) - sum.value()) / rows;
}

Classes::Classes(std::vector<std::uint32_t> rowCodes, std::uint32_t classCount)
    : codes(std::move(rowCodes)), counts(classCount) {
  for (const std::uint32_t code : codes) ++counts[code];
  occupied = classCount - static_cast<std::uint32_t>(std::ranges::count(counts, 0U));
  entropy = entropyOf(counts);
  chance = std::make_unique<const ChanceGain>(counts);
}

}  // namespace infogain
