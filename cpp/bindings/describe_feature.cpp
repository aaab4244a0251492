#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/features.hpp"
#include "bindings/target.hpp"
#include "core/best_few.hpp"
#include "core/limits.hpp"
#include "rank/histogram.hpp"

namespace infogain::bindings {
namespace {

val countsOf(const Contingency& counts, std::uint32_t level, const Classes& classes) {
  std::vector<std::uint32_t> byClass(classes.size());
  for (const auto& [code, rows] : counts.cells(level)) byClass[code] = rows;
  return typedArray(byClass);
}

Task<val> countsOf(Context& context, const Contingency& counts,
                   std::span<const std::uint32_t> levels, const Classes& classes) {
  val list = val::array();
  co_await context.inBlocks({levels.size(), 64 + classes.size()}, [&](Block block) {
    for (const std::uint32_t level : block.of(levels))
      list.call<void>("push", countsOf(counts, level, classes));
  });
  co_return list;
}

std::vector<std::uint32_t> firstLevels(std::size_t count) {
  std::vector<std::uint32_t> levels(count);
  std::iota(levels.begin(), levels.end(), 0);
  return levels;
}

/// The `most` largest levels in order, and the number of levels that have a row.
Task<std::pair<std::vector<std::uint32_t>, std::size_t>> largestLevels(
    Context& context, std::span<const std::uint32_t> sizes, const Labels* labels,
    std::size_t most) {
  const auto isLarger = [&](std::uint32_t a, std::uint32_t b) {
    if (sizes[a] != sizes[b]) return sizes[a] > sizes[b];
    return labels ? (*labels->labels)[a] < (*labels->labels)[b] : a < b;
  };
  BestFew<std::uint32_t, decltype(isLarger)> largest(most, isLarger);
  std::size_t occupied = 0;
  co_await context.inBlocks(sizes.size(), [&](Block block) {
    for (const std::uint32_t level : block) {
      if (sizes[level] == 0) continue;
      ++occupied;
      largest.offer(level);
    }
  });
  co_return std::pair(co_await largest.inOrder(context), occupied);
}

/// For a column whose levels are labels or distinct numbers: the `most` largest, and the rest.
Task<> describeLevels(Context& context, val& description, const Binner& binner,
                      const Column& column, const Classes& classes, std::size_t most) {
  const Contingency& counts = binner.counts();
  const auto sizes =
      counts.levelCounts().first(counts.levelCounts().size() - (binner.missing() > 0 ? 1 : 0));
  const auto* labels = std::get_if<Labels>(&column.cells);
  auto [shown, occupied] = co_await largestLevels(context, sizes, labels, most);
  if (column.kind != Kind::Categorical) std::ranges::sort(shown);

  val values = val::array();
  RawVector<std::uint32_t> others = classes.counts;
  const auto takeAway = [&](std::size_t level) {
    for (const auto& [code, rows] : counts.cells(level)) others[code] -= rows;
  };
  co_await context.inBlocks({shown.size(), 64}, [&](Block block) {
    for (const std::uint32_t level : block.of(shown)) {
      values.call<void>("push",
                        labels ? text((*labels->labels)[level]) : val(binner.levelValues()[level]));
      takeAway(level);
    }
  });
  description.set("values", values);
  description.set("counts", co_await countsOf(context, counts, shown, classes));
  if (shown.size() == occupied) co_return;
  if (binner.missing() > 0) takeAway(sizes.size());
  description.set("otherLevels", object({{"levels", val(occupied - shown.size())},
                                         {"counts", typedArray(others)}}));
}

/// The `EngineDescription` of web/api/describe-feature.ts.
Task<val> describeFeature(Context& context, Session& session, val arguments) {
  const auto bars = arguments["histogramBins"].as<double>();
  limits::bins.check(bars);
  const Binning binning = binningOf(arguments);
  const Classes& classes = session.target->classes;
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const Column column = co_await session.target->rows.of(context, columns.at(0));

  Binner binner;
  const auto feature = std::make_shared<Feature>(Feature{.detail = Detail::Scores});
  Histogram histogram;
  co_await context.parallelTasks(
      {.phase = "describing", .items = 2, .cellsPerItem = column.rows},
      [&](Context& lane, std::size_t item, unsigned) -> Task<> {
        if (item == 0) {
          co_await analyse(lane, binner, columns[0], *session.target, binning, *feature);
        } else if (column.kind != Kind::Categorical) {
          histogram = co_await histogramOf(lane, column, classes, static_cast<std::uint32_t>(bars));
        }
      });

  val description = object({{"feature", co_await describeFeatures(context, {feature}, classes)}});
  const Contingency& counts = binner.counts();
  if (feature->missing > 0)
    description.set("missingCounts", countsOf(counts, counts.levelCounts().size() - 1, classes));
  if (column.kind == Kind::Categorical || binning.method == Binning::Method::None) {
    co_await describeLevels(context, description, binner, column, classes,
                            arguments["maxLevels"].as<std::size_t>());
  } else {
    std::vector<std::uint32_t> bins = firstLevels(feature->cuts.size() + 1);
    co_await binner.findCodes(context);
    description.set(
        "bins", describeBins(feature->cuts,
                             co_await rangesOfBins(context, column, binner.codes(), bins.size())));
    std::erase_if(bins, [&](std::uint32_t bin) { return counts.levelCounts()[bin] == 0; });
    description.set("counts", co_await countsOf(context, counts, bins, classes));
  }
  if (!histogram.edges.empty()) {
    const val byBar = co_await countsOf(context, histogram.counts,
                                        firstLevels(histogram.edges.size() - 1), classes);
    description.set("histogram",
                    object({{"edges", typedArray(histogram.edges)}, {"counts", byBar}}));
  }
  co_return description;
}

const Registration describeFeatureOperation("describeFeature", describeFeature);

}  // namespace
}  // namespace infogain::bindings
