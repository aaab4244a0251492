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
  if (!sparse) return codes.sparse.reset();
  if (!codes.sparse) codes.sparse = Codes::Sparse{};
  codes.sparse->rows.share(sparse->rows);
  codes.sparse->rest = levelOfZero;
}

Task<> narrow(Context& context, std::span<const std::uint32_t> wide, Codes& codes) {
  return context.inBlocks(wide.size(), [wide, &codes](Block block) {
    std::visit(
        [some = block.of(wide), block, last = codes.levels - 1](auto& values) {
          std::ranges::transform(some, block.of(values).begin(),
                                 [=](std::uint32_t code) { return std::min(code, last); });
        },
        codes.values);
  });
}

}  // namespace

Task<Levels> codeLevels(Context& context, const Column& column, Codes& codes) {
  const std::uint32_t missing = co_await countMissing(context, column);
  const std::size_t missingLevels = missing > 0 ? 1 : 0;
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    shapeLike(column, labels->labels->size() + missingLevels, 0, codes);
    co_await narrow(context, labels->codes, codes);
    co_return Levels{.missing = missing};
  }
  const bool isSparse = std::holds_alternative<SparseNumbers>(column.cells);
  auto distinct =
      co_await distinctValues(context, storedNumbers(column), limits::levels.most, isSparse);
  if (!distinct) limits::levels.refuse();
  shapeLike(column, distinct->values.size() + missingLevels, binOf(0, distinct->values), codes);
  co_await narrow(context, distinct->codes, codes);
  co_return Levels{missing, std::move(distinct->values)};
}

Task<> codeBins(Context& context, const Column& column, std::span<const double> cuts,
                bool hasMissing, Codes& codes) {
  shapeLike(column, cuts.size() + (hasMissing ? 2 : 1), binOf(0, cuts), codes);
  const auto values = storedNumbers(column);
  return context.inParts(values.size(), context.partsFor(values.size()),
                         [=, &codes](Block block) { applyCuts(values, block, cuts, codes); });
}

Task<BinRanges> rangesOfBins(Context& context, const Column& column, const Codes& bins,
                             std::size_t binCount) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  BinRanges ranges{std::vector(binCount, infinity), std::vector(binCount, -infinity)};
  const auto include = [&](std::size_t bin, double value) {
    if (bin == binCount) return;
    if (value < ranges.least[bin]) ranges.least[bin] = value;
    if (value > ranges.greatest[bin]) ranges.greatest[bin] = value;
  };
  const auto values = storedNumbers(column);
  co_await context.inBlocks(values.size(), [&](Block block) {
    std::visit(
        [&](const auto& codes) {
          for (const std::size_t i : block) include(codes[i], values[i]);
        },
        bins.values);
  });
  if (bins.sparse && values.size() < column.rows) include(bins.sparse->rest, 0);
  co_return ranges;
}

}  // namespace infogain
