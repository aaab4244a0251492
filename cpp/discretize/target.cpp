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

// Each of these fills in the classes of a target that has its rows and column.

Task<> classifyLabels(Context& context, Target& target) {
  const auto& [codes, labels] = std::get<Labels>(target.column.cells);
  limits::classes.check(labels->size());
  std::vector<std::uint32_t> order(labels->size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t code) { return (*labels)[code]; });

  std::vector<std::uint32_t> places(order.size());
  for (const std::uint32_t code : order) {
    places[code] = target.labels.size();
    target.labels.add((*labels)[code]);
  }
  RawVector<std::uint32_t> classes(codes.size());
  co_await renumber(context, codes, places, classes);
  target.classes = co_await Classes::of(context, std::move(classes), order.size());
}

Task<> classifyValues(Context& context, Target& target, Levels distinct, const Codes& codes) {
  limits::classes.check(static_cast<double>(distinct.values.size()));
  target.values = std::move(distinct.values);
  target.classes = co_await Classes::of(context, co_await codes.expand(context), codes.levels);
}

Task<> classifyBins(Context& context, Target& target, std::uint32_t bins,
                    std::optional<std::uint32_t> possibleClasses) {
  limits::bins.check(bins);
  Binner binner;
  co_await binner.bin(context, target.column, co_await withoutTarget(context, target.column.rows),
                      {Binning::Method::EqualFrequency, bins});
  co_await binner.findCodes(context);
  const Codes& codes = binner.codes();
  target.classes = co_await Classes::of(context, co_await codes.expand(context), codes.levels);
  BinRanges ranges = co_await rangesOfBins(context, target.column, codes, codes.levels);
  target.bins = {binner.cuts(), std::move(ranges), possibleClasses};
}

Task<> classifyNumbers(Context& context, Target& target) {
  const Column& column = target.column;
  const auto values = storedNumbers(column);
  Codes codes{.rows = column.rows};
  if (column.kind == Kind::Categorical) {
    auto distinct = co_await codeDistinct(context, values, limits::classes.most, false, codes);
    if (!distinct) limits::classes.refuse();
    co_return co_await classifyValues(context, target, std::move(*distinct), codes);
  }

  auto distinct = co_await codeDistinct(context, values, mostPossibleClasses, false, codes);
  const auto isWhole = [&](Block block) { return areWhole(block.of(values)); };
  if (!distinct && co_await context.inEveryBlock(values.size(), isWhole))
    distinct = co_await codeDistinct(context, values, column.rows / rowsAClass, false, codes);
  if (distinct && lookLikeClasses(distinct->values, column))
    co_return co_await classifyValues(context, target, std::move(*distinct), codes);
  std::optional<std::uint32_t> possibleClasses;
  if (distinct && !column.declared && column.kind == Kind::Numeric &&
      distinct->values.size() <= mostPossibleClasses && areWhole(distinct->values)) {
    possibleClasses = distinct->values.size();
  }
  distinct.reset();
  codes = {};
  co_await classifyBins(context, target, defaultBins, possibleClasses);
}

Task<Column> densely(Context& context, Column column) {
  if (std::holds_alternative<SparseNumbers>(column.cells))
    column.cells = Numbers{co_await denseNumbers(context, column)};
  co_return column;
}

Task<bool> areEqual(Context& context, std::span<const std::uint32_t> first,
                    std::span<const std::uint32_t> second) {
  if (first.size() != second.size()) co_return false;
  co_return co_await context.inEveryBlock(first.size(), [&](Block block) {
    std::uint32_t differences = 0;
    for (const std::size_t i : block) differences |= first[i] ^ second[i];
    return differences == 0;
  });
}

}  // namespace

Task<KeptRows> rowsWithTarget(Context& context, const Column& column) {
  const std::uint32_t missing = co_await countMissing(context, column);
  if (missing == column.rows) {
    throw Error("no-rows", "The target is missing in every row, so there are no rows to use.");
  }
  if (missing == 0) co_return KeptRows();
  const Column dense = co_await densely(context, column);
  const auto* labels = std::get_if<Labels>(&dense.cells);
  const auto values = labels ? std::span<const double>() : storedNumbers(dense);
  RawVector<std::uint32_t> rows;
  rows.reserve(column.rows - missing);
  co_await context.inBlocks(column.rows, [&](Block block) {
    for (const std::size_t row : block) {
      if (labels ? labels->codes[row] != missingCode : !std::isnan(values[row]))
        rows.push_back(row);
    }
  });
  co_return co_await KeptRows::only(context, std::move(rows), column.rows);
}

Task<Target> makeTarget(Context& context, const Column& column, std::optional<std::uint32_t> bins) {
  if (bins && column.kind == Kind::Categorical) {
    throw Error("invalid-option",
                "`targetBins` is for a numeric target, and this one is categorical. Leave it out, "
                "or set the target's kind in `types`.",
                {column.name});
  }
  Target target{.rows = co_await rowsWithTarget(context, column)};
  target.column = co_await densely(context, co_await target.rows.of(context, column));
  if (bins) {
    co_await classifyBins(context, target, *bins, std::nullopt);
  } else if (std::holds_alternative<Labels>(column.cells)) {
    co_await classifyLabels(context, target);
  } else {
    co_await classifyNumbers(context, target);
  }
  co_return target;
}

Task<Target> withoutTarget(Context& context, std::uint32_t rows) {
  co_return Target{.classes = co_await Classes::one(context, rows)};
}

Task<bool> groupAlike(Context& context, const Target& first, const Target& second) {
  if (&first == &second) co_return true;
  if (!co_await areEqual(context, first.rows.listed(), second.rows.listed())) co_return false;
  co_return co_await areEqual(context, first.classes.codes, second.classes.codes);
}

}  // namespace infogain
