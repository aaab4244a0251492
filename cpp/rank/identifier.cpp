#include "rank/identifier.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "discretize/levels.hpp"

namespace infogain {
namespace {

constexpr std::uint64_t fewestRows = 20;

bool areYears(double least, double greatest) { return least >= 1500 && greatest <= 2200; }

/// Numbers that fill 90% of their range are all near to any one of them. So the first value that is
/// far off, fractional or repeated settles it, and that is usually very early.
class RowNumbers {
 public:
  explicit RowNumbers(std::size_t rows) : reach_(std::ceil(static_cast<double>(rows) / 0.9)) {}

  /// False if the value rules them out.
  bool add(double value) {
    if (std::isnan(value)) return true;
    if (value != std::floor(value)) return false;
    if (count_++ == 0) {
      first_ = value;
      seen_.resize(static_cast<std::size_t>(2 * reach_) + 1);
    }
    const double offset = value - first_;
    if (!(std::abs(offset) <= reach_)) return false;
    auto mark = seen_[static_cast<std::size_t>(offset + reach_)];
    if (mark) return false;
    mark = true;
    least_ = std::min(least_, offset);
    greatest_ = std::max(greatest_, offset);
    return true;
  }

  [[nodiscard]] bool fillTheirRange() const {
    return count_ >= fewestRows && !areYears(first_ + least_, first_ + greatest_) &&
           10 * count_ >= 9 * static_cast<std::uint64_t>(greatest_ - least_ + 1);
  }

 private:
  double reach_;
  double first_ = 0;
  std::vector<bool> seen_;
  std::uint64_t count_ = 0;
  double least_ = 0;
  double greatest_ = 0;
};

}  // namespace

bool isIdentifier(const Column& column) {
  if (column.declared || column.kind == Kind::Date) return false;
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const std::uint64_t present = column.rows - countMissing(column);
    return present >= fewestRows && 100 * std::uint64_t{labels->labels->size()} >= 95 * present;
  }
  const auto values = storedNumbers(column);
  if (values.size() + 1 < column.rows) return false;
  RowNumbers numbers(column.rows);
  if (values.size() < column.rows) numbers.add(0);
  return std::ranges::all_of(values, [&](double x) { return numbers.add(x); }) &&
         numbers.fillTheirRange();
}

Task<bool> isSerialNumber(Context& context, const Column& column) {
  if (column.declared || column.kind != Kind::Numeric) co_return false;
  Codes codes;
  const auto [missing, values] = co_await codeLevels(context, column, codes);
  co_return values.size() >= fewestRows&& values.size() + missing ==
          column.rows&& areWhole(values) &&
      !areYears(values.front(), values.back());
}

Task<std::vector<std::uint32_t>> findIdentifiers(Context& context, const Columns& columns) {
  std::vector<std::uint32_t> identifiers(columns.size());
  co_await context.parallelFor({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                               [&](std::size_t i, unsigned) {
                                 identifiers[i] = isIdentifier(columns[i]) ? i : missingCode;
                               });
  std::erase(identifiers, missingCode);
  co_return identifiers;
}

}  // namespace infogain
