#include "rank/feature.hpp"

#include <algorithm>
#include <utility>

#include "core/pages.hpp"
#include "core/per_thread.hpp"
#include "discretize/levels.hpp"
#include "rank/identifier.hpp"

namespace infogain {
namespace {

/// For a column that has one level.
bool holdsOneValue(const Column& column, std::uint32_t missing) {
  if (column.kind == Kind::Categorical || missing > 0) return true;
  const auto values = storedNumbers(column);
  // A sparse column with any entry also has zeros, unless it is full.
  if (!values.empty() && values.size() < column.rows) return false;
  return std::ranges::all_of(values, [&](double x) { return x == values[0]; });
}

/// The columns' places, with those of very many labels first. They take several times as long, so
/// one that started last would keep the other threads waiting.
std::vector<std::uint32_t> slowestFirst(const Columns& columns) {
  std::vector<std::uint32_t> order(columns.size());
  std::size_t slow = 0;
  for (std::uint32_t index = 0; index < columns.size(); ++index) {
    const auto* labels = std::get_if<Labels>(&columns[index].cells);
    order[index] = index;
    if (labels && labels->labels->size() > columns[index].rows / 16)
      std::swap(order[slow++], order[index]);
  }
  return order;
}

/// For a feature that has all else.
Task<> addCodes(Context& context, const Column& whole, const Target& target, const Binning& binning,
                Feature& feature) {
  const Column column = co_await target.rows.of(context, whole);
  if (binning.keepsLevelsOf(column)) {
    co_await codeLevels(context, column, feature.codes);
  } else {
    co_await codeBins(context, column, feature.cuts, feature.missing > 0, feature.codes);
  }
}

}  // namespace

Task<> Analyser::analyse(Context& context, const Column& column, const Target& target,
                         const Binning& binning, Feature& feature) {
  co_await binner_.bin(context, column, target, binning);
  feature.kind = column.kind;
  feature.declared = column.declared;
  feature.missing = binner_.missing();
  feature.cuts = binner_.keepCuts();
  const bool isPlain = feature.detail == Detail::Gain;
  feature.scores = co_await scoresOf(context, binner_.counts(), target.classes,
                                     isPlain ? Extras{} : Extras::all(feature.missing > 0));
  if (isPlain) co_return;

  feature.identifier = isIdentifier(column);
  if (feature.identifier) discountIdentifier(feature.scores);
  const bool hasLevels = feature.scores.levels > 1;
  if (hasLevels || feature.detail == Detail::Codes) co_await binner_.findCodes(context);
  if (hasLevels) {
    feature.fingerprint =
        co_await fingerprinter_.of(context, binner_.codes(), binner_.counts().levelCounts());
  } else {
    feature.constant = holdsOneValue(binner_.column(), feature.missing);
  }
  feature.noCut = binner_.mdlFoundNoCut() && !feature.constant;
  if (feature.detail == Detail::Codes) feature.codes = std::exchange(binner_.codes(), {});
}

Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known) {
  Features features = std::move(known);
  features.resize(columns.size());
  PerThread<Analyser> analysers(context);
  PerThread<Pages<Feature>> pages(context);
  const std::vector<std::uint32_t> order = slowestFirst(columns);
  co_await context.parallelTasks(
      {.phase = "scoring", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t item, unsigned thread) -> Task<> {
        const Column& column = columns[order[item]];
        auto& last = features[order[item]];
        if (last && (last->kind != column.kind || last->declared != column.declared)) last.reset();
        if (last && last->detail >= detail) return {};
        const bool isScored = last && last->detail == Detail::Scores;
        std::shared_ptr<Feature> fresh = pages[thread].take(1);
        Feature& feature = *fresh;
        if (isScored) feature = *last;
        feature.detail = detail;
        last = std::move(fresh);
        return isScored ? addCodes(lane, column, target, binning, feature)
                        : analysers[thread].analyse(lane, column, target, binning, feature);
      });
  co_return features;
}

}  // namespace infogain
