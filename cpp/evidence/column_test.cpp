#include "evidence/column_test.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "discretize/quantiles.hpp"

namespace infogain {
namespace {

// How the level of the test is shared among the ways in which a column can matter. Most effects are
// shifts, and each halving of a weight costs only a little power.
constexpr double shiftWeight = 0.76;
constexpr double spreadWeight = 0.09;
constexpr double shapeWeight = 0.07;
constexpr double bandWeight = 0.08;
constexpr double gapsWeight = 0.15;

constexpr std::uint32_t eighths = 8;

/// Joins ordered bins into about `count` of equal size. Missing values stay a level of their own.
void coarsen(std::span<const double> sizes, bool hasMissing, std::uint32_t count,
             std::vector<std::uint32_t>& newLevels) {
  const auto present = sizes.first(sizes.size() - (hasMissing ? 1 : 0));
  const double total = std::reduce(present.begin(), present.end());
  newLevels.assign(sizes.size(), count);
  double before = 0;
  for (std::size_t bin = 0; bin < present.size(); before += present[bin++]) {
    if (present[bin] > 0)
      newLevels[bin] = static_cast<std::uint32_t>(count * (before + (present[bin] / 2)) / total);
  }
}

/// A label that one row has cannot be told from luck, so such rows are left out.
void dropLoneRows(std::span<const double> sizes, std::vector<std::uint32_t>& newLevels) {
  const auto isLone = [](double size) { return size > 0 && size < 1.001; };
  newLevels.clear();
  if (std::ranges::none_of(sizes, isLone)) return;
  std::uint32_t kept = 0;
  for (const double size : sizes) newLevels.push_back(isLone(size) ? missingCode : kept++);
}

}  // namespace

Task<Evidence> ColumnTest::ofOrder(Context& context, Binner& binner, const Target& target,
                                   const Groups* groups) {
  co_await binner.countAt(context, testedQuantiles);
  co_return co_await test(context, binner, {true, binner.missing() > 0}, target, groups);
}

Task<Evidence> ColumnTest::ofLabels(Context& context, Binner& binner, const Target& target,
                                    const Groups* groups) {
  return test(context, binner, {}, target, groups);
}

void ColumnTest::viewLevels(LevelOrder order) {
  const std::span<const double> sizes = table_.levelSizes;
  levelViews_.clear();
  if (!order.isOrdered || sizes.size() <= 2) {
    dropLoneRows(sizes, coarseLevels_);
    levelViews_.push_back({1, {}, coarseLevels_});
    return;
  }
  levelScores_.set(sizes, order.hasMissing);
  levelViews_.push_back({shiftWeight, levelScores_.shift, {}});
  if (order.hasMissing) {
    presence_.assign(sizes.size(), 0);
    presence_.back() = 1;
    levelViews_.push_back({gapsWeight, {}, presence_});
    if (sizes.size() == 3) return;
  }
  levelViews_.push_back({spreadWeight, levelScores_.spread, {}});
  coarsen(sizes, order.hasMissing, eighths, coarseLevels_);
  levelViews_.push_back({shapeWeight, {}, coarseLevels_, true});
}

void ColumnTest::viewClasses(const Target& target) {
  const std::span<const double> sizes = table_.classSizes;
  classViews_.clear();
  if (target.isOrdered()) {
    classScores_.set(sizes, false);
    // Numbers that are taken as classes may be a rating, or codes in no order.
    classViews_.push_back({target.isNumeric() ? 4.0 : 1.0, classScores_.shift, {}});
  }
  target.isNumeric() ? coarsen(sizes, false, 4, coarseClasses_)
                     : dropLoneRows(sizes, coarseClasses_);
  classViews_.push_back({1, {}, coarseClasses_});
}

/// Tests the one or two neighbouring eighths that differ most from the rest, and pays for the
/// choice.
double ColumnTest::testBands(const View& y) {
  const Crosstab& table = regrouped_;
  const std::size_t classes = table.classSizes.size();
  // Each class's rows before each eighth.
  std::vector<double> before((eighths + 1) * classes);
  for (const auto& [level, code, rows] : table.cells) {
    for (std::uint32_t later = level + 1; later <= eighths; ++later)
      before[(later * classes) + code] += rows;
  }
  std::vector<double> scores(table.levelSizes.size());
  double mostApart = -1;
  double bands = 0;
  for (std::uint32_t width = 1; width <= 2; ++width) {
    for (std::uint32_t first = 0; first + width <= std::min<std::size_t>(eighths, scores.size());
         ++first) {
      const auto own = std::span(table.levelSizes).subspan(first, width);
      const double share = std::reduce(own.begin(), own.end()) / table.total;
      if (own.front() == 0 || own.back() == 0 || share == 1) continue;
      ++bands;
      double apart = 0;
      for (std::size_t code = 0; code < classes; ++code) {
        const double excess = before[((first + width) * classes) + code] -
                              before[(first * classes) + code] - (share * table.classSizes[code]);
        if (excess != 0) apart += excess * excess / (table.classSizes[code] * share * (1 - share));
      }
      if (apart <= mostApart) continue;
      mostApart = apart;
      std::ranges::fill(scores, 0);
      std::fill_n(&scores[first], width, 1);
    }
  }
  return bands == 0 ? 1 : std::min(1.0, bands * band_(table, scores, y.scores, 0.1).pValue);
}

Task<Evidence> ColumnTest::test(Context& context, Binner& binner, LevelOrder order,
                                const Target& target, const Groups* groups) {
  const Classes& classes = target.tested();
  Evidence evidence{.commonest =
                        static_cast<double>(std::ranges::max(binner.counts().levelCounts())) /
                        classes.rows()};
  // With a level for each of many values, every step here is as long as a pass over the column.
  const std::size_t cells = binner.counts().cells().size();
  co_await context.checkpoint(cells);
  if (groups) {
    co_await binner.findCodes(context);
    evidence.clustering = co_await clustering_.of(context, binner.codes(), order, groups->members,
                                                  groups->targetClustering);
    co_await counts_.count(context, binner.codes(), groups->strata);
    table_.assign(counts_, classes.size(), *groups, evidence.clustering * groups->targetClustering);
  } else if (&classes != &target.classes) {
    co_await binner.findCodes(context);
    co_await counts_.count(context, binner.codes(), classes);
    table_.assign(counts_, classes.size());
  } else {
    table_.assign(binner.counts(), classes.size());
  }
  co_await context.checkpoint(cells);

  viewLevels(order);
  viewClasses(target);
  tests_.clear();
  independence_.resize(std::max(independence_.size(), levelViews_.size() * classViews_.size()));
  auto independence = independence_.begin();
  // A p-value that is large, or far above that of an earlier test, has next to no say in the mean.
  double unremarkable = 0.1;
  for (const View& x : levelViews_) {
    for (const View& y : classViews_) {
      co_await context.checkpoint(8 * table_.cells.size());
      const bool regroups = !x.regrouping.empty() || !y.regrouping.empty();
      if (regroups) regrouped_.regroup(table_, x.regrouping, y.regrouping);
      const TestResult result =
          (*independence++)(regroups ? regrouped_ : table_, x.scores, y.scores, unremarkable);
      unremarkable = std::min(unremarkable, 30 * result.pValue);
      tests_.push_back({x.weight * y.weight, result.pValue});
      if (x.hasBands) {
        // A band that stands out shows in the test of all the eighths too.
        tests_.push_back({bandWeight * y.weight, result.pValue < std::min(0.05, 1000 * unremarkable)
                                                     ? testBands(y)
                                                     : result.pValue});
      }
      if (!y.scores.empty()) evidence.explained = std::max(evidence.explained, result.explained);
    }
  }
  evidence.pValue = combinedPValue(tests_);
  co_return evidence;
}

Roughness ColumnTest::roughness(const Target& target, bool hasMissing) const {
  const auto scores =
      target.isNumeric() ? std::span(classScores_.shift) : std::span<const double>();
  return roughnessOf(table_, table_.levelSizes.size() - (hasMissing ? 1 : 0), scores);
}

}  // namespace infogain
