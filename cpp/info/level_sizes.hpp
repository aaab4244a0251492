#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace infogain {

/// Levels that have the same number of rows.
struct EqualLevels {
  std::uint32_t rowsEach;
  std::uint32_t levels;
};

/// By rising size, without the empty levels. There are at most sqrt(2 rows) sizes, however many
/// levels there are.
using LevelSizes = std::vector<EqualLevels>;

/// Fills `sizes`, which is empty.
void findLevelSizes(std::span<const std::uint32_t> levelCounts, LevelSizes& sizes);

}  // namespace infogain
