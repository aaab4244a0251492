#include "rank/pair_chance.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "info/expected_cell.hpp"

namespace infogain {

void findLevelSizes(std::span<const std::uint32_t> levelCounts, std::uint32_t rows,
                    LevelSizes& sizes) {
  // A column of very many levels has mostly levels of one row, and those need no sorting.
  std::uint32_t singles = 0;
  for (const std::uint32_t count : levelCounts) {
    if (count == rows) return;
    if (count > 1) sizes.push_back({count, 1});
    if (count == 1) ++singles;
  }
  if (singles > 0) sizes.push_back({1, singles});
  std::ranges::sort(sizes, {}, &EqualLevels::rowsEach);
  std::size_t kept = 0;
  for (const EqualLevels next : sizes) {
    if (kept > 0 && sizes[kept - 1].rowsEach == next.rowsEach) {
      sizes[kept - 1].levels += next.levels;
    } else {
      sizes[kept++] = next;
    }
  }
  sizes.resize(kept);
}

PairChance::PairChance(std::uint32_t rows)
    : rows_(rows),
      levelTerms_(std::min(rows + 1, 1U << 15U)),
      cellTerms_(std::min(rows, 1U << 12U) * 32) {}

double PairChance::levelTerm(std::uint32_t size, const LevelSizes& w) {
  double sum = 0;
  for (const auto& [otherSize, levels] : w) {
    const std::uint32_t least = std::min(size, otherSize);
    const std::uint32_t most = std::max(size, otherSize);
    sum += levels * cellTerms_.get(scramble(least) + most, (std::uint64_t{least} << 32U) | most,
                                   [&] { return expectedCellTerm(rows_, least, most); });
  }
  return sum;
}

}  // namespace infogain
