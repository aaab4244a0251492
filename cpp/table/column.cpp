#include "table/column.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace infogain {

std::uint32_t countMissing(const Column& column) {
  const auto countNaN = [](std::span<const double> values) {
    return std::ranges::count_if(values, [](double value) { return std::isnan(value); });
  };
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    return std::ranges::count(labels->codes, missingCode);
  }
  if (const auto* sparse = std::get_if<SparseNumbers>(&column.cells))
    return countNaN(sparse->values);
  return countNaN(std::get<Numbers>(column.cells).values);
}

SharedArray<double> denseNumbers(const Column& column) {
  if (const auto* numbers = std::get_if<Numbers>(&column.cells)) return numbers->values;
  const auto& sparse = std::get<SparseNumbers>(column.cells);
  std::vector<double> values(column.rows);
  for (std::size_t i = 0; i < sparse.rows.size(); ++i) values[sparse.rows[i]] = sparse.values[i];
  return values;
}

}  // namespace infogain
