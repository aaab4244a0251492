#include "rank/identifier.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace infogain {
namespace {

constexpr std::uint64_t fewestRows = 20;

bool areRowNumbers(std::span<const double> values) {
  const auto first = std::ranges::find_if(values, [](double x) { return !std::isnan(x); });
  if (first == values.end() || *first != std::floor(*first)) return false;

  // Numbers that fill 90% of their range are all this near to any one of them. So the first
  // value that is far off, fractional or repeated settles it, and that is usually very early.
  const double reach = std::ceil(static_cast<double>(values.size()) / 0.9);
  std::vector<bool> seen(static_cast<std::size_t>(2 * reach) + 1);
  std::uint64_t count = 0;
  double least = 0;
  double greatest = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    const double offset = value - *first;
    if (value != std::floor(value) || !(std::abs(offset) <= reach)) return false;
    auto mark = seen[static_cast<std::size_t>(offset + reach)];
    if (mark) return false;
    mark = true;
    ++count;
    least = std::min(least, offset);
    greatest = std::max(greatest, offset);
  }
  return count >= fewestRows && 10 * count >= 9 * static_cast<std::uint64_t>(greatest - least + 1);
}

}  // namespace

bool isIdentifier(const Column& column) {
  if (column.declared || column.kind == Kind::Date) return false;
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const std::uint64_t present = column.rows - countMissing(column);
    return present >= fewestRows && 100 * std::uint64_t{labels->labels->size()} >= 95 * present;
  }
  const bool repeatsZero = storedNumbers(column).size() + 1 < column.rows;
  return !repeatsZero && areRowNumbers(denseNumbers(column));
}

}  // namespace infogain
