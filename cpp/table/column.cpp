#include "table/column.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace infogain {

std::size_t cellsPerColumn(const Columns& columns) {
  std::uint64_t cells = 0;
  for (const Column& column : columns) {
    const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
    cells += sparse ? sparse->rows.size() : column.rows;
  }
  return columns.empty() ? 0 : cells / columns.size();
}

Task<std::uint32_t> countMissing(Context& context, const Column& column) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  const auto values = labels ? std::span<const double>() : storedNumbers(column);
  std::uint32_t missing = 0;
  co_await context.inBlocks(labels ? column.rows : values.size(), [&](Block block) {
    missing +=
        labels ? std::ranges::count(block.of(labels->codes), missingCode)
               : std::ranges::count_if(block.of(values), [](double x) { return std::isnan(x); });
  });
  co_return missing;
}

std::span<const double> storedNumbers(const Column& column) {
  if (const auto* sparse = std::get_if<SparseNumbers>(&column.cells)) return sparse->values;
  return std::get<Numbers>(column.cells).values;
}

Task<> renumber(Context& context, std::span<const std::uint32_t> codes,
                std::span<const std::uint32_t> newCodes, std::span<std::uint32_t> results) {
  return context.inBlocks(codes.size(), [=](Block block) {
    for (const std::size_t i : block)
      results[i] = codes[i] == missingCode ? missingCode : newCodes[codes[i]];
  });
}

Task<std::optional<FiniteRange>> finiteRange(Context& context, const Column& column) {
  const auto values = storedNumbers(column);
  const double start = values.size() < column.rows ? 0 : std::numeric_limits<double>::infinity();
  FiniteRange range{start, 0 - start};
  co_await context.inBlocks(values.size(), [&](Block block) {
    for (const double value : block.of(values)) {
      if (value < range.least && std::isfinite(value)) range.least = value;
      if (value > range.greatest && std::isfinite(value)) range.greatest = value;
    }
  });
  co_return range.least <= range.greatest ? std::optional(range) : std::nullopt;
}

Task<SharedArray<double>> denseNumbers(Context& context, const Column& column) {
  if (const auto* numbers = std::get_if<Numbers>(&column.cells)) co_return numbers->values;
  const auto& sparse = std::get<SparseNumbers>(column.cells);
  RawVector<double> values;
  co_await fill(context, values, column.rows, 0);
  co_await context.inBlocks(sparse.rows.size(), [&](Block block) {
    for (const std::size_t i : block) values[sparse.rows[i]] = sparse.values[i];
  });
  co_return std::move(values);
}

}  // namespace infogain
