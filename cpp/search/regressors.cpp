#include "search/regressors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/error.hpp"
#include "discretize/levels.hpp"

namespace infogain {
namespace {

Regressor dummyOf(RawVector<std::uint32_t> rows, std::uint32_t tableRows) {
  const double share = static_cast<double>(rows.size()) / tableRows;
  return {.rows = std::move(rows), .mean = share};
}

Task<std::vector<Regressor>> dummiesOf(Context& context, const Column& column) {
  Codes codes;
  co_await codeLevels(context, column, codes);
  const auto counts = co_await codes.levelCounts(context);
  const auto levels = codes.expand();
  const std::size_t commonest = std::ranges::max_element(counts) - counts.begin();
  std::vector<RawVector<std::uint32_t>> rows(codes.levels);
  for (std::size_t level = 0; level < rows.size(); ++level)
    rows[level].reserve(level == commonest ? 0 : counts[level]);
  co_await context.inBlocks(levels.size(), [&](Block block) {
    for (const std::size_t row : block) {
      if (levels[row] != commonest) rows[levels[row]].push_back(row);
    }
  });
  std::vector<Regressor> dummies;
  for (auto& members : rows) {
    if (!members.empty()) dummies.push_back(dummyOf(std::move(members), column.rows));
  }
  co_return dummies;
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

Task<std::uint32_t> countRegressors(Context& context, const Column& column) {
  if (column.kind != Kind::Categorical) co_return countMissing(column) > 0 ? 2 : 1;
  Codes codes;
  co_await codeLevels(context, column, codes);
  co_return std::ranges::count_if(co_await codes.levelCounts(context), [](auto n) {
    return n > 0;
  }) - 1;
}

Task<std::vector<Regressor>> regressorsOf(Context& context, const Column& column) {
  if (column.kind == Kind::Categorical) co_return co_await dummiesOf(context, column);
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  Regressor numbers{.values = sparse ? sparse->values : std::get<Numbers>(column.cells).values};
  if (sparse) numbers.rows = sparse->rows;

  double least = numbers.values.size() < column.rows ? 0 : std::numeric_limits<double>::infinity();
  double greatest = -least;
  RawVector<std::uint32_t> missing;

  for (std::size_t at = 0; at < numbers.values.size(); ++at) {
    const double value = numbers.values[at];
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    if (std::isnan(value)) missing.push_back(sparse ? sparse->rows[at] : at);
  }
  co_await context.checkpoint(numbers.values.size());
  if (missing.size() == column.rows) co_return {};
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
    double sum = 0;
    for (const double value : numbers.values) sum += std::isnan(value) ? 0 : value * numbers.scale;
    numbers.mean = sum / static_cast<double>(column.rows - missing.size());
    regressors.push_back(std::move(numbers));
  }
  if (!missing.empty()) regressors.push_back(dummyOf(std::move(missing), column.rows));
  co_return regressors;
}

}  // namespace infogain
