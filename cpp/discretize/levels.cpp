#include "discretize/levels.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/limits.hpp"
#include "discretize/cuts.hpp"

namespace infogain {
namespace {

/// Gives the codes the column's rows, and makes them sparse if it is.
void shapeLike(const Column& column, std::uint32_t levelOfZero, Codes& codes) {
  codes.rows = column.rows;
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  if (!sparse) return codes.sparse.reset();
  if (!codes.sparse) codes.sparse = Codes::Sparse{};
  codes.sparse->rows = sparse->rows;
  codes.sparse->rest = levelOfZero;
}

}  // namespace

Task<Levels> codeLevels(Context& context, const Column& column, Codes& codes) {
  auto levels = co_await codeFewLevels(context, column, limits::levels.most, codes);
  if (!levels) limits::levels.refuse();
  co_return *std::move(levels);
}

Task<std::optional<Levels>> codeFewLevels(Context& context, const Column& column, std::size_t most,
                                          Codes& codes) {
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const std::uint32_t missing = countMissing(column);
    codes.assign(labels->codes, labels->labels->size() + (missing > 0 ? 1 : 0));
    shapeLike(column, 0, codes);
    co_return Levels{.missing = missing};
  }
  const bool isSparse = std::holds_alternative<SparseNumbers>(column.cells);
  auto levels = co_await codeDistinct(context, storedNumbers(column), most, isSparse, codes);
  if (levels) shapeLike(column, binOf(0, levels->values), codes);
  co_return levels;
}

Task<> codeBins(Context& context, const Column& column, std::span<const double> cuts,
                bool hasMissing, Codes& codes) {
  const auto values = storedNumbers(column);
  codes.resize(values.size(), cuts.size() + (hasMissing ? 2 : 1));
  shapeLike(column, binOf(0, cuts), codes);
  co_await context.inParts(values.size(), context.partsFor(values.size()),
                           [&](Block block, unsigned) { applyCuts(values, block, cuts, codes); });
}

Intervals intervalsOf(const Column& column, std::vector<double> cuts, const Codes& bins) {
  const std::size_t binCount = cuts.size() + 1;
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Intervals ranges{std::move(cuts), std::vector(binCount, infinity),
                   std::vector(binCount, -infinity)};
  const auto include = [&](std::size_t bin, double value) {
    if (bin == binCount) return;
    if (value < ranges.least[bin]) ranges.least[bin] = value;
    if (value > ranges.greatest[bin]) ranges.greatest[bin] = value;
  };
  const auto values = storedNumbers(column);
  const auto includeAll = [&](const auto& codes) {
    for (std::size_t i = 0; i < values.size(); ++i) include(codes[i], values[i]);
  };
  std::visit(includeAll, bins.values);
  if (bins.sparse && values.size() < column.rows) include(bins.sparse->rest, 0);
  return ranges;
}

}  // namespace infogain
