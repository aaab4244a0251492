#include "rank/feature.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "core/per_thread.hpp"
#include "discretize/levels.hpp"
#include "rank/fingerprint.hpp"
#include "rank/identifier.hpp"

namespace infogain {
namespace {

/// For a column that has one level.
bool holdsOneValue(const Column& column, std::uint32_t missing) {
  if (column.kind == Kind::Categorical || missing > 0) return true;
  const auto values = storedNumbers(column);
  if (values.size() < column.rows) return values.empty();
  return std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
}

Feature withCodes(Feature feature, const Column& column, const Binning& binning) {
  feature.detail = Detail::Codes;
  if (column.kind == Kind::Categorical || binning.method == Binning::Method::None) {
    codeLevels(column, feature.missing > 0, feature.codes);
  } else {
    codeBins(column, feature.cuts, feature.missing > 0, feature.codes);
  }
  return feature;
}

}  // namespace

Scores scoresOf(const Binner& binner, const Classes& classes, bool identifier) {
  Scores scores = allScores(binner.counts(), classes, binner.missing() > 0);
  if (identifier) scores.adjustedGain = scores.adjustedUncert = 0;
  return scores;
}

Feature analyse(Binner& binner, const Column& column, const Classes& classes,
                const Binning& binning, Detail detail, bool identifier) {
  binner.bin(column, classes, binning);
  const Contingency& counts = binner.counts();
  Feature feature{
      .detail = detail,
      .kind = column.kind,
      .declared = column.declared,
      .identifier = identifier,
      .levels = static_cast<std::uint32_t>(
          std::ranges::count_if(counts.levelCounts(), [](auto rows) { return rows > 0; })),
      .missing = binner.missing(),
      .cuts = binner.cuts(),
  };
  if (detail == Detail::Gain) {
    feature.scores = plainScores(counts, classes);
    return feature;
  }
  feature.scores = scoresOf(binner, classes, identifier);
  feature.constant = feature.levels == 1 && holdsOneValue(column, feature.missing);
  feature.noCut = binner.mdlFoundNoCut() && !feature.constant;
  if (feature.levels > 1) feature.fingerprint = fingerprintOf(binner.codes(), counts.levelCounts());
  if (detail == Detail::Codes) feature.codes = binner.codes();
  return feature;
}

Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known) {
  Features features = std::move(known);
  features.resize(columns.size());
  PerThread<Binner> binners(context);
  co_await context.parallelFor(
      {.phase = "scoring", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](std::size_t index, unsigned thread) {
        const Column& column = columns[index];
        auto& feature = features[index];
        if (feature && (feature->kind != column.kind || feature->declared != column.declared))
          feature.reset();
        if (feature && feature->detail >= detail) return;
        const Column kept = target.rows.of(column);
        feature = std::make_shared<const Feature>(
            feature && feature->detail == Detail::Scores
                ? withCodes(*feature, kept, binning)
                : analyse(binners[thread], kept, target.classes, binning, detail,
                          detail != Detail::Gain && isIdentifier(column)));
      });
  co_return features;
}

}  // namespace infogain
