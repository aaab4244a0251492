#include "info/level_sizes.hpp"

#include "core/count_while.hpp"

namespace infogain {

Task<> findLevelSizes(Context& context, std::span<const std::uint32_t> levelCounts,
                      LevelSizes& sizes) {
  co_await context.inBlocks(levelCounts.size(), [&](Block block) {
    for (const std::uint32_t rows : block.of(levelCounts)) {
      if (rows == 0) continue;
      auto place = sizes.begin() + countWhile(std::span(sizes), [=](EqualLevels equal) {
                     return equal.rowsEach < rows;
                   });
      if (place == sizes.end() || place->rowsEach != rows) place = sizes.insert(place, {rows, 0});
      ++place->levels;
    }
  });
}

}  // namespace infogain
