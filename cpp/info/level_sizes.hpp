#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/context.hpp"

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
Task<> findLevelSizes(Context& context, std::span<const std::uint32_t> levelCounts,
                      LevelSizes& sizes);

}  // namespace infogain
