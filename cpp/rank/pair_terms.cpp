#include "rank/pair_terms.hpp"

#include <algorithm>
#include <cmath>

namespace infogain {

namespace {
constexpr std::uint32_t largestTable = 1U << 16U;
}

CellTerms::CellTerms(std::uint32_t rows)
    : rows_(rows),
      // No sum is more than a few times rows ln rows.
      point_(59 - std::ilogb(xLogX(rows) + 1)),
      unitPerRow_(point_.value(1) / rows),
      whole_(toFixed(xLogX(rows))),
      table_(std::min(rows + 1, largestTable)) {
  for (std::uint32_t count = 0; count < table_.size(); ++count)
    table_[count] = toFixed(xLogX(count));
}

Fixed CellTerms::sumOfLarge(std::span<const std::uint32_t> counts) const {
  Fixed total = 0;
  for (const std::uint32_t count : counts) total += (*this)(count);
  return total;
}

PairTerms::PairTerms(const CellTerms& cellTerms, Levels levels, const ChanceGain& chance,
                     std::uint32_t rows)
    : cells(cellTerms),
      levels_(levels),
      chance_(chance),
      withChance_(levels == Levels::WithChance ? std::min(rows + 1, largestTable) : 1) {}

Fixed PairTerms::sumWithChance(std::span<const std::uint32_t> counts) {
  Fixed total = 0;
  for (const std::uint32_t count : counts) total += level(count);
  return total;
}

Fixed PairTerms::levelWithChance(std::uint32_t count) const {
  return cells(count) + cells.toFixed(chance_.term(count));
}

}  // namespace infogain
