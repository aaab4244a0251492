#include "info/level_sizes.hpp"

#include "core/count_while.hpp"

namespace infogain {

void findLevelSizes(std::span<const std::uint32_t> levelCounts, LevelSizes& sizes) {
  for (const std::uint32_t rows : levelCounts) {
    if (rows == 0) continue;
    auto place = sizes.begin() + countWhile(std::span(sizes), [=](EqualLevels equal) {
                   return equal.rowsEach < rows;
                 });
    if (place == sizes.end() || place->rowsEach != rows) place = sizes.insert(place, {rows, 0});
    ++place->levels;
  }
}

}  // namespace infogain
