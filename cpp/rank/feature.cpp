#include "rank/feature.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/per_thread.hpp"
#include "discretize/levels.hpp"
#include "rank/fingerprint.hpp"
#include "rank/identifier.hpp"

namespace infogain {
namespace {

/// For a column that has one level.
Task<bool> holdsOneValue(Context& context, const Column& column, std::uint32_t missing) {
  if (column.kind == Kind::Categorical || missing > 0) co_return true;
  const auto values = storedNumbers(column);
  if (values.size() < column.rows) co_return values.empty();
  bool same = true;
  co_await context.inBlocks(values.size(), [&](Block block) {
    same = same && std::ranges::all_of(block.of(values), [&](double x) { return x == values[0]; });
  });
  co_return same;
}

Task<> addCodes(Context& context, const Column& column, const Binning& binning, Feature& feature) {
  if (column.kind == Kind::Categorical || binning.method == Binning::Method::None) {
    co_await codeLevels(context, column, feature.codes);
  } else {
    co_await codeBins(context, column, feature.cuts, feature.missing > 0, feature.codes);
  }
}

}  // namespace

Task<Scores> scoresOf(Context& context, const Binner& binner, const Classes& classes,
                      bool identifier) {
  Scores scores = co_await allScores(context, binner.counts(), classes, binner.missing() > 0);
  if (identifier) scores.adjustedGain = scores.adjustedUncert = 0;
  co_return scores;
}

Task<> analyse(Context& context, Binner& binner, const Column& column, const Classes& classes,
               const Binning& binning, Feature& feature) {
  co_await binner.bin(context, column, classes, binning);
  feature.kind = column.kind;
  feature.declared = column.declared;
  feature.missing = binner.missing();
  feature.cuts = binner.cuts();
  if (feature.detail == Detail::Gain) {
    feature.scores = co_await plainScores(context, binner.counts(), classes);
    co_return;
  }
  feature.scores = co_await scoresOf(context, binner, classes, feature.identifier);
  const bool hasLevels = feature.scores.levels > 1;
  if (hasLevels || feature.detail == Detail::Codes) co_await binner.findCodes(context);
  if (hasLevels) {
    feature.fingerprint =
        co_await fingerprintOf(context, binner.codes(), binner.counts().levelCounts());
  } else {
    feature.constant = co_await holdsOneValue(context, column, feature.missing);
  }
  feature.noCut = binner.mdlFoundNoCut() && !feature.constant;
  if (feature.detail == Detail::Codes) feature.codes = std::exchange(binner.codes(), {});
}

Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known) {
  Features features = std::move(known);
  features.resize(columns.size());
  PerThread<Binner> binners(context);
  co_await context.parallelTasks(
      {.phase = "scoring", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const Column& whole = columns[index];
        auto& last = features[index];
        if (last && (last->kind != whole.kind || last->declared != whole.declared)) last.reset();
        if (last && last->detail >= detail) co_return;
        // Copying a column would make the threads queue for the count of its memory's owners.
        std::optional<Column> kept;
        if (target.rows.dropped() > 0) kept = co_await target.rows.of(lane, whole);
        const Column& column = kept ? *kept : whole;

        const bool isScored = last && last->detail == Detail::Scores;
        auto feature = isScored ? std::make_shared<Feature>(*last) : std::make_shared<Feature>();
        feature->detail = detail;
        if (isScored) {
          co_await addCodes(lane, column, binning, *feature);
        } else {
          if (detail != Detail::Gain) feature->identifier = co_await isIdentifier(lane, whole);
          co_await analyse(lane, binners[thread], column, target.classes, binning, *feature);
        }
        last = std::move(feature);
      });
  co_return features;
}

}  // namespace infogain
