#include "discretize/target.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "discretize/binner.hpp"
#include "discretize/distinct_values.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t defaultBins = 5;
constexpr std::size_t mostPossibleClasses = 100;
constexpr std::size_t rowsAClass = 20;

bool areWhole(std::span<const double> values) {
  return std::ranges::all_of(values,
                             [](double x) { return std::isfinite(x) && x == std::floor(x); });
}

bool lookLikeClasses(std::span<const double> distinct, const Column& column) {
  if (distinct.size() <= 5) return true;
  if (column.kind == Kind::Date || !areWhole(distinct)) return false;
  if (distinct.size() <= 10) return true;
  return (distinct.front() == 0 || distinct.front() == 1) &&
         distinct.back() - distinct.front() + 1 == static_cast<double>(distinct.size()) &&
         column.rows >= rowsAClass * distinct.size();
}

Target fromLabels(KeptRows rows, const Column& column) {
  const auto& [codes, labels] = std::get<Labels>(column.cells);
  limits::classes.check(labels->size());
  std::vector<std::uint32_t> order(labels->size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t code) { return (*labels)[code]; });

  TextList sorted;
  std::vector<std::uint32_t> places(order.size());
  for (const std::uint32_t code : order) {
    places[code] = sorted.size();
    sorted.add((*labels)[code]);
  }
  std::vector<std::uint32_t> classes(codes.size());
  std::ranges::transform(codes, classes.begin(), [&](std::uint32_t code) { return places[code]; });
  return {.rows = std::move(rows),
          .classes = {std::move(classes), sorted.size()},
          .column = column,
          .labels = std::move(sorted)};
}

Target fromValues(KeptRows rows, const Column& column, DistinctValues distinct) {
  limits::classes.check(static_cast<double>(distinct.values.size()));
  return {
      .rows = std::move(rows),
      .classes = {std::move(distinct.codes), static_cast<std::uint32_t>(distinct.values.size())},
      .column = column,
      .values = std::move(distinct.values)};
}

Target fromBins(KeptRows rows, const Column& column, std::uint32_t bins,
                std::optional<std::uint32_t> possibleClasses) {
  limits::bins.check(bins);
  Binner binner;
  binner.bin(column, withoutTarget(column.rows).classes, {Binning::Method::EqualFrequency, bins});
  const Codes& codes = binner.codes();
  return {.rows = std::move(rows),
          .classes = {codes.expand(), codes.levels},
          .column = column,
          .bins = Target::Bins{binner.cuts(), rangesOfBins(column, codes, codes.levels),
                               possibleClasses}};
}

Target fromNumbers(KeptRows rows, const Column& column, std::optional<std::uint32_t> bins) {
  const auto values = storedNumbers(column);
  if (column.kind == Kind::Categorical) {
    auto distinct = distinctValues(values, limits::classes.most);
    if (!distinct) limits::classes.refuse();
    return fromValues(std::move(rows), column, std::move(*distinct));
  }
  if (bins) return fromBins(std::move(rows), column, *bins, std::nullopt);

  auto distinct = distinctValues(values, mostPossibleClasses);
  if (!distinct && areWhole(values)) distinct = distinctValues(values, column.rows / rowsAClass);
  if (distinct && lookLikeClasses(distinct->values, column)) {
    return fromValues(std::move(rows), column, std::move(*distinct));
  }
  std::optional<std::uint32_t> possibleClasses;
  if (distinct && !column.declared && column.kind == Kind::Numeric &&
      distinct->values.size() <= mostPossibleClasses && areWhole(distinct->values)) {
    possibleClasses = distinct->values.size();
  }
  return fromBins(std::move(rows), column, defaultBins, possibleClasses);
}

Column densely(Column column) {
  if (std::holds_alternative<SparseNumbers>(column.cells))
    column.cells = Numbers{denseNumbers(column)};
  return column;
}

}  // namespace

KeptRows rowsWithTarget(const Column& column) {
  const std::uint32_t missing = countMissing(column);
  if (missing == column.rows) {
    throw Error("no-rows", "The target is missing in every row, so there are no rows to use.");
  }
  if (missing == 0) return {};
  const Column dense = densely(column);
  const auto* labels = std::get_if<Labels>(&dense.cells);
  const auto values = labels ? std::span<const double>() : storedNumbers(dense);
  std::vector<std::uint32_t> rows;
  rows.reserve(column.rows - missing);
  for (std::uint32_t row = 0; row < column.rows; ++row) {
    if (labels ? labels->codes[row] != missingCode : !std::isnan(values[row])) rows.push_back(row);
  }
  return {std::move(rows), column.rows};
}

Target makeTarget(const Column& column, std::optional<std::uint32_t> bins) {
  if (bins && column.kind == Kind::Categorical) {
    throw Error("invalid-option",
                "`targetBins` is for a numeric target, and this one is categorical. Leave it out, "
                "or set the target's kind in `types`.",
                {column.name});
  }
  KeptRows rows = rowsWithTarget(column);
  const Column kept = densely(rows.of(column));
  if (std::holds_alternative<Labels>(kept.cells)) return fromLabels(std::move(rows), kept);
  return fromNumbers(std::move(rows), kept, bins);
}

Target withoutTarget(std::uint32_t rows) {
  return {.classes = {std::vector<std::uint32_t>(rows), 1}};
}

}  // namespace infogain
