#include "discretize/discretize.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/sparse_columns.hpp"
#include "bindings/target.hpp"
#include "core/limits.hpp"

namespace infogain::bindings {
namespace {

using Results = std::vector<std::optional<Discretized>>;

CutRule ruleOf(const val& arguments) {
  const auto bins = arguments["bins"].as<double>();
  limits::bins.check(bins);
  CutRule rule{.method = enumOf<CutRule::Method>(arguments["method"],
                                                 {"mdl", "equalFrequency", "equalWidth", "custom"}),
               .bins = static_cast<std::uint32_t>(bins)};
  const val cuts = arguments["cuts"];
  const auto count = cuts.isUndefined() ? 0 : cuts["length"].as<std::size_t>();
  for (std::size_t index = 0; index < count; ++index)
    rule.cuts.push_back(vectorOf<double>(cuts[index]));
  return rule;
}

/// All columns' cuts and ranges end to end, so that a wide table is not many small arrays.
Task<val> describeCuts(Context& context, const Columns& columns, const Results& results) {
  std::vector<std::uint8_t> kinds;
  std::vector<std::uint32_t> binCounts;
  std::vector<double> cuts;
  BinRanges ranges;
  std::size_t bins = 0;
  for (const auto& result : results) bins += result ? result->ranges.least.size() : 0;
  for (auto* list : {&cuts, &ranges.least, &ranges.greatest}) list->reserve(bins);
  const auto append = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const auto& result = results[index];
    kinds.push_back(static_cast<std::uint8_t>(columns[index].kind));
    binCounts.push_back(result ? result->cuts.size() + 1 : 0);
    if (!result) continue;
    append(cuts, result->cuts);
    cuts.push_back(missingNumber);  // So that all three arrays have an entry a bin.
    append(ranges.least, result->ranges.least);
    append(ranges.greatest, result->ranges.greatest);
    co_await context.checkpoint(16);
  }
  co_return object({{"kinds", typedArray(kinds)},
                    {"binCounts", typedArray(binCounts)},
                    {"bins", describeBins(cuts, ranges)}});
}

Task<val> codesOf(Context& context, const Results& results) {
  val codes = val::array();
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (const auto& result = results[index]) {
      const auto copy = [&](const auto& bins) { return longArray(context, std::span(bins)); };
      codes.set(index, co_await std::visit(copy, result->bins.values));
      co_await context.checkpoint(result->bins.rows);
    }
  }
  co_return codes;
}

/// The whole sparse table, with bins in place of the columns at `places`.
Task<val> matrixOf(Context& context, Session& session, const Results& results, val request) {
  Columns columns = co_await columnsOf(context, session, request["columns"]);
  const auto places = vectorOf<std::uint32_t>(request["places"]);
  co_await context.parallelTasks({.items = places.size(), .cellsPerItem = cellsPerColumn(columns)},
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   if (const auto& result = results[index])
                                     columns[places[index]].cells =
                                         co_await binsFromZero(lane, *result);
                                 });
  const val matrix = co_await describeMatrix(context, columns, request["byRow"].as<bool>());
  co_await release(context, columns);
  co_return matrix;
}

/// The `EngineBatch` of web/analysis/discretizing.ts.
Task<val> discretizeColumns(Context& context, Session& session, val arguments) {
  const CutRule rule = ruleOf(arguments);
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const auto target = co_await targetOf(context, session, columns);
  Results results = co_await discretize(context, columns, *target, rule);

  val batch = co_await describeCuts(context, columns, results);
  if (const val matrix = arguments["matrix"]; matrix.isUndefined()) {
    batch.set("codes", co_await codesOf(context, results));
  } else {
    batch.set("matrix", co_await matrixOf(context, session, results, matrix));
  }
  co_await release(context, results);
  co_return batch;
}

const Registration discretizeOperation("discretize", discretizeColumns);

}  // namespace
}  // namespace infogain::bindings
