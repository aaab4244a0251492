#include "discretize/levels.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/limits.hpp"
#include "discretize/cuts.hpp"
#include "discretize/distinct_values.hpp"

namespace infogain {
namespace {

/// Sizes the codes like the column, and makes them sparse if it is.
void shapeLike(const Column& column, std::size_t levels, std::uint32_t levelOfZero, Codes& codes) {
  codes.rows = column.rows;
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  codes.resize(sparse ? sparse->rows.size() : column.rows, static_cast<std::uint32_t>(levels));
  codes.sparse.reset();
  if (sparse) codes.sparse = {sparse->rows, levelOfZero};
}

void narrow(std::span<const std::uint32_t> wide, Codes& codes) {
  std::visit(
      [wide, last = codes.levels - 1](auto& values) {
        std::ranges::transform(wide, values.begin(),
                               [=](std::uint32_t code) { return std::min(code, last); });
      },
      codes.values);
}

}  // namespace

std::vector<double> codeLevels(const Column& column, bool hasMissing, Codes& codes) {
  const std::size_t missingLevels = hasMissing ? 1 : 0;
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    shapeLike(column, labels->labels->size() + missingLevels, 0, codes);
    narrow(labels->codes, codes);
    return {};
  }
  const bool isSparse = std::holds_alternative<SparseNumbers>(column.cells);
  auto distinct = distinctValues(storedNumbers(column), limits::levels.most, isSparse);
  if (!distinct) limits::levels.refuse();
  shapeLike(column, distinct->values.size() + missingLevels, binOf(0, distinct->values), codes);
  narrow(distinct->codes, codes);
  return std::move(distinct->values);
}

void codeBins(const Column& column, std::span<const double> cuts, bool hasMissing, Codes& codes) {
  shapeLike(column, cuts.size() + (hasMissing ? 2 : 1), binOf(0, cuts), codes);
  applyCuts(storedNumbers(column), cuts, codes);
}

BinRanges rangesOfBins(const Column& column, const Codes& bins, std::size_t binCount) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  BinRanges ranges{std::vector(binCount, infinity), std::vector(binCount, -infinity)};
  const auto include = [&](std::size_t bin, double value) {
    if (bin == binCount) return;
    if (value < ranges.least[bin]) ranges.least[bin] = value;
    if (value > ranges.greatest[bin]) ranges.greatest[bin] = value;
  };
  const auto values = storedNumbers(column);
  std::visit(
      [&](const auto& codes) {
        for (std::size_t i = 0; i < values.size(); ++i) include(codes[i], values[i]);
      },
      bins.values);
  if (bins.sparse && values.size() < column.rows) include(bins.sparse->rest, 0);
  return ranges;
}

}  // namespace infogain
