#include "discretize/discretize.hpp"

#include <utility>

#include "core/per_thread.hpp"
#include "discretize/binner.hpp"
#include "discretize/cuts.hpp"

namespace infogain {
namespace {

Task<std::vector<double>> cutsOf(Context& context, Binner& binner, const Column& column,
                                 const Target& target, const CutRule& rule) {
  if (rule.method == CutRule::Method::EqualWidth) {
    const auto range = finiteRange(column);
    co_return range ? equalWidthCuts(range->least, range->greatest, rule.bins)
                    : std::vector<double>();
  }
  const bool isMdl = rule.method == CutRule::Method::Mdl;
  const Column kept = co_await target.rows.of(context, column);
  binner.load(kept, target.classes);
  co_await binner.bin(context,
                      {isMdl ? Binning::Method::Mdl : Binning::Method::EqualFrequency, rule.bins});
  co_return binner.cuts();
}

}  // namespace

Task<std::vector<std::optional<Discretized>>> discretize(Context& context, const Columns& columns,
                                                         const Target& target,
                                                         const CutRule& rule) {
  std::vector<std::optional<Discretized>> results;
  co_await grow(context, results, columns.size());
  PerThread<Binner> binners(context);
  co_await context.parallelTasks(
      {.phase = "discretizing", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const Column& column = columns[index];
        if (column.kind == Kind::Categorical) co_return;
        auto& [intervals, bins] = results[index].emplace();
        std::vector<double> cuts;
        if (rule.method == CutRule::Method::Custom) {
          cuts = rule.cuts[index];
        } else {
          cuts = co_await cutsOf(lane, binners[thread], column, target, rule);
        }
        co_await codeBins(lane, column, cuts, true, bins);
        intervals = intervalsOf(column, std::move(cuts), bins);
      });
  co_return results;
}

SparseNumbers binsFromZero(const Discretized& column) {
  const Codes& bins = column.bins;
  const std::uint32_t binOfZero = bins.sparse.value().rest;  // NOLINT(*-optional-access)
  RawVector<std::uint32_t> rows;
  RawVector<double> values;
  rows.reserve(bins.stored());
  values.reserve(bins.stored());
  const auto add = [&](std::uint32_t row, std::uint32_t bin) {
    if (bin == binOfZero) return;
    rows.push_back(row);
    values.push_back(bin > column.intervals.cuts.size() ? missingNumber
                                                        : static_cast<double>(bin) - binOfZero);
  };
  bins.forEach({0, bins.stored()}, add);
  return {std::move(rows), std::move(values)};
}

}  // namespace infogain
