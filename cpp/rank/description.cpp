#include "rank/description.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/best_few.hpp"
#include "core/limits.hpp"
#include "core/sort.hpp"
#include "info/fixed_point.hpp"
#include "info/x_log_x.hpp"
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

/// How far a level's classes are from those of all the rows, as a G statistic.
double signalOf(const Contingency& counts, std::uint32_t level, const Classes& classes) {
  OrderFreeSum sum;
  for (const auto& [code, rows] : counts.cells(level))
    sum.add(xLogX(rows) -
            (rows * std::log(static_cast<double>(classes.counts[code]) / classes.rows())));
  return 2 * (sum.value() - xLogX(counts.levelCounts()[level]));
}

/// Each level's signal, or 0 where that is so little that luck could fill much of the `room` with
/// such levels. The bound on a chi-squared tail is Laurent and Massart's (2000).
Task<std::vector<double>> clearSignals(Context& context, const Contingency& counts,
                                       std::size_t levels, const Classes& classes,
                                       std::size_t room) {
  std::vector<double> signals(levels);
  if (levels <= room) co_return signals;
  const double freedom = classes.occupied - 1;
  const double rarity = 1 + std::log(static_cast<double>(levels) / static_cast<double>(room));
  const double least = freedom + (2 * std::sqrt(freedom * rarity)) + (2 * rarity);
  co_await context.inBlocks(
      {levels, 16 * (1 + (counts.cells().size() / levels))}, [&](Block block) {
        for (const std::uint32_t level : block) {
          // One row is no signal, however rare its class.
          const double signal =
              counts.levelCounts()[level] > 1 ? signalOf(counts, level, classes) : 0;
          signals[level] = signal > least ? signal : 0;
        }
      });
  co_return signals;
}

/// For a column whose levels are labels or distinct numbers: the `most` that carry a signal or else
/// are largest, and the rest. Gives those that it lists.
Task<std::vector<std::uint32_t>> describeLevels(Context& context, const Binner& binner,
                                                const Classes& classes, std::size_t most,
                                                bool inOrder, Description& description) {
  const Contingency& counts = binner.counts();
  const auto sizes =
      counts.levelCounts().first(counts.levelCounts().size() - (binner.missing() > 0 ? 1 : 0));
  const auto* labels = std::get_if<Labels>(&binner.column().cells);
  const auto isLarger = [&](std::uint32_t a, std::uint32_t b) {
    if (sizes[a] != sizes[b]) return sizes[a] > sizes[b];
    return labels ? (*labels->labels)[a] < (*labels->labels)[b] : a < b;
  };
  const std::vector<double> signals =
      co_await clearSignals(context, counts, sizes.size(), classes, most);
  const auto saysMore = [&](std::uint32_t a, std::uint32_t b) {
    return signals[a] != signals[b] ? signals[a] > signals[b] : isLarger(a, b);
  };
  BestFew<std::uint32_t, decltype(saysMore)> kept(most, saysMore);
  Description::OtherLevels others{.counts = classes.counts};
  co_await context.inBlocks(sizes.size(), [&](Block block) {
    for (const std::uint32_t level : block) {
      if (sizes[level] == 0) continue;
      ++others.levels;
      kept.offer(level);
    }
  });
  std::vector<std::uint32_t> shown = co_await kept.inOrder(context);
  if (inOrder) {
    std::ranges::sort(shown);
  } else if (!std::ranges::is_sorted(shown, isLarger)) {
    heapSort(shown, isLarger);
  }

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
  co_return shown;
}

/// Gives the bins that it lists. A column that is all missing has none, unless the cuts were given.
Task<std::vector<std::uint32_t>> describeBins(Context& context, Binner& binner,
                                              const Classes& classes, Description& description) {
  description.levels = intervalsOf(binner.column(), binner.cuts(), binner.codes());
  std::vector<std::uint32_t> bins = firstLevels(binner.cuts().size() + 1);
  if (bins.size() == 1 && binner.counts().levelCounts()[0] == 0) bins.clear();
  description.counts = co_await countsOf(context, binner.counts(), bins, classes);
  co_return bins;
}

/// Each row's place among the `shown` levels, after which come the missing values and then the
/// rest.
Task<Codes> placesOfRows(Context& context, Binner& binner, std::span<const std::uint32_t> shown) {
  const std::uint32_t count = shown.size();
  std::vector<std::uint32_t> places(binner.codes().levels, count + 1);
  for (std::uint32_t place = 0; place < count; ++place) places[shown[place]] = place;
  if (binner.missing() > 0) places.back() = count;
  RawVector<std::uint32_t> levels = binner.codes().expand();
  co_await context.checkpoint();
  renumber(levels, places, levels);
  Codes codes{.rows = binner.codes().rows};
  codes.assign(levels, count + 2);
  co_return codes;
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
  co_await binner.findCodes(context);
  std::vector<std::uint32_t> shown;
  if (options.binning.keepsLevelsOf(binner.column())) {
    const bool inOrder = whole.kind != Kind::Categorical && feature.reading != Reading::Codes;
    shown =
        co_await describeLevels(context, binner, classes, options.maxLevels, inOrder, description);
  } else {
    shown = co_await describeBins(context, binner, classes, description);
  }
  description.effects = co_await effectsOf(context, co_await placesOfRows(context, binner, shown),
                                           target, options.positive);
  if (histogram.edges.empty()) co_return description;
  const auto bars = firstLevels(histogram.edges.size() - 1);
  description.histogram = {histogram.edges,
                           co_await countsOf(context, histogram.counts, bars, classes)};
  co_return description;
}

}  // namespace infogain
