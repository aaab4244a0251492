#include "discretize/target.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/sort.hpp"
#include "discretize/binner.hpp"
#include "discretize/distinct_values.hpp"
#include "discretize/fine_cuts.hpp"
#include "discretize/quantiles.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t defaultBins = 5;
constexpr std::size_t mostPossibleClasses = 100;
constexpr std::size_t rowsPerClass = 20;

bool lookLikeClasses(std::span<const double> distinct, const Column& column) {
  if (distinct.size() <= 5) return true;
  if (column.kind == Kind::Date || !areWhole(distinct)) return false;
  if (distinct.size() <= 10) return true;
  return (distinct.front() == 0 || distinct.front() == 1) &&
         distinct.back() - distinct.front() + 1 == static_cast<double>(distinct.size()) &&
         column.rows >= rowsPerClass * distinct.size();
}

// Each of these fills in the classes of a target that has its rows and column.

Task<> classifyLabels(Context& context, Target& target) {
  const auto& [codes, labels] = std::get<Labels>(target.column.cells);
  limits::classes.check(labels->size());
  std::vector<std::uint32_t> order(labels->size());
  std::iota(order.begin(), order.end(), 0);
  heapSort(order, {}, [&](std::uint32_t code) { return (*labels)[code]; });

  std::vector<std::uint32_t> places(order.size());
  TextList& names = std::get<Target::ClassNames>(target.kind).labels;
  for (const std::uint32_t code : order) {
    places[code] = names.size();
    names.add((*labels)[code]);
  }
  RawVector<std::uint32_t> classes(codes.size());
  renumber(codes, places, classes);
  target.classes = co_await Classes::of(context, std::move(classes), order.size());
}

Task<> classifyValues(Context& context, Target& target, Levels distinct, const Codes& codes) {
  limits::classes.check(static_cast<double>(distinct.values.size()));
  target.kind = Target::ClassNames{.values = std::move(distinct.values)};
  target.classes = co_await Classes::of(context, codes.expand(), codes.levels);
}

Task<Classes> classesOf(Context& context, const Column& column, std::span<const double> cuts,
                        Codes& codes) {
  co_await codeBins(context, column, cuts, false, codes);
  co_return co_await Classes::of(context, codes.expand(), codes.levels);
}

Task<> classifyBins(Context& context, Target& target, TargetBinning binning,
                    std::optional<std::uint32_t> possibleClasses) {
  const Column& column = target.column;
  limits::bins.check(binning.bins.value_or(0));
  const Classes all = Classes::one(column.rows);
  Binner binner;
  binner.load(column, all);
  Codes codes;
  if (binning.tested) {
    co_await binner.cutAt(context, testedQuantiles);
    target.ranks = co_await classesOf(context, column, binner.cuts(), codes);
  }
  std::vector<double> cuts;
  const bool isFine = binning.fine && !binning.bins;
  if (isFine) {
    cuts = co_await fineCuts(context, binner);
  } else {
    co_await binner.bin(context,
                        {Binning::Method::EqualFrequency, binning.bins.value_or(defaultBins)});
    cuts = binner.cuts();
  }
  target.classes = co_await classesOf(context, column, cuts, codes);
  target.kind =
      Target::NumberBins{intervalsOf(column, std::move(cuts), codes), possibleClasses, isFine};
}

Task<> classifyNumbers(Context& context, Target& target, TargetBinning binning) {
  const Column& column = target.column;
  const auto values = storedNumbers(column);
  Codes codes{.rows = column.rows};
  if (column.kind == Kind::Categorical) {
    auto distinct = co_await codeDistinct(context, values, limits::classes.most, false, codes);
    if (!distinct) limits::classes.refuse();
    co_return co_await classifyValues(context, target, std::move(*distinct), codes);
  }

  auto distinct = co_await codeDistinct(context, values, mostPossibleClasses, false, codes);
  if (!distinct && areWhole(values))
    distinct = co_await codeDistinct(context, values, column.rows / rowsPerClass, false, codes);
  if (distinct && lookLikeClasses(distinct->values, column))
    co_return co_await classifyValues(context, target, std::move(*distinct), codes);
  std::optional<std::uint32_t> possibleClasses;
  if (distinct && !column.declared && column.kind == Kind::Numeric &&
      distinct->values.size() <= mostPossibleClasses && areWhole(distinct->values)) {
    possibleClasses = distinct->values.size();
  }
  distinct.reset();
  codes = {};
  co_await classifyBins(context, target, binning, possibleClasses);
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
  const auto* labels = std::get_if<Labels>(&column.cells);
  const auto values = labels ? SharedArray<double>() : denseNumbers(column);
  RawVector<std::uint32_t> rows;
  rows.reserve(column.rows - missing);
  for (std::uint32_t row = 0; row < column.rows; ++row) {
    if (labels ? labels->codes[row] != missingCode : !std::isnan(values[row])) rows.push_back(row);
  }
  return {std::move(rows), column.rows};
}

Task<Target> makeTarget(Context& context, const Column& column, TargetBinning binning) {
  if (binning.bins && column.kind == Kind::Categorical) {
    throw Error("invalid-option",
                "`targetBins` is for a numeric target, and this one is categorical. Leave it out, "
                "or set the target's kind in `types`.",
                {column.name});
  }
  Target target{.rows = rowsWithTarget(column)};
  target.column = densely(co_await target.rows.of(context, column));
  if (binning.bins) {
    co_await classifyBins(context, target, binning, std::nullopt);
  } else if (std::holds_alternative<Labels>(column.cells)) {
    co_await classifyLabels(context, target);
  } else {
    co_await classifyNumbers(context, target, binning);
  }
  co_return target;
}

bool classifyAlike(const Target& first, const Target& second) {
  if (&first == &second) return true;
  if (first.isOrdered() != second.isOrdered() || first.isNumeric() != second.isNumeric() ||
      !first.groups != !second.groups)
    return false;
  return std::ranges::equal(first.rows.listed(), second.rows.listed()) &&
         first.classes.codes == second.classes.codes &&
         first.tested().codes == second.tested().codes &&
         (!first.groups || first.groups->members.codes == second.groups->members.codes);
}

}  // namespace infogain
