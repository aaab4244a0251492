#include "rank/analyser.hpp"

#include <algorithm>
#include <utility>

#include "discretize/fine_cuts.hpp"
#include "discretize/quantiles.hpp"
#include "rank/coarse_codes.hpp"
#include "rank/flags.hpp"
#include "rank/grouping.hpp"
#include "rank/identifier.hpp"

namespace infogain {
namespace {

/// The share of the test's level that each other reading has, where the plain one has 1.
constexpr double readingWeight = 0.12;
/// Other bins than the plain ones are taken only on a p-value below this.
constexpr double convincing = 1e-4;

/// For a column that has one level.
bool holdsOneValue(const Column& column, std::uint32_t missing) {
  if (column.kind == Kind::Categorical || missing > 0) return true;
  const auto values = storedNumbers(column);
  // A sparse column with any entry also has zeros, unless it is full.
  if (!values.empty() && values.size() < column.rows) return false;
  return std::ranges::all_of(values, [&](double x) { return x == values[0]; });
}

double designEffectOf(const Groups* groups, const Binning& binning, const Evidence& evidence) {
  return groups && binning.method == Binning::Method::Auto
             ? groups->designEffect(evidence.clustering)
             : 1;
}

/// Every score of a binner's bins.
Task<Scores> allScoresOf(Context& context, const Binner& binner, const Classes& classes,
                         double designEffect) {
  Scores scores =
      co_await scoresOf(context, binner.counts(), classes, Extras::all(binner.missing() > 0));
  if (designEffect > 1) {
    const auto inDoubles = [](std::span<const std::uint32_t> counts) {
      return std::vector<double>(counts.begin(), counts.end());
    };
    const double chance = chanceGainOf(inDoubles(binner.counts().levelCounts()),
                                       inDoubles(classes.counts), designEffect);
    setAdjustedScores(scores, classes.entropy, std::max(chance, scores.chanceGain));
  }
  co_return scores;
}

/// By three standard deviations of luck.
bool saysClearlyMore(const Scores& scores, const Scores& than, double independentRows) {
  return scores.adjustedGain - than.adjustedGain >
         3 * chanceDeviation(scores.chanceGain + than.chanceGain, independentRows);
}

}  // namespace

Task<> Analyser::analyse(Context& context, const Column& whole, const Target& target,
                         const Binning& binning, Feature& feature) {
  const bool dropsRows = target.rows.dropped() > 0;
  if (dropsRows) kept_ = co_await target.rows.of(context, whole);
  const Column& column = dropsRows ? kept_ : whole;
  feature.kind = whole.kind;
  feature.role = whole.role;
  feature.declared = whole.declared;

  if (feature.detail == Detail::Gain) {
    binner_.load(column, target.classes);
    co_await binner_.bin(context, binning);
    feature.scores = co_await scoresOf(context, binner_.counts(), target.classes);
  } else {
    feature.identifier = isIdentifier(whole) || (whole.role == Role::NamedLikeId &&
                                                 co_await isSerialNumber(context, whole));
    // Within its own groups, their ID would have nothing to say.
    const Groups* groups = whole.role == Role::GroupId ? nullptr : target.clusteredGroups();
    co_await chooseReading(context, {column, target, groups, binning, feature});
  }
  feature.missing = binner_.missing();
  feature.cuts = binner_.keepCuts();
  if (feature.detail < Detail::Scores) co_return;

  co_await takeFingerprint(context, feature);
  if (feature.detail >= Detail::Codes) feature.codes = std::exchange(binner_.codes(), {});
  if (feature.detail == Detail::Coarse)
    feature.coarse =
        std::make_shared<const CoarseCodes>(co_await coarseCodesOf(context, binner_, target));
}

/// Leaves the chosen reading's bins in the binner.
Task<> Analyser::chooseReading(Context& context, const Job& job) {
  const auto& [column, target, groups, binning, feature] = job;
  rival_.reset();
  tests_.clear();
  if (feature.identifier && countMissing(column) > 0)
    co_await tryReading(context, job, Reading::Presence);
  if (column.kind == Kind::Date && !column.declared && target.classes.occupied > 1) {
    for (const Reading cycle : cyclesOf(column)) co_await tryReading(context, job, cycle);
  }
  Candidate best = co_await scorePlainly(context, job);
  if (!feature.identifier) tests_.push_back({1, best.evidence.pValue});

  const bool hasNoPlainReading = feature.identifier || column.role == Role::GroupId;
  const auto beatsPlain = [&](const Candidate& rival) {
    return saysClearlyMore(rival.scores, best.scores,
                           column.rows / designEffectOf(groups, binning, rival.evidence));
  };
  if (rival_ && (hasNoPlainReading || beatsPlain(*rival_))) {
    best = *rival_;
    feature.identifier = feature.noCut = false;
    read_ = co_await readAs(context, column, best.reading);
    binner_.load(read_, target.classes);
    co_await binner_.bin(context, binning);
  }
  feature.reading = best.reading;
  feature.scores = best.scores;
  feature.scores.pValue = combinedPValue(tests_);
  feature.clustering = best.evidence.clustering;
  feature.givesAway |= followsTarget(best.evidence, target);
  if (feature.detail >= Detail::Scores && binner_.column().kind != Kind::Categorical &&
      (target.isOrdered() || target.classes.occupied == 2)) {
    const std::size_t bins =
        binner_.counts().levelCounts().size() - (binner_.missing() > 0 ? 1 : 0);
    feature.direction =
        directionOf(binner_.counts(), bins, groups ? groups->designEffect(feature.clustering) : 1);
  }
  if (feature.identifier)
    feature.scores.adjustedGain = feature.scores.adjustedUncert = feature.scores.share = 0;
}

Task<> Analyser::tryReading(Context& context, const Job& job, Reading reading) {
  read_ = co_await readAs(context, job.column, reading);
  binner_.load(read_, job.target.classes);
  co_await binner_.bin(context, {});
  const Evidence evidence = co_await test_.ofLabels(context, binner_, job.target, job.groups);
  // An identifier stays one, with a p-value of 1, unless its presence says something.
  if (reading == Reading::Presence && evidence.pValue > convincing) co_return;
  job.feature.givesAway |= marksRareClass(binner_, job.target, true);
  co_await offer(context, job, reading, evidence, true);
}

/// For numbers that repeat: each distinct one as a label.
Task<> Analyser::tryValues(Context& context, const Job& job) {
  // Fewer than this have a quartile each.
  constexpr std::size_t fewestCodes = 5;
  // Enough for the weeks of a year or the states of a country.
  constexpr std::size_t mostRecoded = 64;
  const auto& [column, target, groups, binning, feature] = job;
  co_await binner_.countValues(context);
  const std::size_t distinct = binner_.levelValues().size();
  const bool isWhole = column.kind == Kind::Numeric && areWhole(binner_.levelValues());
  feature.givesAway |= marksRareClass(binner_, target, true);
  const bool isOnePerGroup = target.groups && distinct == target.groups->members.occupied;
  if (feature.detail >= Detail::Scores && isWhole && distinct > 1 && distinct <= mostRecoded &&
      !isOnePerGroup) {
    co_await binner_.findCodes(context);
    feature.valuesFingerprint =
        co_await fingerprinter_.of(context, binner_.codes(), binner_.counts().levelCounts());
  }

  const bool mayBeCodes = isWhole && !column.declared && distinct >= fewestCodes;
  if (!mayBeCodes && distinct < fewestGroups) co_return;
  const Evidence evidence = co_await test_.ofLabels(context, binner_, target, groups);
  const Roughness roughness = evidence.pValue < alikeWithinTies
                                  ? test_.roughness(target, binner_.missing() > 0)
                                  : Roughness{};
  feature.ties = tiesOf(binner_, evidence, roughness);
  feature.identifier = column.role == Role::GroupId && fixesTarget(binner_.counts());
  // Among a few numbers even a smooth peak makes neighbours differ.
  const bool isRough = roughness.share > 0.5 + (2.0 / distinct);
  if (mayBeCodes && !feature.identifier)
    co_await offer(context, job, Reading::Codes, evidence, isRough || column.role == Role::GroupId);
}

/// Counts the test of the reading that the binner holds, and keeps it if it is the best so far.
Task<> Analyser::offer(Context& context, const Job& job, Reading reading, Evidence evidence,
                       bool isPlausible) {
  tests_.push_back({readingWeight, evidence.pValue});
  if (job.binning.method != Binning::Method::Auto || job.binning.cuts || !isPlausible ||
      (evidence.pValue > convincing && job.column.role != Role::GroupId))
    co_return;
  const Scores scores = co_await allScoresOf(context, binner_, job.target.classes,
                                             designEffectOf(job.groups, job.binning, evidence));
  if (!rival_ || scores.adjustedGain > rival_->scores.adjustedGain)
    rival_ = {reading, evidence, scores};
}

Task<Analyser::Candidate> Analyser::scorePlainly(Context& context, const Job& job) {
  const auto& [column, target, groups, binning, feature] = job;
  const Classes& classes = target.classes;
  const bool isNumbers = column.kind != Kind::Categorical;
  const bool isTested = !feature.identifier && classes.occupied > 1;
  binner_.load(column, classes);
  Evidence evidence;
  if (isTested && isNumbers) {
    evidence = co_await test_.ofOrder(context, binner_, target, groups);
    // In nearly any column that has many ties, three of the eleven quantiles fall among them.
    if (binner_.tiedQuantiles() >= 3) co_await tryValues(context, job);
    if (tests_.empty() && evidence.pValue > binning.largestPValue)
      co_return Candidate{Reading::Plain, evidence, {}};
  }

  co_await binner_.bin(context, binning, designEffectOf(groups, binning, evidence));
  feature.noCut = binner_.mdlFoundNoCut();
  if (isTested && !isNumbers) {
    evidence = co_await test_.ofLabels(context, binner_, target, groups);
    feature.ties = tiesOf(binner_, evidence, {});
    feature.identifier = column.role == Role::GroupId && fixesTarget(binner_.counts());
  }
  if (isTested) feature.givesAway |= marksRareClass(binner_, target, !isNumbers);
  feature.commonest = evidence.commonest;
  const double designEffect = designEffectOf(groups, binning, evidence);
  Candidate plain{Reading::Plain, evidence,
                  co_await allScoresOf(context, binner_, classes, designEffect)};

  // MDL charges by the class, so against a finely binned target it can stop too soon.
  const auto* targetBins = std::get_if<Target::NumberBins>(&target.kind);
  if (!isNumbers || binning.cuts || !targetBins || !targetBins->areFine ||
      evidence.pValue > convincing)
    co_return plain;
  const double independentRows = column.rows / designEffect;
  co_await binner_.cutAt(context, resolvingQuantiles(fineBinCount(independentRows)));
  const Scores finer = co_await allScoresOf(context, binner_, classes, designEffect);
  if (saysClearlyMore(finer, plain.scores, independentRows)) {
    plain.scores = finer;
  } else {
    co_await binner_.bin(context, binning, designEffect);
  }
  co_return plain;
}

Task<> Analyser::takeFingerprint(Context& context, Feature& feature) {
  const bool hasLevels = feature.scores.levels > 1;
  if (hasLevels || feature.detail >= Detail::Codes) co_await binner_.findCodes(context);
  if (hasLevels) {
    feature.fingerprint =
        co_await fingerprinter_.of(context, binner_.codes(), binner_.counts().levelCounts());
  } else if (holdsOneValue(binner_.column(), feature.missing)) {
    feature.constant = true;
    feature.noCut = false;
  }
}

}  // namespace infogain
