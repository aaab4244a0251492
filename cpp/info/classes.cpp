#include "info/classes.hpp"

#include <algorithm>
#include <utility>

#include "info/codes.hpp"
#include "info/fixed_point.hpp"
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

Task<Classes> Classes::of(Context& context, RawVector<std::uint32_t> codes,
                          std::uint32_t classCount) {
  Codes levels{.values = std::move(codes), .levels = classCount};
  Classes classes{.counts = co_await levels.levelCounts(context)};
  classes.codes = std::get<RawVector<std::uint32_t>>(std::move(levels.values));
  classes.entropy = entropyOf(classes.counts);
  LevelSizes sizes;
  findLevelSizes(classes.counts, sizes);
  for (const EqualLevels& equal : sizes) classes.occupied += equal.levels;
  classes.chance = std::make_shared<const ChanceGain>(std::move(sizes));
  co_return classes;
}

Classes Classes::one(std::uint32_t rows) {
  return {.codes = RawVector<std::uint32_t>(rows, 0),
          .counts = {rows},
          .occupied = 1,
          .chance = std::make_shared<const ChanceGain>(LevelSizes{{rows, 1}})};
}

}  // namespace infogain
