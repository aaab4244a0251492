#include "discretize/discretize.hpp"

#include <utility>

#include "core/per_thread.hpp"
#include "discretize/binner.hpp"
#include "discretize/cuts.hpp"

namespace infogain {
namespace {

std::vector<double> cutsOf(Binner& binner, const Column& column, const Target& target,
                           const CutRule& rule) {
  if (rule.method == CutRule::Method::EqualWidth) {
    const auto range = finiteRange(column);
    return range ? equalWidthCuts(range->least, range->greatest, rule.bins) : std::vector<double>();
  }
  const bool isMdl = rule.method == CutRule::Method::Mdl;
  binner.bin(target.rows.of(column), target.classes,
             {isMdl ? Binning::Method::Mdl : Binning::Method::EqualFrequency, rule.bins});
  return binner.cuts();
}

}  // namespace

Task<std::vector<std::optional<Discretized>>> discretize(Context& context, const Columns& columns,
                                                         const Target& target,
                                                         const CutRule& rule) {
  std::vector<std::optional<Discretized>> results(columns.size());
  PerThread<Binner> binners(context);
  co_await context.parallelFor(
      {.phase = "discretizing", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](std::size_t index, unsigned thread) {
        const Column& column = columns[index];
        if (column.kind == Kind::Categorical) return;
        auto& [cuts, ranges, bins] = results[index].emplace();
        cuts = rule.method == CutRule::Method::Custom
                   ? rule.cuts[index]
                   : cutsOf(binners[thread], column, target, rule);
        codeBins(column, cuts, true, bins);
        ranges = rangesOfBins(column, bins, cuts.size() + 1);
      });
  co_return results;
}

SparseNumbers binsFromZero(const Discretized& column) {
  const auto& [listed, binOfZero] = column.bins.sparse.value();  // NOLINT(*-optional-access)
  std::vector<std::uint32_t> rows;
  std::vector<double> values;
  std::visit(
      [&](const auto& bins) {
        for (std::size_t i = 0; i < bins.size(); ++i) {
          if (bins[i] == binOfZero) continue;
          rows.push_back(listed[i]);
          values.push_back(bins[i] > column.cuts.size() ? missingNumber
                                                        : static_cast<double>(bins[i]) - binOfZero);
        }
      },
      column.bins.values);
  return {std::move(rows), std::move(values)};
}

}  // namespace infogain
