#include "info/classes.hpp"

#include <algorithm>
#include <utility>

#include "info/codes.hpp"
#include "info/order_free_sum.hpp"
#include "info/x_log_x.hpp"

namespace infogain {

Task<double> entropyOf(Context& context, std::span<const std::uint32_t> counts) {
  std::uint32_t rows = 0;
  OrderFreeSum sum;
  co_await context.inBlocks(counts.size(), [&](Block block) {
    for (const std::uint32_t count : block.of(counts)) {
      rows += count;
      if (count > 1) sum.add(xLogX(count));
    }
  });
  co_return rows == 0 ? 0 : (xLogX(rows) - sum.value()) / rows;
}

Task<Classes> Classes::of(Context& context, RawVector<std::uint32_t> codes,
                          std::uint32_t classCount) {
  Codes levels{.values = std::move(codes), .levels = classCount};
  Classes classes{.counts = co_await levels.levelCounts(context)};
  classes.codes = std::get<RawVector<std::uint32_t>>(std::move(levels.values));
  classes.entropy = co_await entropyOf(context, classes.counts);
  LevelSizes sizes;
  co_await findLevelSizes(context, classes.counts, sizes);
  for (const EqualLevels& equal : sizes) classes.occupied += equal.levels;
  classes.chance = std::make_unique<const ChanceGain>(std::move(sizes));
  co_return classes;
}

Task<Classes> Classes::one(Context& context, std::uint32_t rows) {
  Classes classes{.counts = {rows},
                  .occupied = 1,
                  .chance = std::make_unique<const ChanceGain>(LevelSizes{{rows, 1}})};
  co_await fill(context, classes.codes, rows, 0);
  co_return classes;
}

}  // namespace infogain
