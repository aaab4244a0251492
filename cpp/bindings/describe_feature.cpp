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
#include "core/limits.hpp"
#include "rank/histogram.hpp"
#include "rank/identifier.hpp"

namespace infogain::bindings {
namespace {

/// The class counts of these levels together.
val countsOf(const Contingency& counts, std::span<const std::uint32_t> levels,
             const Classes& classes) {
  std::vector<std::uint32_t> sums(classes.size());
  for (const std::uint32_t level : levels) {
    for (const auto& [code, rows] : counts.cells(level)) sums[code] += rows;
  }
  return typedArray(sums);
}

val countsOfEach(const Contingency& counts, std::span<const std::uint32_t> levels,
                 const Classes& classes) {
  val list = val::array();
  for (const std::uint32_t& level : levels)
    list.call<void>("push", countsOf(counts, {&level, 1}, classes));
  return list;
}

std::vector<std::uint32_t> firstLevels(std::size_t count) {
  std::vector<std::uint32_t> levels(count);
  std::iota(levels.begin(), levels.end(), 0);
  return levels;
}

/// For a column whose levels are labels or distinct numbers: the `most` largest, and the rest.
void describeLevels(val& description, const Binner& binner, const Column& column,
                    const Classes& classes, std::vector<std::uint32_t> levels, std::size_t most) {
  const auto sizes = binner.counts().levelCounts();
  const auto* labels = std::get_if<Labels>(&column.cells);
  most = std::min(most, levels.size());
  std::ranges::partial_sort(levels, levels.begin() + static_cast<std::ptrdiff_t>(most),
                            [&](std::uint32_t a, std::uint32_t b) {
                              if (sizes[a] != sizes[b]) return sizes[a] > sizes[b];
                              return labels ? (*labels->labels)[a] < (*labels->labels)[b] : a < b;
                            });
  const auto shown = std::span(levels).first(most);
  if (column.kind != Kind::Categorical) std::ranges::sort(shown);

  val values = val::array();
  for (const std::uint32_t level : shown) {
    values.call<void>("push",
                      labels ? text((*labels->labels)[level]) : val(binner.levelValues()[level]));
  }
  description.set("values", values);
  description.set("counts", countsOfEach(binner.counts(), shown, classes));
  if (most == levels.size()) return;
  description.set(
      "otherLevels",
      object({{"levels", val(levels.size() - most)},
              {"counts", countsOf(binner.counts(), std::span(levels).subspan(most), classes)}}));
}

/// The `EngineDescription` of web/api/describe-feature.ts.
Task<val> describeFeature(Context& context, Session& session, val arguments) {
  const auto bars = arguments["histogramBins"].as<double>();
  limits::bins.check(bars);
  const Binning binning = binningOf(arguments);
  const Classes& classes = session.target->classes;
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const Column column = session.target->rows.of(columns.at(0));

  Binner binner;
  Feature feature;
  Histogram histogram;
  co_await context.parallelFor(
      {.phase = "describing", .items = 2, .cellsPerItem = column.rows},
      [&](std::size_t item, unsigned) {
        if (item == 0) {
          feature =
              analyse(binner, column, classes, binning, Detail::Scores, isIdentifier(columns[0]));
        } else if (column.kind != Kind::Categorical) {
          histogram = histogramOf(column, classes, static_cast<std::uint32_t>(bars));
        }
      });

  val description =
      object({{"feature", describeFeatures({std::make_shared<const Feature>(feature)}, classes)}});
  const auto sizes = binner.counts().levelCounts();
  std::vector<std::uint32_t> levels = firstLevels(sizes.size());
  if (feature.missing > 0) {
    description.set("missingCounts", countsOf(binner.counts(), {&levels.back(), 1}, classes));
    levels.pop_back();
  }
  std::erase_if(levels, [&](std::uint32_t level) { return sizes[level] == 0; });
  if (column.kind == Kind::Categorical || binning.method == Binning::Method::None) {
    describeLevels(description, binner, column, classes, levels,
                   arguments["maxLevels"].as<std::size_t>());
  } else {
    description.set("bins", describeBins(feature.cuts, rangesOfBins(column, binner.codes(),
                                                                    feature.cuts.size() + 1)));
    description.set("counts", countsOfEach(binner.counts(), levels, classes));
  }
  if (!histogram.edges.empty()) {
    description.set(
        "histogram",
        object({{"edges", typedArray(histogram.edges)},
                {"counts", countsOfEach(histogram.counts, firstLevels(histogram.edges.size() - 1),
                                        classes)}}));
  }
  co_return description;
}

const Registration describeFeatureOperation("describeFeature", describeFeature);

}  // namespace
}  // namespace infogain::bindings
