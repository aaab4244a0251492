#include "rank/pair_chance.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "info/expected_cell.hpp"

namespace infogain {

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
