#include "rank/description.hpp"

#include <algorithm>
#include <numeric>

#include "core/best_few.hpp"
#include "core/limits.hpp"
#include "rank/analyser.hpp"
#include "rank/histogram.hpp"

namespace infogain {
namespace {

ClassCounts countsOf(const Contingency& counts, std::uint32_t level, const Classes& classes) {
  ClassCounts byClass(classes.size(), 0);
  for (const auto& [code, rows] : counts.cells(level)) byClass[code] = rows;
  return byClass;
}

Task<std::vector<ClassCounts>> countsOf(Context& context, const Contingency& counts,
                                        std::span<const std::uint32_t> levels,
                                        const Classes& classes) {
  limits::classCounts.check(static_cast<double>(levels.size()) * classes.size());
  std::vector<ClassCounts> list;
  co_await context.inBlocks({levels.size(), 16 + classes.size()}, [&](Block block) {
    for (const std::uint32_t level : block.of(levels))
      list.push_back(countsOf(counts, level, classes));
  });
  co_return list;
}

std::vector<std::uint32_t> firstLevels(std::size_t count) {
  std::vector<std::uint32_t> levels(count);
  std::iota(levels.begin(), levels.end(), 0);
  return levels;
}

/// For a column whose levels are labels or distinct numbers: the `most` largest, and the rest.
Task<> describeLevels(Context& context, const Binner& binner, const Classes& classes,
                      std::size_t most, bool inOrder, Description& description) {
  const Contingency& counts = binner.counts();
  const auto sizes =
      counts.levelCounts().first(counts.levelCounts().size() - (binner.missing() > 0 ? 1 : 0));
  const auto* labels = std::get_if<Labels>(&binner.column().cells);
  const auto isLarger = [&](std::uint32_t a, std::uint32_t b) {
    if (sizes[a] != sizes[b]) return sizes[a] > sizes[b];
    return labels ? (*labels->labels)[a] < (*labels->labels)[b] : a < b;
  };
  BestFew<std::uint32_t, decltype(isLarger)> largest(most, isLarger);
  Description::OtherLevels others{.counts = classes.counts};
  co_await context.inBlocks(sizes.size(), [&](Block block) {
    for (const std::uint32_t level : block) {
      if (sizes[level] == 0) continue;
      ++others.levels;
      largest.offer(level);
    }
  });
  std::vector<std::uint32_t> shown = co_await largest.inOrder(context);
  if (inOrder) std::ranges::sort(shown);

  const auto takeAway = [&](std::size_t level) {
    for (const auto& [code, rows] : counts.cells(level)) others.counts[code] -= rows;
  };
  TextList names;
  std::vector<double> values;
  co_await context.inBlocks({shown.size(), 16}, [&](Block block) {
    for (const std::uint32_t level : block.of(shown)) {
      labels ? names.add((*labels->labels)[level]) : values.push_back(binner.levelValues()[level]);
      takeAway(level);
    }
  });
  if (binner.missing() > 0) takeAway(sizes.size());
  description.levels = std::move(values);
  if (labels) description.levels = std::move(names);
  description.counts = co_await countsOf(context, counts, shown, classes);
  others.levels -= shown.size();
  if (others.levels > 0) description.otherLevels = std::move(others);
}

Task<> describeBins(Context& context, Binner& binner, const Classes& classes,
                    Description& description) {
  co_await binner.findCodes(context);
  description.levels = intervalsOf(binner.column(), binner.cuts(), binner.codes());
  std::vector<std::uint32_t> bins = firstLevels(binner.cuts().size() + 1);
  std::erase_if(bins, [&](std::uint32_t bin) { return binner.counts().levelCounts()[bin] == 0; });
  description.counts = co_await countsOf(context, binner.counts(), bins, classes);
}

}  // namespace

Task<Description> describe(Context& context, const Column& whole, const Target& target,
                           const DescriptionOptions& options) {
  const Classes& classes = target.classes;
  Feature feature{.detail = Detail::Evidence};
  Analyser analyser;
  Histogram histogram;
  co_await context.parallelTasks(
      {.phase = "describing", .items = 2, .cellsPerItem = classes.rows()},
      [&](Context& lane, std::size_t item, unsigned) -> Task<> {
        if (item == 0) {
          co_await analyser.analyse(lane, whole, target, options.binning, feature);
        } else if (whole.kind != Kind::Categorical) {
          const Column column = co_await target.rows.of(lane, whole);
          histogram = co_await histogramOf(lane, column, classes, options.histogramBins);
        }
      });

  Description description;
  Binner& binner = analyser.binner();
  if (feature.missing > 0)
    description.missingCounts =
        countsOf(binner.counts(), binner.counts().levelCounts().size() - 1, classes);
  if (options.binning.keepsLevelsOf(binner.column())) {
    const bool inOrder = whole.kind != Kind::Categorical && feature.reading != Reading::Codes;
    co_await describeLevels(context, binner, classes, options.maxLevels, inOrder, description);
  } else {
    co_await describeBins(context, binner, classes, description);
  }
  if (histogram.edges.empty()) co_return description;
  const auto bars = firstLevels(histogram.edges.size() - 1);
  description.histogram = {histogram.edges,
                           co_await countsOf(context, histogram.counts, bars, classes)};
  co_return description;
}

}  // namespace infogain
