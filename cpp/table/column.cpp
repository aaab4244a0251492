#include "table/column.hpp"

#include <algorithm>
#include <cassert>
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

std::uint32_t countMissing(const Column& column) {
  if (const auto* labels = std::get_if<Labels>(&column.cells))
    return std::ranges::count(labels->codes, missingCode);
  return std::ranges::count_if(storedNumbers(column), [](double x) { return std::isnan(x); });
}

std::span<const double> storedNumbers(const Column& column) {
  if (const auto* sparse = std::get_if<SparseNumbers>(&column.cells)) return sparse->values;
  return std::get<Numbers>(column.cells).values;
}

bool areWhole(std::span<const double> values) {
  return std::ranges::all_of(values,
                             [](double x) { return std::isfinite(x) && x == std::floor(x); });
}

void renumber(std::span<const std::uint32_t> codes, std::span<const std::uint32_t> newCodes,
              std::span<std::uint32_t> results) {
  assert(results.size() == codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i)
    results[i] = codes[i] == missingCode ? missingCode : newCodes[codes[i]];
}

std::optional<FiniteRange> finiteRange(const Column& column) {
  const auto values = storedNumbers(column);
  const double start = values.size() < column.rows ? 0 : std::numeric_limits<double>::infinity();
  FiniteRange range{start, 0 - start};
  for (const double value : values) {
    if (value < range.least && std::isfinite(value)) range.least = value;
    if (value > range.greatest && std::isfinite(value)) range.greatest = value;
  }
  return range.least <= range.greatest ? std::optional(range) : std::nullopt;
}

SharedArray<double> denseNumbers(const Column& column) {
  if (const auto* numbers = std::get_if<Numbers>(&column.cells)) return numbers->values;
  const auto& sparse = std::get<SparseNumbers>(column.cells);
  RawVector<double> values(column.rows, 0);
  for (std::size_t i = 0; i < sparse.rows.size(); ++i) values[sparse.rows[i]] = sparse.values[i];
  return values;
}

}  // namespace infogain
