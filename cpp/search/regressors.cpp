#include "search/regressors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "discretize/levels.hpp"

namespace infogain {
namespace {

Regressor dummyOf(std::vector<std::uint32_t> rows, std::uint32_t tableRows) {
  const double share = static_cast<double>(rows.size()) / tableRows;
  return {.rows = std::move(rows), .mean = share};
}

Codes levelsOf(const Column& column) {
  Codes codes;
  codeLevels(column, countMissing(column) > 0, codes);
  return codes;
}

std::vector<Regressor> dummiesOf(const Column& column) {
  const Codes codes = levelsOf(column);
  const std::vector<std::uint32_t> counts = codes.levelCounts();
  const std::size_t commonest = std::ranges::max_element(counts) - counts.begin();
  std::vector<std::vector<std::uint32_t>> rows(codes.levels);
  std::uint32_t row = 0;
  for (const std::uint32_t level : codes.expand()) {
    if (level != commonest) rows[level].push_back(row);
    ++row;
  }
  std::vector<Regressor> dummies;
  for (auto& members : rows) {
    if (!members.empty()) dummies.push_back(dummyOf(std::move(members), column.rows));
  }
  return dummies;
}

}  // namespace

void Regressor::read(std::uint32_t first, std::span<double> scaled) const {
  const auto scaleOne = [this](double value) { return std::isnan(value) ? mean : value * scale; };
  if (!rows) {
    std::ranges::transform(values.subspan(first, scaled.size()), scaled.begin(), scaleOne);
    return;
  }
  std::ranges::fill(scaled, 0);
  for (std::size_t at = std::ranges::lower_bound(*rows, first) - rows->begin();
       at < rows->size() && (*rows)[at] - first < scaled.size(); ++at)
    scaled[(*rows)[at] - first] = values.empty() ? 1 : scaleOne(values[at]);
}

std::uint32_t countRegressors(const Column& column) {
  if (column.kind != Kind::Categorical) return countMissing(column) > 0 ? 2 : 1;
  return std::ranges::count_if(levelsOf(column).levelCounts(), [](auto n) { return n > 0; }) - 1;
}

std::vector<Regressor> regressorsOf(const Column& column) {
  if (column.kind == Kind::Categorical) return dummiesOf(column);
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  Regressor numbers{.values = sparse ? sparse->values : std::get<Numbers>(column.cells).values};
  if (sparse) numbers.rows = sparse->rows;

  double least = numbers.values.size() < column.rows ? 0 : std::numeric_limits<double>::infinity();
  double greatest = -least;
  std::vector<std::uint32_t> missing;
  for (std::uint32_t at = 0; at < numbers.values.size(); ++at) {
    const double value = numbers.values[at];
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (std::isnan(value)) missing.push_back(sparse ? sparse->rows[at] : at);
  }
  if (missing.size() == column.rows) return {};
  if (std::isinf(least) || std::isinf(greatest)) {
    throw Error("invalid-data",
                "Column \"" + column.name +
                    "\" holds an infinite value, which least squares cannot fit. Make it missing, "
                    "or leave the column out.",
                {column.name});
  }

  std::vector<Regressor> regressors;
  if (least < greatest) {
    numbers.scale = std::ldexp(1.0, -std::max(-1000, std::ilogb(std::max(-least, greatest))));
    for (const double value : numbers.values)
      numbers.mean += std::isnan(value) ? 0 : value * numbers.scale;
    numbers.mean /= static_cast<double>(column.rows - missing.size());
    regressors.push_back(std::move(numbers));
  }
  if (!missing.empty()) regressors.push_back(dummyOf(std::move(missing), column.rows));
  return regressors;
}

}  // namespace infogain
